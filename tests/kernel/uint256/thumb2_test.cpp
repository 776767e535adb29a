#include <set>

#include "kernel/operands.hpp"
#include "kernel/p256/arithmetic.hpp"
#include "kernel/rig/rig.hpp"
#include "kernel/uint256/divsteps.hpp"

namespace ferrule::test {
namespace {

using namespace kernel::uint256;

Digits awkward_digits(Seeded& random) {
  Digits digits{};
  for (std::int32_t& digit : digits) {
    const std::array choices{0, 1, digit_mask, static_cast<std::int32_t>(random.next())};
    digit = choices[random.below(choices.size())] & digit_mask;
  }
  digits.back() = (digits.back() & 0x1fffff) - 0x100000;
  return digits;
}

TEST_CASE("the Thumb-2 divsteps and their application match the portable ones") {
  Seeded random{1};
  Rig rig;
  for (int round = 0; round < 1000; ++round) {
    rig.reset();
    const auto level = static_cast<std::int32_t>(random.below(81)) - 40;
    const Digits operands = awkward_digits(random);
    const auto f = static_cast<std::uint32_t>(operands[0] | 1);
    const auto g = static_cast<std::uint32_t>(operands[1]);
    Transition expected{};
    const std::int32_t next_level = ferrule_divsteps(expected, level, f, g);
    const Range transition = rig.reserve(sizeof expected);
    CHECK_EQ(rig.call("ferrule_divsteps", {transition, level, f, g}).result,
             static_cast<std::uint32_t>(next_level));
    CHECK_EQ(rig.get(transition), rig.get(rig.put_object(expected)));

    DigitModulus modulus{awkward_digits(random), static_cast<std::uint32_t>(random.next())};
    DigitPair pair{awkward_digits(random), awkward_digits(random)};
    const Range guest_pair = rig.put_object(pair);
    rig.call("ferrule_divsteps_apply", {transition, guest_pair, rig.put_object(modulus)});
    ferrule_divsteps_apply(expected, pair, modulus);
    CHECK_EQ(rig.get(guest_pair), rig.get(rig.put_object(pair)));
  }
}

TEST_CASE("division matches OpenSSL's on each core, with the same trace for any operands") {
  constexpr Modulus modulus = kernel::p256::order;
  Seeded random{2};
  for (const Build build : core_builds) {
    Rig rig{build};
    std::set<std::uint64_t> traces;
    for (int round = 0; round < (build == Build::fpu ? 50 : 10); ++round) {
      rig.reset();
      const Number numerator = awkward_number(random, modulus.value);
      const Integer denominator = awkward_unit(random, modulus.value);
      const Range quotient = rig.put_object(numerator);
      const Call call = rig.trace(
          "_ZN7ferrule6kernel7uint2566divideERSt5arrayImLj8EERKS3_S6_RKNS1_7ModulusE",
          {quotient, quotient, rig.put_object(denominator.number()), rig.put_object(modulus)});
      CHECK_EQ(Integer{rig.get_object<Number>(quotient)},
               denominator.inverse(modulus.value) * numerator % modulus.value);
      traces.insert(call.trace);
    }
    CHECK_EQ(traces.size(), 1);
  }
}

}  // namespace
}  // namespace ferrule::test
