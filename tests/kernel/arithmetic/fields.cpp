// Sums, differences, products and inverses in every field.
#include "kernel/arithmetic/question.hpp"
#include "kernel/edwards/reference.hpp"
#include "kernel/weierstrass/reference.hpp"

namespace ferrule::test {
namespace {

class FieldAsker {
 public:
  // Operands and results are below `limit`. Products are divided by `r`.
  FieldAsker(Questions& questions, std::string name, const Integer& modulus, const Integer& limit,
             const Integer& r)
      : questions_{questions},
        name_{std::move(name)},
        modulus_{modulus},
        limit_{limit},
        r_{r},
        over_r_{r.inverse(modulus)},
        count_{kernel::bignum::limbs_for(size_of(modulus))},
        seeded_{questions.size()} {}

  // Half the time it is the result that is awkward, which meets the last corrections.
  void sums(std::size_t rounds) {
    for (std::size_t round = 0; round < rounds; ++round) {
      const Integer a = any(), other = any();
      const bool steers = round % 2 == 0;
      const Integer addend = steers ? (other - a) % limit_ : other;
      const Integer subtrahend = steers ? (a - other) % limit_ : other;
      ask("add", a, addend, a + addend, any_slots());
      ask("subtract", a, subtrahend, a - subtrahend, any_slots());
    }
  }

  void borders() {
    const Integer top = limit_ - 1;
    for (const Integer& border : limb_borders(limit_)) {
      ask("add", top, border, top + border, {});
      ask("add", border, 1, border + 1, {});
      ask("subtract", 0, border, 0 - border, {});
      ask("subtract", border, top, border - top, {});
      ask("multiply", top, border, top * border * over_r_, {});
    }
  }

  void on_borders(const char* routine, const std::function<Integer(const Integer&)>& expected) {
    for (const Integer& border : limb_borders(limit_))
      ask(routine, border, 0, expected(border), {});
  }

  // A square is a product of one object with itself, or else a routine of its own.
  void products(std::size_t rounds, const char* squaring = "multiply") {
    for (std::size_t round = 0; round < rounds; ++round) {
      const Integer a = any();
      Integer b = any();
      if (round % 2 == 0 && has_inverse(a)) b = b * r_ * a.inverse(modulus_) % modulus_;
      ask("multiply", a, b, a * b * over_r_, any_slots());
      const Integer root = any();
      ask(squaring, root, root, root * root * over_r_, {round % 2 == 0 ? 0U : 2U, 0});
    }
  }

  // Montgomery's product takes one operand that is not reduced.
  void unreduced_products(std::size_t rounds) {
    for (std::size_t round = 0; round < rounds; ++round) {
      const Integer a = awkward(seeded_, modulus_, r_), b = any();
      ask("multiply", round % 2 == 0 ? a : b, round % 2 == 0 ? b : a, a * b * over_r_, any_slots());
    }
  }

  void in_place(const char* routine, std::size_t rounds,
                const std::function<Integer(const Integer&)>& expected) {
    for (std::size_t round = 0; round < rounds; ++round) {
      const Integer a = round < 3 ? (modulus_ + int(round) - 1) % limit_ : any();
      ask(routine, a, 0, expected(a), {});
    }
  }

  void quotients(std::size_t rounds) {
    for (std::size_t round = 0; round < rounds; ++round) {
      const Integer a = awkward(seeded_, modulus_, r_);
      const Integer b = round % 4 == 1 ? power_of_two(seeded_.below(254)) : round == 0 ? 0 : any();
      ask("divide", a, b, a * inverse(b), any_slots());
    }
  }

  // The results of what follows must be below the modulus.
  void demand_reduced() { is_reduced_ = true; }
  Integer inverse(const Integer& a) const { return has_inverse(a) ? a.inverse(modulus_) : 0; }

  std::size_t small_argument = 0;  // In place of the count of limbs.
  bool has_small_argument = false;

 private:
  Integer any() { return awkward(seeded_, modulus_, limit_); }
  Slots any_slots() { return {std::uint32_t(seeded_.below(3)), 1}; }
  bool has_inverse(const Integer& a) const {
    const Integer divisor;
    BN_gcd(divisor.get(), a.get(), modulus_.get(), Integer::context());
    return divisor == 1;
  }

  void ask(const char* routine, const Integer& left, const Integer& right, const Integer& expected,
           Slots slots) {
    const auto is_right = [residue = expected % modulus_, modulus = modulus_,
                           limit = is_reduced_ ? modulus_ : limit_](const Buffer& limbs) {
      const Integer result = from_limbs(limbs);
      return result == residue || (result < limit && result % modulus == residue);
    };
    questions_.push_back({name_ + " " + routine, limbs_of(left, count_), limbs_of(right, count_),
                          is_right, slots, has_small_argument ? small_argument : count_,
                          limbs_of(modulus_, count_)});
  }

  Questions& questions_;
  std::string name_;
  Integer modulus_, limit_, r_, over_r_;
  std::size_t count_;
  Seeded seeded_;
  bool is_reduced_ = false;
};

Integer radix_of(const Integer& modulus) {
  return power_of_two(32 * kernel::bignum::limbs_for(size_of(modulus)));
}

void ask_montgomery(Questions& questions, const char* name, const Integer& modulus,
                    std::size_t rounds) {
  FieldAsker field{questions, name, modulus, modulus, radix_of(modulus)};
  field.sums(rounds);
  field.products(rounds);
  field.unreduced_products(rounds / 2);
}

void ask_of_256_bits(Questions& questions, std::size_t rounds) {
  const ReferenceCurve p256{"prime256v1"};
  const Integer r = power_of_two(256), p25519 = power_of_two(255) - 19;
  for (const Integer& modulus : {p256.p, p256.n, p25519}) {
    ask_montgomery(questions, "uint256", modulus, rounds / 3);
    FieldAsker{questions, "uint256", modulus, modulus, r}.quotients(rounds / 10);
  }
  FieldAsker{questions, "p256", p256.p, p256.p, r}.products(2 * rounds, "square");
  ask_montgomery(questions, "sparse", p256.p, rounds / 2);
  for (const char* name : {"uint256", "sparse", "bignum"}) {
    FieldAsker{questions, name, p256.p, p256.p, r}.borders();
  }
  FieldAsker{questions, "sparse", p256.p, p256.p, r}.in_place(
      "three halves", rounds / 2,
      [&](const Integer& a) { return a * 3 * Integer{2}.inverse(p256.p); });
}

void ask_of_edwards_field(Questions& questions, const char* name, const Integer& prime,
                          const Integer& limit, std::size_t rounds, std::size_t inversions) {
  FieldAsker field{questions, name, prime, limit, 1};
  field.sums(rounds);
  field.borders();
  field.products(rounds, size_of(prime) == 32 ? "square" : "multiply");
  field.in_place("invert", inversions, [&](const Integer& a) { return field.inverse(a); });
  field.demand_reduced();
  field.in_place("reduce", rounds / 2, [](const Integer& a) { return a; });
}

void ask_of_448_bits(Questions& questions, std::size_t rounds) {
  const Integer limit = power_of_two(448), prime = limit - power_of_two(224) - 1;
  ask_of_edwards_field(questions, "448", prime, limit, rounds, rounds / 50);
  FieldAsker field{questions, "448", prime, limit, 1};
  field.has_small_argument = true;
  for (const int factor : {1, 2, 39081, 65535}) {
    field.small_argument = std::size_t(factor);
    const auto scaled = [&](const Integer& a) { return a * factor; };
    field.in_place("scale", rounds / 4, scaled);
    if (factor != 1) field.on_borders("scale", scaled);
  }
}

void ask_of_generic_curves(Questions& questions, std::size_t rounds) {
  for (std::size_t i = 0; i < std::size(generic_curves); ++i) {
    const ReferenceCurve curve{generic_curves[i]};
    const std::string arithmetic = curve.arithmetic();
    const Integer r = arithmetic == "p521" ? 1 : radix_of(curve.p);
    if (arithmetic == "p384") ask_montgomery(questions, "p384", curve.p, rounds);
    if (arithmetic == "any_prime") ask_montgomery(questions, "bignum", curve.p, rounds / 10);
    if (arithmetic != "any_prime") FieldAsker{questions, arithmetic, curve.p, curve.p, r}.borders();
    if (arithmetic == "p521") {
      FieldAsker field{questions, "p521", curve.p, curve.p, r};
      field.sums(rounds);
      field.products(rounds);
    }
    ask_montgomery(questions, "bignum", curve.n, rounds / 10);
    FieldAsker field{questions, "curve", curve.p, curve.p, r};
    field.has_small_argument = true;
    field.small_argument = i;
    field.in_place("invert", rounds / 25,
                   [&](const Integer& a) { return field.inverse(a) * r * r; });
  }
  Seeded seeded{1};
  for (std::size_t round = 0; round < rounds / 5; ++round) {
    const std::size_t count = 4 * (1 + round % 5);
    const Integer top = power_of_two(32 * count - 1 - round % 2 * 31);
    ask_montgomery(questions, "bignum", top + awkward_modulus(seeded, count) % top, 4);
  }
}

// S = r + k s modulo the order, of RFC 8032, 5.1.6.
void ask_for_responses(Questions& questions, const char* routine, const EdwardsCurve& curve,
                       std::size_t rounds) {
  Seeded seeded{2};
  const Integer limit = power_of_two(16 * curve.size);
  const auto bytes = [&](const Integer& number) {
    return to_little_endian(number, 2 * curve.size);
  };
  for (std::size_t round = 0; round < rounds; ++round) {
    const Integer k = awkward(seeded, curve.order, limit), s = awkward(seeded, curve.order, limit);
    Integer r = awkward(seeded, curve.order, limit);
    if (round % 2 == 0) r = (r - k * s) % curve.order;
    const Buffer expected = to_little_endian((r + k * s) % curve.order, curve.size);
    const auto is_right = [=](const Buffer& result) {
      return std::equal(expected.begin(), expected.end(), result.begin());
    };
    questions.push_back({routine, bytes(r), joined(bytes(k), bytes(s)), is_right, {2, 1}});
  }
}

// RFC 8439, 2.5.1.
void ask_of_poly1305(Questions& questions, std::size_t rounds) {
  Seeded seeded{3};
  const Integer prime = power_of_two(130) - 5, bit_128 = power_of_two(128), limit = bit_128 * 5;
  for (std::size_t round = 0; round < rounds; ++round) {
    Buffer r = round % 3 == 0 ? limbs_of(1 + int(round % 2), 4) : edge_limbs(seeded, 4);
    for (std::size_t at = 0; at < 16; at += 4) {
      store_le32(&r[at], load_le32(&r[at]) & (at == 0 ? 0x0fffffff : 0x0ffffffc));
    }
    const Integer sum = awkward(seeded, prime, limit);
    const Buffer block = round % 4 == 0 ? Buffer(16) : edge_limbs(seeded, 4);
    const Integer expected = (sum + from_limbs(block) + bit_128) * from_limbs(r) % prime;
    const auto is_right = [=](const Buffer& state) {
      const Integer result = number_in(state, 0, 5);
      return result < limit && result % prime == expected;
    };
    questions.push_back({"poly1305 block", joined(limbs_of(sum, 5), r), block, is_right});
  }
}

}  // namespace

Questions field_questions(std::size_t rounds) {
  Questions questions;
  ask_of_256_bits(questions, rounds);
  ask_of_edwards_field(questions, "25519", power_of_two(255) - 19, power_of_two(256), rounds,
                       rounds / 10);
  ask_of_448_bits(questions, rounds);
  ask_of_generic_curves(questions, rounds);
  return questions;
}

Questions scalar_questions(std::size_t rounds) {
  Questions questions;
  ask_for_responses(questions, "25519 respond", edwards_curve(Ed25519{}), rounds / 2);
  ask_for_responses(questions, "448 respond", edwards_curve(Ed448{}), rounds / 5);
  ask_of_poly1305(questions, 3 * rounds);
  return questions;
}

}  // namespace ferrule::test
