#include <set>

#include "kernel/bignum/modexp.hpp"
#include "kernel/bignum/numbers.hpp"
#include "kernel/kernel_checks.hpp"

namespace ferrule::test {
namespace {

using namespace kernel::bignum;

Limb negated_inverse(const Integer& modulus) {
  const Integer limb = power_of_two(32);
  return Limb(BN_get_word((limb - modulus.inverse(limb)).get()));
}

enum class Function { multiply, add, subtract };
enum class Aliasing { none, result_is_left, result_is_right, all_one };
constexpr const char* symbols[] = {"ferrule_montgomery_multiply", "ferrule_modular_add",
                                   "ferrule_modular_subtract"};

struct Question {
  Function function;
  Aliasing aliasing;
  Integer modulus;
  Buffer left, right;

  std::size_t count() const { return left.size() / 4; }

  template <class Place>
  Place pick_result(Place own, Place first, Place second) const {
    if (aliasing == Aliasing::none) return own;
    return aliasing == Aliasing::result_is_right ? second : first;
  }

  Buffer openssl_answer() const {
    const Integer a = from_limbs(left);
    const Integer b = aliasing == Aliasing::all_one ? a : from_limbs(right);
    if (function == Function::add) return limbs_of((a + b) % modulus, count());
    if (function == Function::subtract) return limbs_of((a - b) % modulus, count());
    return limbs_of(a * b * power_of_two(32 * count()).inverse(modulus) % modulus, count());
  }
};

Question ask(Seeded& seeded, std::size_t count) {
  const Integer modulus = awkward_modulus(seeded, count);
  Question question{Function(seeded.below(3)), Aliasing(seeded.below(4)), modulus,
                    limbs_of(awkward(seeded, modulus), count),
                    limbs_of(awkward(seeded, modulus), count)};
  if (question.function == Function::multiply && question.aliasing != Aliasing::all_one) {
    // Either operand of a product may be unreduced.
    if (seeded.below(2) == 0) question.left = edge_limbs(seeded, count);
    if (seeded.below(2) == 0) std::swap(question.left, question.right);
  }
  return question;
}

Buffer portable_answer(Question question) {
  Buffer value = limbs_of(question.modulus, question.count());
  std::vector<Limb> scratch(question.count() + scratch_margin);
  const Modulus modulus{as_words(value), question.count(), negated_inverse(question.modulus),
                        scratch.data()};
  Buffer own(value.size());
  Buffer& right = question.aliasing == Aliasing::all_one ? question.left : question.right;
  Buffer& result = *question.pick_result(&own, &question.left, &right);
  constexpr std::array functions{ferrule_montgomery_multiply, ferrule_modular_add,
                                 ferrule_modular_subtract};
  functions[std::size_t(question.function)](as_words(result), as_words(question.left),
                                            as_words(right), &modulus);
  return result;
}

Range put_modulus(Rig& rig, const Integer& modulus, std::size_t count) {
  return rig.put_object(std::array<std::uint32_t, 4>{
      rig.put(limbs_of(modulus, count)).address, std::uint32_t(count), negated_inverse(modulus),
      rig.reserve(4 * (count + scratch_margin)).address});
}

std::pair<Buffer, Call> thumb2_answer(Rig& rig, const Question& question) {
  rig.reset();
  const Range left = rig.put(question.left);
  const Range right = question.aliasing == Aliasing::all_one ? left : rig.put(question.right);
  const Range result = question.pick_result(rig.reserve(left.size), left, right);
  const Range modulus = put_modulus(rig, question.modulus, question.count());
  const Call call =
      rig.trace(symbols[std::size_t(question.function)], {result, left, right, modulus});
  return {rig.get(result), call};
}

TEST_CASE("Modular arithmetic matches OpenSSL at the edges of limbs, portably and in Thumb-2") {
  Seeded seeded{1};
  for (const Build build : core_builds) {
    Rig rig{build};
    for (const std::size_t count : {4U, 8U, 12U, 16U, 20U, 24U, 64U}) {
      for (std::size_t trial = 0; trial < (build == Build::fpu ? 3000 : 600) / count; ++trial) {
        const Question question = ask(seeded, count);
        INFO(symbols[int(question.function)], ", aliasing ", int(question.aliasing), ", modulus ",
             question.modulus, ", limbs ", to_hex(question.left), " and ", to_hex(question.right));
        const Buffer expected = question.openssl_answer();
        REQUIRE_EQ(portable_answer(question), expected);
        REQUIRE_EQ(thumb2_answer(rig, question).first, expected);
      }
    }
  }
}

TEST_CASE("Products of numbers just below R, whose running sums overflow, match OpenSSL") {
  Seeded seeded{5};
  for (const Build build : core_builds) {
    Rig rig{build};
    const Integer r = power_of_two(384);
    const auto small = [&] { return any_below(seeded, power_of_two(128)); };
    for (int trial = 0; trial < 40; ++trial) {
      const Integer modulus = r - small() * 2 - 1;
      const Question question{Function::multiply, Aliasing(trial % 4), modulus,
                              limbs_of(modulus - 1 - small(), 12),
                              limbs_of(modulus - 1 - small(), 12)};
      CHECK_EQ(portable_answer(question), question.openssl_answer());
      CHECK_EQ(thumb2_answer(rig, question).first, question.openssl_answer());
    }
  }
}

TEST_CASE("Subtracting a multiple matches OpenSSL, portably and in Thumb-2") {
  Seeded seeded{2};
  for (const Build build : core_builds) {
    Rig rig{build};
    for (std::size_t trial = 0; trial < 300; ++trial) {
      const std::size_t count = 4 * (1 + trial % 3);
      const Integer modulus = awkward_modulus(seeded, count);
      Buffer factor = edge_limbs(seeded, 1);
      Buffer number = edge_limbs(seeded, count);
      const Integer expected = from_limbs(number) - from_limbs(factor) * modulus;
      const auto value_of = [&](const Buffer& low, Limb owed) {
        Buffer high(4);
        store_le32(high.data(), owed);
        return from_limbs(low) - from_limbs(high) * power_of_two(32 * count);
      };

      rig.reset();
      const Range place = rig.put(number);
      const Call call = rig.call("ferrule_subtract_multiple",
                                 {place, *as_words(factor), put_modulus(rig, modulus, count)});
      CHECK_EQ(value_of(rig.get(place), call.result), expected);

      Buffer value = limbs_of(modulus, count);
      const Modulus portable{as_words(value), count, 0, nullptr};
      const Limb owed = ferrule_subtract_multiple(as_words(number), *as_words(factor), &portable);
      CHECK_EQ(value_of(number, owed), expected);
    }
  }
}

TEST_CASE("Thumb-2 modular arithmetic shows neither operands nor modulus in its trace or stack") {
  for (const Function function : {Function::multiply, Function::add, Function::subtract}) {
    for (const Aliasing aliasing : {Aliasing::none, Aliasing::all_one}) {
      check_secrets_stay_hidden(
          [&](Rig& rig, const SecretSource& secret) {
            // The lowest limb stays, for its inverse is kept on the stack.
            const Integer modulus = from_limbs(joined({3, 0, 0, 0}, secret(44)));
            const auto operand = [&] { return limbs_of(from_limbs(secret(48)) % modulus, 12); };
            return thumb2_answer(rig, {function, aliasing, modulus, operand(), operand()}).second;
          },
          m4_builds);  // The compiled twins leave the stack to their callers.
    }
  }
}

TEST_CASE("A look-up gives each entry with one trace, portably and in Thumb-2") {
  Rig rig;
  for (const std::size_t count : {4U, 12U}) {
    for (const Limb entries : {4U, 8U, 32U}) {
      Buffer table = Seeded{entries}.bytes(4 * count * entries);
      std::set<std::uint64_t> traces;
      for (Limb index = 0; index < entries; ++index) {
        const Buffer expected = buffer_of(Bytes{table}.subspan(4 * count * index, 4 * count));
        Buffer entry(expected.size(), 0xa5);
        rig.reset();
        const Range place = rig.put(entry);
        traces.insert(
            rig.trace("ferrule_look_up", {place, rig.put(table), count, entries, index}).trace);
        CHECK_EQ(rig.get(place), expected);
        ferrule_look_up(as_words(entry), as_words(table), count, entries, index);
        CHECK_EQ(entry, expected);
      }
      CHECK_EQ(traces.size(), 1);
    }
  }
}

TEST_CASE("R squared matches OpenSSL for moduli of every length") {
  Seeded seeded{3};
  for (std::size_t bits = 2; bits <= 600; ++bits) {
    const Integer top = power_of_two(bits - 1);
    const Integer awkward = top + awkward_modulus(seeded, 20) % top;
    for (const Integer& modulus : {top + 1, top + top - 1, awkward}) {
      const Buffer bytes = big_endian(modulus);
      const std::size_t count = limbs_for(bytes.size());
      std::vector<Limb> memory(PreparedModulus::limbs_needed(count), 0xa5a5a5a5);
      const PreparedModulus prepared{bytes, memory.data()};
      Buffer r_squared(4 * count);
      store(prepared.r_squared, r_squared);
      INFO("modulus ", modulus);
      REQUIRE_EQ(Integer::from_bytes(r_squared), power_of_two(64 * count) % modulus);
      REQUIRE_EQ(prepared.inverse, negated_inverse(modulus));
    }
  }
}

TEST_CASE("Exponentiation matches OpenSSL for small, even and long exponents") {
  Seeded seeded{4};
  for (const std::size_t count : {1U, 3U, 5U, 17U, 33U, 64U, 128U}) {
    const Integer long_exponent = Integer::from_bytes(seeded.bytes(9));
    for (const Integer& exponent : std::vector<Integer>{1, 2, 3, 4, 256, 65537, long_exponent}) {
      const Integer modulus = awkward_modulus(seeded, count);
      const Integer base = awkward(seeded, modulus);
      const std::size_t size = size_of(modulus);
      std::vector<Limb> kept(modexp_kept_limbs(size));
      Buffer result(size);
      in_smallest_steps([&](kernel::Steps& steps) {
        std::vector<Limb> passing(modexp_passing_limbs(size));
        modexp_public(big_endian(base, size), big_endian(exponent), big_endian(modulus), result,
                      passing.data(), kept.data(), steps);
      });
      INFO(base, " ^ ", exponent, " mod ", modulus);
      CHECK_EQ(Integer::from_bytes(result), power(base, exponent, modulus));
    }
  }
}

TEST_CASE("A product of two powers matches OpenSSL for empty, full and sparse exponents") {
  Seeded seeded{6};
  const std::vector<Integer> exponents{
      0, 1, 6, power_of_two(71), power_of_two(72) - 1, Integer::from_bytes(seeded.bytes(9))};
  for (const std::size_t count : {1U, 5U, 96U}) {
    const Integer modulus = awkward_modulus(seeded, count);
    for (const Integer& first : exponents) {
      const Integer& second = exponents[seeded.below(exponents.size())];
      const Integer a = awkward(seeded, modulus), b = any_below(seeded, modulus);
      Buffer result(size_of(modulus));
      power_product({big_endian(a), big_endian(b)}, {big_endian(first, 9), big_endian(second, 9)},
                    big_endian(modulus), result);
      INFO(a, " ^ ", first, " * ", b, " ^ ", second, " mod ", modulus);
      CHECK_EQ(Integer::from_bytes(result),
               power(a, first, modulus) * power(b, second, modulus) % modulus);
    }
  }
}

}  // namespace
}  // namespace ferrule::test
