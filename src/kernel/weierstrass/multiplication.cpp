#include "kernel/weierstrass/multiplication.hpp"

namespace ferrule::kernel::weierstrass {
namespace {

constexpr std::size_t window_entries = 1 << (window_bits - 1);

}  // namespace

Term::Term(const CurveParameters& curve, Limb* scalar, Arena arena, const Limb* table,
           std::size_t teeth, std::size_t stride, std::size_t digits)
    : table_{table},
      scalar_{scalar},
      negated_{ct::Mask::from_bit(~scalar[0] & 1)},
      teeth_{teeth},
      stride_{stride},
      bits_{curve.bits},
      length_{teeth * digits} {
  const std::size_t count = bignum::limbs_for(curve.size());
  Limb* const opposite = arena.take();
  bignum::load(opposite, count, curve.n);
  bignum::subtract(opposite, opposite, scalar, count);
  bignum::copy_if(negated_, scalar, opposite, count);
}

Term Term::of_generator(const Curve& curve, Limb* scalar, Arena arena) {
  const CurveParameters& parameters = curve.parameters;
  const std::size_t stride = comb_stride(parameters.bits);
  return {parameters, scalar, arena, curve.comb, comb_teeth, stride, stride};
}

// The table is P, 3P, .., 15P.
Term Term::of_point(const CurveParameters& curve, const Group& group, Bytes point, Limb* scalar,
                    Arena& arena) {
  const std::size_t size = group.point_limbs();
  Limb* const table = arena.take(3 * window_entries);
  Limb* const twice = Arena{arena}.take(3);
  group.load(table, point);
  bignum::copy(twice, table, size);
  group.double_point(twice);
  for (Limb* entry = table + size; entry != table + window_entries * size; entry += size) {
    bignum::copy(entry, entry - size, size);
    group.add_unless_equal(entry, twice, false);
  }
  return {
      curve, scalar, arena, table, window_bits, 1, (curve.bits + window_bits - 1) / window_bits};
}

void Term::fetch(const Group& group, std::size_t place, bool secret, Limb* point) const {
  const std::size_t count = group.field().count();

  // 2^i is added if bit i + 1 of the scalar is set, and subtracted if not. The highest is added.
  Limb signs = 0;
  for (std::size_t tooth = 0; tooth < teeth_; ++tooth) {
    const std::size_t position = place + tooth * stride_ + 1;
    signs |= (position == length_ ? 1 : bignum::bit_of(scalar_, count, position)) << tooth;
  }
  // The table holds the half whose highest power is added; the rest are their opposites.
  const auto entries = static_cast<Limb>(is_comb() ? comb_entries : window_entries);
  const ct::Mask opposite = ct::Mask::is_zero(signs & entries);
  const Limb index = (signs ^ opposite.bits()) & (entries - 1);

  const std::size_t size = (is_comb() ? 2 : 3) * count;
  if (secret) {
    bignum::look_up(point, table_, size, entries, index);
  } else {
    bignum::copy(point, table_ + index * size, size);
  }
  if (is_comb()) group.make_affine(point);
  group.negate_if((opposite & ~negated_) | (~opposite & negated_), point);
}

void multiply_secret(const Group& group, const Term& term, Limb* product, Arena arena) {
  Limb* const addend = arena.take(3);
  term.fetch(group, term.top_place(), true, product);
  for (std::size_t place = term.top_place(); place-- > 0;) {
    group.double_point(product);
    if (!term.adds_at(place)) continue;
    term.fetch(group, place, true, addend);
    const ct::Mask equal = group.add_unless_equal(product, addend, term.is_comb());
    if (term.may_wrap_at(place)) {
      group.double_point(addend);
      bignum::copy_if(equal, product, addend, group.point_limbs());
    }
  }
}

void sum_public(const Group& group, const Term& of_generator, const Term& of_point, Limb* sum,
                Arena arena) {
  Limb* const addend = arena.take(3);
  const auto add = [&](const Term& term, std::size_t place) {
    if (!term.adds_at(place)) return;
    term.fetch(group, place, false, addend);
    group.add_public(sum, addend, term.is_comb());
  };

  of_point.fetch(group, of_point.top_place(), false, sum);
  for (std::size_t place = of_point.top_place(); place-- > 0;) {
    group.double_point(sum);
    add(of_point, place);
    add(of_generator, place);
  }
}

}  // namespace ferrule::kernel::weierstrass
