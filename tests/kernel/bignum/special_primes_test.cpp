#include "kernel/special_primes/special_primes.hpp"

#include "kernel/bignum/numbers.hpp"
#include "kernel/kernel_checks.hpp"

namespace ferrule::test {
namespace {

namespace special = kernel::special_primes;
using special::Limb;
using special::Modulus;
using FieldOperation = void (*)(Limb*, const Limb*, const Limb*, const Modulus*);

template <void (*Operation)(Limb*, const Limb*, const Limb*)>
void without_modulus(Limb* result, const Limb* left, const Limb* right, const Modulus* /*prime*/) {
  Operation(result, left, right);
}

constexpr const char* operation_names[] = {"multiply", "add", "subtract"};

struct SpecialPrime {
  std::string name;
  Integer value;
  std::size_t count;
  Integer limit;  // Of operands and results.
  Integer r;      // Montgomery's.
  std::array<FieldOperation, 3> portable;

  std::string symbol(std::size_t operation) const {
    return "ferrule_" + name + "_" + operation_names[operation];
  }

  void check(const Buffer& result, const Integer& expected) const {
    REQUIRE(BN_cmp(from_limbs(result).get(), limit.get()) < 0);
    REQUIRE_EQ(from_limbs(result) % value, expected % value);
  }
};

SpecialPrime prime_384() {
  const Integer r = power_of_two(384);
  const Integer p = r - power_of_two(128) - power_of_two(96) + power_of_two(32) - 1;
  return {
      "p384",
      p,
      12,
      p,
      r,
      {special::ferrule_p384_multiply, special::ferrule_p384_add, special::ferrule_p384_subtract}};
}

SpecialPrime prime_521() {
  const Integer p = power_of_two(521) - 1;
  return {
      "p521",
      p,
      20,
      p,
      1,
      {special::ferrule_p521_multiply, special::ferrule_p521_add, special::ferrule_p521_subtract}};
}

SpecialPrime prime_448() {
  const Integer limit = power_of_two(448);
  return {
      "p448",
      limit - power_of_two(224) - 1,
      16,
      limit,
      1,
      {without_modulus<special::ferrule_p448_multiply>, without_modulus<special::ferrule_p448_add>,
       without_modulus<special::ferrule_p448_subtract>}};
}

// Which of three buffers are the result and the right operand. The left one is the first.
struct Places {
  std::size_t result, right;
};

void check_both_twins(Rig& rig, const SpecialPrime& prime, std::size_t operation, Places places,
                      const Integer& left, const Integer& right, const Integer& expected) {
  INFO(prime.symbol(operation), " of ", left, " and ", right, " into ", places.result);
  std::array buffers{limbs_of(left, prime.count), limbs_of(right, prime.count),
                     Buffer(4 * prime.count, 0xa5)};
  rig.reset();
  const std::array ranges{rig.put(buffers[0]), rig.put(buffers[1]), rig.put(buffers[2])};
  rig.call(prime.symbol(operation), {ranges[places.result], ranges[0], ranges[places.right], 0});
  prime.check(rig.get(ranges[places.result]), expected);

  Buffer value = limbs_of(prime.value, prime.count);
  const Modulus modulus{as_words(value), prime.count, 1, nullptr};
  prime.portable[operation](as_words(buffers[places.result]), as_words(buffers[0]),
                            as_words(buffers[places.right]), &modulus);
  prime.check(buffers[places.result], expected);
}

TEST_CASE(
    "Arithmetic modulo special primes matches OpenSSL at the edges, portably and in Thumb-2") {
  Seeded seeded{1};
  Rig rig;
  for (const SpecialPrime& prime : {prime_384(), prime_521(), prime_448()}) {
    const Integer over_r = prime.r.inverse(prime.value);
    for (std::size_t trial = 0; trial < 2400; ++trial) {
      const std::size_t operation = trial % 3;
      const Places places{seeded.below(3), seeded.below(3) == 0 ? 0U : 1U};
      const Integer a = awkward(seeded, prime.value, prime.limit);
      Integer b = places.right == 0 ? a : awkward(seeded, prime.value, prime.limit);
      if (operation == 0 && places.right != 0 && trial % 2 == 0 && !(a % prime.value == 0)) {
        // The reduction's last corrections are met when it is the result that is awkward.
        b = b * prime.r * a.inverse(prime.value) % prime.value;
      }
      const Integer expected = operation == 0 ? a * b * over_r : operation == 1 ? a + b : a - b;
      check_both_twins(rig, prime, operation, places, a, b, expected);
    }
  }
}

TEST_CASE("One operand of a product modulo P-384's prime may be unreduced") {
  Seeded seeded{2};
  Rig rig;
  const SpecialPrime prime = prime_384();
  for (int trial = 0; trial < 100; ++trial) {
    const Integer a = prime.r - 1 - from_limbs(edge_limbs(seeded, 4));
    const Integer b = awkward(seeded, prime.value, prime.limit);
    check_both_twins(rig, prime, 0, {2, 1}, a, b, a * b * prime.r.inverse(prime.value));
  }
}

TEST_CASE("Small multiples modulo Curve448's prime match OpenSSL, portably and in Thumb-2") {
  Seeded seeded{3};
  Rig rig;
  const SpecialPrime prime = prime_448();
  for (const int factor : {1, 2, 39081, 65535}) {
    for (int trial = 0; trial < 100; ++trial) {
      // Products just below a multiple of 2^448 wrap when their top is folded in.
      const Integer a = trial % 2 == 0 ? awkward(seeded, prime.value, prime.limit)
                                       : prime.limit - 1 - from_limbs(edge_limbs(seeded, 7));
      INFO(a, " times ", factor);
      Buffer number = limbs_of(a, prime.count);
      rig.reset();
      const Range place = rig.put(number);
      rig.call("ferrule_p448_scale", {place, place, factor});
      prime.check(rig.get(place), a * factor);
      special::ferrule_p448_scale(as_words(number), as_words(number), std::uint16_t(factor));
      prime.check(number, a * factor);
    }
  }
}

TEST_CASE("On Cortex-M0+, M3 and M4, no trace shows the operands modulo a special prime") {
  Seeded seeded{4};
  for (const Build build : core_builds) {
    Rig rig{build};
    for (const SpecialPrime& prime : {prime_384(), prime_521(), prime_448()}) {
      const auto trace = [&](std::size_t operation, bool is_square) {
        rig.reset();
        const Range left =
            rig.put(limbs_of(awkward(seeded, prime.value, prime.limit), prime.count));
        const Range right =
            rig.put(limbs_of(awkward(seeded, prime.value, prime.limit), prime.count));
        const Range modulus = rig.put_object(std::array<std::uint32_t, 4>{
            rig.put(limbs_of(prime.value, prime.count)).address, std::uint32_t(prime.count), 1, 0});
        return rig.trace(prime.symbol(operation), {left, left, is_square ? left : right, modulus});
      };
      for (std::size_t kind = 0; kind < 4; ++kind) {
        INFO(folder_of(build), " ", prime.symbol(kind % 3));
        const Call first = trace(kind % 3, kind == 3);
        if (build == Build::m3) CHECK_EQ(first.long_multiplies, 0);
        for (int trial = 0; trial < 12; ++trial) {
          CHECK_EQ(trace(kind % 3, kind == 3).trace, first.trace);
        }
      }
    }
  }
}

}  // namespace
}  // namespace ferrule::test
