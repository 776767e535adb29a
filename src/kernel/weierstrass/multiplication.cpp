#include "kernel/weierstrass/multiplication.hpp"

namespace ferrule::kernel::weierstrass {
namespace {

constexpr std::size_t window_entries = 1 << (window_bits - 1);

constexpr std::size_t doubling_products = 9;

// Calls work(place) from below `top` down to zero. Each is a step of products(place).
template <class Products, class Work>
void for_each_place(const Field& field, std::size_t top, Steps& steps, const Products& products,
                    const Work& work) {
  for (std::size_t place = top - steps.pass(top); place-- > 0;) {
    if (!steps.due(field.cycles(products(place)))) return;
    work(place);
  }
}

}  // namespace

Term::Term(const CurveParameters& curve, const Limb* recoded, const Limb* table, std::size_t teeth,
           std::size_t stride, std::size_t digits)
    : table_{table},
      scalar_{recoded},
      teeth_{teeth},
      stride_{stride},
      bits_{curve.bits},
      length_{teeth * digits} {}

void Term::recode(const CurveParameters& curve, Limb* scalar, Arena arena) {
  const std::size_t count = bignum::limbs_for(curve.size());
  Limb* const opposite = arena.take();
  bignum::load(opposite, count, curve.n);
  bignum::subtract(opposite, opposite, scalar, count);
  opposite[0] &= ~Limb{1};
  bignum::copy_if(ct::Mask::from_bit(~scalar[0] & 1), scalar, opposite, count);
}

Term Term::of_generator(const Curve& curve, const Limb* recoded) {
  const CurveParameters& parameters = curve.parameters;
  const std::size_t stride = comb_stride(parameters.bits);
  return {parameters, recoded, curve.comb, comb_teeth, stride, stride};
}

// The table is P, 3P, .., 15P.
Term Term::of_point(const CurveParameters& curve, const Group& group, Bytes point,
                    const Limb* recoded, Arena& arena, Steps& steps) {
  const std::size_t size = group.point_limbs();
  Limb* const table = arena.take(3 * window_entries);
  Limb* const twice = Arena{arena}.take(3);
  steps.repeat(window_entries, group.field().cycles(16), [&](std::size_t index) {
    if (index == 0) {
      group.load(table, point);
      bignum::copy(twice, table, size);
      return group.double_point(twice);
    }
    Limb* const entry = table + index * size;
    bignum::copy(entry, entry - size, size);
    group.add_unless_equal(entry, twice, false);
  });
  return {curve, recoded, table, window_bits, 1, (curve.bits + window_bits - 1) / window_bits};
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
  group.negate_if(ct::Mask::from_bit((opposite.bits() ^ ~scalar_[0]) & 1), point);
}

void multiply_secret(const Group& group, const Term& term, Limb* product, Arena arena,
                     Steps& steps) {
  Limb* const addend = arena.take(3);
  if (steps.due(group.field().cycles(2))) term.fetch(group, term.top_place(), true, product);
  const auto products = [&](std::size_t place) {
    return doubling_products * (term.may_wrap_at(place) ? 2 : 1) + term.products_at(place);
  };
  for_each_place(group.field(), term.top_place(), steps, products, [&](std::size_t place) {
    group.double_point(product);
    if (!term.adds_at(place)) return;
    term.fetch(group, place, true, addend);
    const ct::Mask equal = group.add_unless_equal(product, addend, term.is_comb());
    if (term.may_wrap_at(place)) {
      group.double_point(addend);
      bignum::copy_if(equal, product, addend, group.point_limbs());
    }
  });
}

void sum_public(const Group& group, const Term& of_generator, const Term& of_point, Limb* sum,
                Arena arena, Steps& steps) {
  Limb* const addend = arena.take(3);
  const auto add = [&](const Term& term, std::size_t place) {
    if (!term.adds_at(place)) return;
    term.fetch(group, place, false, addend);
    group.add_public(sum, addend, term.is_comb());
  };
  const auto products = [&](std::size_t place) {
    return doubling_products + of_point.products_at(place) + of_generator.products_at(place);
  };

  if (steps.due(group.field().cycles(1))) of_point.fetch(group, of_point.top_place(), false, sum);
  for_each_place(group.field(), of_point.top_place(), steps, products, [&](std::size_t place) {
    group.double_point(sum);
    add(of_point, place);
    add(of_generator, place);
  });
}

}  // namespace ferrule::kernel::weierstrass
