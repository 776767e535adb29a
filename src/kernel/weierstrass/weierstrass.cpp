#include "kernel/weierstrass/weierstrass.hpp"

#include "kernel/uint256/wiped.hpp"
#include "kernel/weierstrass/steps.hpp"

namespace ferrule::kernel::weierstrass {
namespace {

// Turns the digest and r into the factors of the generator and of the public key: both over s.
void divide_by(Bytes s, Bytes order, Limb* digest, Limb* r, Arena arena) {
  const Field scalars{order, arena};
  Limb* const inverse = arena.take();
  scalars.load(inverse, s);
  scalars.invert(inverse, arena);
  scalars.multiply(digest, digest, inverse);
  scalars.multiply(r, r, inverse);
}

}  // namespace

bool is_on_curve(const CurveParameters& curve, Bytes point, Limb* workspace) {
  Arena arena{workspace, curve.size()};
  const Group group{curve, arena};
  const Field& field = group.field();
  const auto is_reduced = [&](Bytes coordinate) {
    Arena spare = arena;
    return bignum::is_less(take_number(coordinate, spare), field.prime(), field.count());
  };
  const ct::Mask reduced =
      is_reduced(point.first(curve.size())) & is_reduced(point.last(curve.size()));

  Limb* const loaded = arena.take(3);
  group.load(loaded, point);
  return (reduced & group.satisfies_equation(loaded, curve.b)).declassify();  // A public key.
}

// SEC 1, 2.3.4. Nothing here is secret.
bool decompress(const CurveParameters& curve, Bytes x, bool y_is_odd, MutableBytes y,
                Limb* workspace) {
  Arena arena{workspace, curve.size()};
  const Group group{curve, arena};
  const Field& field = group.field();
  Limb* const point = arena.take(2);
  bignum::load(point, field.count(), x);
  if (!bignum::is_less(point, field.prime(), field.count()).declassify()) return false;
  field.enter(point);

  Limb* const root = group.y_of(point);
  group.y_squared_at(root, point, curve.b);
  field.square_root(root, arena);
  if (!group.satisfies_equation(point, curve.b).declassify()) return false;
  field.leave(root, arena);
  group.negate_if(~ct::Mask::equal(root[0] & 1, y_is_odd ? 1 : 0), point);
  bignum::store(root, y);
  return true;
}

void public_key(const Curve& curve, Bytes scalar, MutableBytes point, Limb* workspace) {
  const std::size_t size = curve.parameters.size();
  multiply_generator(curve, scalar, point.first(size), point.last(size), {workspace, size});
  uint256::wipe_callee_frames();
}

void agree(const CurveParameters& curve, Bytes scalar, Bytes point, MutableBytes product,
           Limb* workspace) {
  const std::size_t size = curve.size();
  multiply_point(curve, scalar, point, product.first(size), product.subspan(size),
                 {workspace, size});
  uint256::wipe_callee_frames();
}

// FIPS 186-5, 6.4.1: r = x(kG), and s = (digest + r d) / k.
bool sign(const Curve& curve, Bytes scalar, Bytes nonce, Bytes digest, MutableBytes signature,
          Limb* workspace) {
  const std::size_t size = curve.parameters.size();
  Arena arena{workspace, size};
  multiply_generator(curve, nonce, signature.first(size), {}, arena);

  const Field scalars{curve.parameters.n, arena};
  Limb* const r = arena.take();
  Limb* const s = arena.take();
  Limb* const operand = arena.take();
  scalars.load(r, signature.first(size));
  scalars.load(s, scalar);
  scalars.multiply(s, s, r);
  scalars.load(operand, digest);
  scalars.add(s, s, operand);
  scalars.load(operand, nonce);
  scalars.invert(operand, arena);
  scalars.multiply(s, s, operand);

  scalars.leave(r, arena);
  scalars.leave(s, arena);
  bignum::store(r, signature.first(size));
  bignum::store(s, signature.last(size));
  uint256::wipe_callee_frames();
  return !(scalars.is_zero(r) | scalars.is_zero(s)).declassify();  // The signature is public.
}

// FIPS 186-5, 6.4.2.
bool verify(const Curve& curve, Bytes point, Bytes digest, Bytes signature, Limb* workspace) {
  const CurveParameters& parameters = curve.parameters;
  const Bytes r = signature.first(parameters.size());
  Arena arena{workspace, parameters.size()};
  Limb* const generator_factor = take_number(digest, arena);
  Limb* const point_factor = take_number(r, arena);
  divide_by(signature.last(parameters.size()), parameters.n, generator_factor, point_factor, arena);

  return sum_has_x(curve, generator_factor, point, point_factor, r, arena);
}

}  // namespace ferrule::kernel::weierstrass
