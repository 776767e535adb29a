#include "kernel/weierstrass/weierstrass.hpp"

#include "kernel/uint256/wiped.hpp"
#include "kernel/weierstrass/multiplication.hpp"

namespace ferrule::kernel::weierstrass {
namespace {

Limb* take_number(Bytes bytes, Arena& arena) {
  Limb* const number = arena.take();
  bignum::load(number, bignum::limbs_for(bytes.size()), bytes);
  return number;
}

// Writes x, and y unless its place is empty. The point is not infinity, and is destroyed.
void store_affine(const Group& group, Limb* point, MutableBytes x, MutableBytes y, Arena arena) {
  const Field& field = group.field();
  Limb* const inverse = group.z_of(point);
  field.invert(inverse, arena);

  Limb* const scale = arena.take();
  field.square(scale, inverse);
  field.leave(scale, arena);
  field.multiply(point, point, scale);
  bignum::store(point, x);

  field.multiply(scale, scale, inverse);
  field.multiply(point, group.y_of(point), scale);
  bignum::store(point, y);
}

// Neither of these is inlined, so that wiping the frames below their callers covers theirs.
[[gnu::noinline]] void multiply_generator(const Curve& curve, Bytes scalar, MutableBytes x,
                                          MutableBytes y, Arena arena) {
  const Group group{curve.parameters, arena};
  Limb* const product = arena.take(3);
  Arena rest = arena;
  Limb* const factor = take_number(scalar, rest);
  multiply_secret(group, Term::of_generator(curve, factor, rest), product, rest);
  store_affine(group, product, x, y, arena);
}

[[gnu::noinline]] void multiply_point(const CurveParameters& curve, Bytes scalar, Bytes point,
                                      MutableBytes x, Arena arena) {
  const Group group{curve, arena};
  Limb* const product = arena.take(3);
  Arena rest = arena;
  Limb* const factor = take_number(scalar, rest);
  const Term term = Term::of_point(curve, group, point, factor, rest);
  multiply_secret(group, term, product, rest);
  store_affine(group, product, x, {}, arena);
}

// Turns the digest and r into the factors of the generator and of the public key: both over s.
void divide_by(Bytes s, Bytes order, Limb* digest, Limb* r, Arena arena) {
  const Field scalars{order, arena};
  Limb* const inverse = arena.take();
  scalars.load(inverse, s);
  scalars.invert(inverse, arena);
  scalars.multiply(digest, digest, inverse);
  scalars.multiply(r, r, inverse);
}

// Whether the point's x is r modulo n. That leaves it r or r + n, and comparing each with X / Z^2
// needs no inversion. Nothing here is secret.
bool has_x_congruent_to(Bytes r, Bytes order, const Group& group, Limb* point, Arena arena) {
  const Field& field = group.field();
  const std::size_t count = field.count();
  Limb* const z_squared = group.z_of(point);
  if (field.is_zero(z_squared).declassify()) return false;
  field.square(z_squared, z_squared);
  field.enter(z_squared);  // Once more, for the candidates are not in Montgomery form.

  Limb* const candidate = take_number(r, arena);
  const Limb* const n = take_number(order, arena);
  Limb* const difference = arena.take();
  while (bignum::is_less(candidate, field.prime(), count).declassify()) {
    field.multiply(difference, candidate, z_squared);
    field.subtract(difference, difference, point);
    if (field.is_zero(difference).declassify()) return true;
    if (bignum::add(candidate, candidate, n, count) != 0) break;
  }
  return false;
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

void public_key(const Curve& curve, Bytes scalar, MutableBytes point, Limb* workspace) {
  const std::size_t size = curve.parameters.size();
  multiply_generator(curve, scalar, point.first(size), point.last(size), {workspace, size});
  uint256::wipe_callee_frames();
}

void agree(const CurveParameters& curve, Bytes scalar, Bytes point, MutableBytes x,
           Limb* workspace) {
  multiply_point(curve, scalar, point, x, {workspace, curve.size()});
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

  const Group group{parameters, arena};
  Limb* const sum = arena.take(3);
  Arena rest = arena;
  const Term of_generator = Term::of_generator(curve, generator_factor, rest);
  const Term of_point = Term::of_point(parameters, group, point, point_factor, rest);
  sum_public(group, of_generator, of_point, sum, rest);
  return has_x_congruent_to(r, parameters.n, group, sum, arena);
}

}  // namespace ferrule::kernel::weierstrass
