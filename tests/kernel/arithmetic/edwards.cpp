// The group laws of RFC 8032, and the ladder of RFC 7748.
#include "kernel/arithmetic/question.hpp"
#include "kernel/edwards/reference.hpp"

namespace ferrule::test {
namespace {

using Affine = EdwardsCurve::Affine;

// Every point of small order, the neutral one first: the multiples of one whose order is the
// cofactor.
std::vector<Affine> torsion_of(const EdwardsCurve& curve) {
  const std::size_t cofactor = curve.size == 32 ? 8 : 4;
  for (Integer y = 2;; y = y + 1) {
    if (!curve.has_point_at(y)) continue;
    const Integer x;
    BN_mod_sqrt(x.get(), curve.over(y * y - 1, curve.d * y * y - curve.a).get(), curve.p.get(),
                Integer::context());
    const Affine step = curve.size == 32 ? curve.multiply(curve.order, {x, y}) : Affine{1, 0};
    std::vector<Affine> all{{}};
    for (Affine next = step; !(next.y == 1); next = curve.add(next, step)) all.push_back(next);
    if (all.size() == cofactor) return all;
  }
}

// The limbs are h, e, g and f of the point (e / g, h / f).
bool is_at(const Affine& expected, const Integer& p, const Buffer& limbs) {
  const auto part = [&](std::size_t index) {
    return number_in(limbs, index, limbs.size() / 16) % p;
  };
  return !(part(2) * part(3) == 0) && part(1) == expected.x * part(2) % p &&
         part(0) == expected.y * part(3) % p;
}

// Each pair of the small points, the base point, its opposite, and a mixture.
void ask_of_curve(Questions& questions, const std::string& name, const EdwardsCurve& curve,
                  std::size_t times) {
  const std::size_t count = kernel::bignum::limbs_for(size_of(curve.p));
  std::vector<Affine> points = torsion_of(curve);
  points.insert(points.end(),
                {curve.base, curve.negated(curve.base), curve.add(curve.base, points[1])});
  Seeded seeded{1};
  const auto limbs = [&](const Affine& point) {
    const Integer g = awkward_unit(seeded, curve.p), f = awkward_unit(seeded, curve.p);
    return row_of({point.y * f % curve.p, point.x * g % curve.p, g, f}, count);
  };
  const auto judge = [&](const Affine& expected) {
    return [=, p = curve.p](const Buffer& result) { return is_at(expected, p, result); };
  };
  for (const Affine& left : points) {
    const auto is_double = judge(curve.add(left, left));
    for (std::size_t i = 0; i < 4 * times; ++i) {
      questions.push_back({name + " double", limbs(left), {}, is_double});
    }
    for (const Affine& right : points) {
      const auto is_sum = judge(curve.add(left, right));
      for (std::size_t i = 0; i < times; ++i) {
        questions.push_back({name + " add points", limbs(left), limbs(right), is_sum});
      }
    }
  }
}

// The sum's formula holds off the curve too. With denominators of 1, awkward numbers reach its
// sums and differences unchanged.
void ask_off_the_curve(Questions& questions, std::size_t rounds) {
  const EdwardsCurve curve = edwards_curve(Ed25519{});
  const std::vector<Integer> borders = limb_borders(power_of_two(256));
  Seeded seeded{3};
  const auto any = [&]() -> Integer {
    if (seeded.below(2) == 0) return int(seeded.below(3));
    return seeded.below(2) == 0 ? borders[seeded.below(borders.size())] : awkward(seeded, curve.p);
  };
  for (std::size_t round = 0; round < rounds; ++round) {
    const Affine left{any(), any()}, right{any(), any()};
    const Affine sum = curve.add(left, right);
    const auto is_right = [=, p = curve.p](const Buffer& result) { return is_at(sum, p, result); };
    questions.push_back({"25519 add points", row_of({left.y, left.x, 1, 1}, 8),
                         row_of({right.y, right.x, 1, 1}, 8), is_right});
  }
}

// One round of RFC 7748, section 5. The second point is kept as (plus^2, u minus^2).
void ask_of_ladder(Questions& questions, std::size_t rounds) {
  const EdwardsCurve curve = edwards_curve(Ed25519{});
  const Integer p = curve.p, any = power_of_two(256), tight = power_of_two(255) + power_of_two(230);
  std::vector<Integer> small_order{0};
  for (const Affine& point : torsion_of(curve)) {
    if (!(point.y == 1)) small_order.push_back(curve.over(1 + point.y, 1 - point.y));
  }
  Seeded seeded{2};
  for (std::size_t round = 0; round < rounds; ++round) {
    const Integer u = round % 8 == 0 ? small_order[round / 8 % 8] : awkward(seeded, p);
    const Integer x2 = awkward(seeded, p, tight), z2 = awkward(seeded, p, tight);
    const Integer plus = awkward(seeded, p, any), minus = awkward(seeded, p, any);
    const Integer x3 = plus * plus, z3 = u * minus * minus;
    const bool swaps = seeded.below(2) == 0;
    const Integer da = (x3 - z3) * (x2 + z2), cb = (x3 + z3) * (x2 - z2);
    const Integer a = swaps ? x3 + z3 : x2 + z2, b = swaps ? x3 - z3 : x2 - z2;
    const Integer e = a * a - b * b;
    const std::array expected{a * a * b * b % p, e * (a * a + e * 121665) % p,
                              (da + cb) * (da + cb) % p, (da - cb) * (da - cb) % p};
    const auto is_right = [=](const Buffer& result) {
      for (std::size_t i = 0; i < expected.size(); ++i) {
        const Integer number = number_in(result, i, 8);
        if (i < 2 && !(number < tight)) return false;
        if (!((i < 2 ? number : number * number) % p == expected[i])) return false;
      }
      return true;
    };
    questions.push_back({"25519 ladder",
                         row_of({x2, z2, plus, minus}, 8),
                         limbs_of(u, 8),
                         is_right,
                         {},
                         swaps ? 1U : 0U});
  }
}

}  // namespace

Questions edwards_questions(std::size_t rounds) {
  Questions questions;
  ask_of_curve(questions, "25519", edwards_curve(Ed25519{}), rounds / 100);
  ask_of_curve(questions, "448", edwards_curve(Ed448{}), rounds / 100);
  ask_off_the_curve(questions, 4 * rounds);
  ask_of_ladder(questions, 2 * rounds);
  return questions;
}

}  // namespace ferrule::test
