// The group laws in Jacobian coordinates, against chords and tangents (SEC 1, 2.2.1). Those do not
// involve b, so any pair of numbers is a point of some curve, and may be as awkward as any.
#include "kernel/arithmetic/question.hpp"
#include "kernel/weierstrass/reference.hpp"

namespace ferrule::test {
namespace {

struct Chord {
  Integer x, y;
  bool is_infinity = false;
};

class Jacobian {
 public:
  explicit Jacobian(const char* name) {
    const ReferenceCurve curve{name};
    p_ = curve.p;
    a_ = curve.a;
    count_ = kernel::bignum::limbs_for(curve.size);
    r_ = curve.arithmetic() == "p521" ? 1 : power_of_two(32 * count_) % p_;
    over_r_ = r_.inverse(p_);
  }

  // Its limbs are what is awkward.
  Integer element(Seeded& seeded) const { return awkward_unit(seeded, p_) * over_r_ % p_; }
  Integer any_z(Seeded& seeded) const { return seeded.below(2) == 0 ? 1 : element(seeded); }
  Chord point(Seeded& seeded) const { return {element(seeded), element(seeded)}; }

  // The points to add it to: itself, its opposite, infinity, and two others.
  std::vector<Chord> partners(Seeded& seeded, const Chord& of) const {
    const Chord other = point(seeded);
    std::vector<Chord> all{of, {of.x, p_ - of.y}, {other.x, other.y, true}};
    if (!(other.x == of.x)) all.insert(all.end(), {other, {other.x, of.y}});
    return all;
  }

  Chord add(const Chord& left, const Chord& right) const {
    if (left.is_infinity) return right;
    const bool is_above = left.x == right.x;
    if (is_above && (left.y + right.y) % p_ == 0) return {0, 0, true};
    const Integer slope = is_above ? (left.x * left.x * 3 + a_) * (left.y * 2).inverse(p_)
                                   : (right.y - left.y) * ((right.x - left.x) % p_).inverse(p_);
    const Integer x = (slope * slope - left.x - right.x) % p_;
    return {x, (slope * (left.x - x) - left.y) % p_};
  }

  Buffer limbs(const Chord& point, const Integer& z) const {
    return row_of({point.x * z * z * r_ % p_, point.y * z * z * z * r_ % p_,
                   point.is_infinity ? 0 : z * r_ % p_},
                  count_);
  }

  auto judge(const Chord& expected) const {
    return [*this, expected](const Buffer& result) {
      const Integer z = number_in(result, 2, count_) * over_r_ % p_;
      return expected.is_infinity ? number_in(result, 2, count_) == 0
                                  : !(z == 0) && result == limbs(expected, z);
    };
  }

 private:
  Integer p_, a_, r_, over_r_;
  std::size_t count_;
};

void ask_for_doubles(Questions& questions, const char* routine, const Jacobian& curve,
                     std::size_t index, std::size_t rounds) {
  Seeded seeded{questions.size()};
  for (std::size_t round = 0; round < rounds; ++round) {
    Chord point = curve.point(seeded);
    point.is_infinity = round == 0;
    if (round == 1) point.y = 0;  // Its order is two.
    questions.push_back({routine,
                         curve.limbs(point, curve.any_z(seeded)),
                         {},
                         curve.judge(curve.add(point, point)),
                         {},
                         index});
  }
}

// Its addition is never given infinity, and tells of equal points by an x and a z of zero.
void ask_of_p256(Questions& questions, std::size_t rounds) {
  const Jacobian curve{"prime256v1"};
  Seeded seeded{1};
  ask_for_doubles(questions, "p256 double", curve, 0, 2 * rounds);
  for (std::size_t round = 0; round < rounds / 2; ++round) {
    const Chord addend = curve.point(seeded);
    for (const Chord& sum : curve.partners(seeded, addend)) {
      if (sum.is_infinity) continue;
      const bool are_equal = sum.x == addend.x && sum.y == addend.y;
      const auto judge = curve.judge(are_equal ? Chord{0, 0, true} : curve.add(sum, addend));
      const auto is_right = [=](const Buffer& result) {
        const bool tells_equal = number_in(result, 0, 8) == 0 && number_in(result, 2, 8) == 0;
        return judge(result) && tells_equal == are_equal;
      };
      questions.push_back({"p256 add points", curve.limbs(sum, curve.any_z(seeded)),
                           curve.limbs(addend, 1), is_right});
    }
  }
}

}  // namespace

Questions weierstrass_questions(std::size_t rounds) {
  Questions questions;
  ask_of_p256(questions, rounds);
  Seeded seeded{2};
  for (std::size_t index = 0; index < std::size(generic_curves); ++index) {
    const Jacobian curve{generic_curves[index]};
    ask_for_doubles(questions, "curve double", curve, index, rounds / 20);
    for (std::size_t round = 0; round < rounds / 25; ++round) {
      const bool is_affine = round % 2 == 0;
      const std::string routine = round % 4 < 2 ? "curve add secret" : "curve add public";
      const Chord addend = curve.point(seeded);
      for (const Chord& sum : curve.partners(seeded, addend)) {
        questions.push_back({is_affine ? routine + " affine" : routine,
                             curve.limbs(sum, curve.any_z(seeded)),
                             curve.limbs(addend, is_affine ? 1 : curve.element(seeded)),
                             curve.judge(curve.add(sum, addend)),
                             {},
                             index});
      }
    }
  }
  return questions;
}

}  // namespace ferrule::test
