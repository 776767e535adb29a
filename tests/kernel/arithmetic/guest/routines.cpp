#include "routines.hpp"

#include "ferrule/job/curves.hpp"
#include "kernel/curve448/group.hpp"
#include "kernel/ed25519/group.hpp"
#include "kernel/edwards/eddsa.hpp"
#include "kernel/ml_dsa/field.hpp"
#include "kernel/ml_dsa/ntt.hpp"
#include "kernel/ml_kem/field.hpp"
#include "kernel/ml_kem/ntt.hpp"
#include "kernel/p256/sparse_field.hpp"
#include "kernel/poly1305/poly1305.hpp"
#include "kernel/weierstrass/group.hpp"

namespace ferrule::test::guest {
namespace {

using namespace kernel;
using bignum::Limb;

// Becomes whatever a routine takes: a pointer to limbs, or a reference to a struct of them.
struct Slot {
  operator Limb*() const { return limbs; }
  template <class Object>
  requires std::is_class_v<Object>
  operator Object&() const { return *reinterpret_cast<Object*>(limbs); }

  MutableBytes bytes(std::size_t size) const {
    return {reinterpret_cast<std::uint8_t*>(limbs), size};
  }
  std::int16_t* halves() const { return reinterpret_cast<std::int16_t*>(limbs); }

  Limb* limbs;
};

struct Call {
  Slot result, left, right;
  const Request& request;

  const uint256::Number& modulus_256() const {
    return *reinterpret_cast<const uint256::Number*>(request.modulus);
  }
};

template <auto Routine>
void unary(const Call& call) {
  Routine(call.result);
}
template <auto Routine>
void binary(const Call& call) {
  Routine(call.result, call.left, call.right);
}
template <auto Routine>
void square(const Call& call) {
  Routine(call.result, call.left);
}

using Number256 = uint256::Number;
template <void (*Routine)(Number256&, const Number256&, const Number256&, const uint256::Modulus&)>
void modulo_256(const Call& call) {
  Routine(call.result, call.left, call.right, uint256::Modulus{call.modulus_256()});
}

template <auto Routine>
void modulo(const Call& call) {
  Limb scratch[std::size(Request{}.modulus) + bignum::scratch_margin];
  const Limb* const value = call.request.modulus;
  const bignum::Modulus modulus{value, call.request.count, bignum::negated_inverse(*value),
                                scratch};
  Routine(call.result, call.left, call.right, &modulus);
}

// The request's count is the curve's place here.
weierstrass::Curve curve_of(const Call& call) {
  const weierstrass::Curve curves[] = {{P384::parameters, weierstrass::p384_arithmetic},
                                       {P521::parameters, weierstrass::p521_arithmetic},
                                       {BrainpoolP256r1::parameters},
                                       {BrainpoolP384r1::parameters},
                                       {BrainpoolP512r1::parameters},
                                       {Sm2Curve::parameters}};
  return curves[call.request.count];
}

template <class Use>
void with_group(const Call& call, const Use& use) {
  Limb workspace[400];
  const weierstrass::Curve curve = curve_of(call);
  weierstrass::Arena arena{workspace, curve.parameters.p.size()};
  const weierstrass::Group group{curve, arena};
  use(group, arena);
}

template <auto Add, bool IsAffine>
void add_jacobian(const Call& call) {
  with_group(call, [&](auto& group, auto) { (group.*Add)(call.result, call.right, IsAffine); });
}

template <class Group>
void add_edwards(const Call& call) {
  typename Group::Multiple multiple;
  Group::prepare(multiple, call.right);
  Group::add_multiple(call.result, multiple);
}

// The left slot holds r, and the right one k and then s. Each is twice an encoding's size.
template <class Group>
void respond(const Call& call) {
  constexpr std::size_t size = Group::encoded_size;
  const Bytes k_s = call.right.bytes(4 * size);
  edwards::Eddsa<Group>::respond(call.left.bytes(2 * size), k_s.first(2 * size), k_s.last(2 * size),
                                 call.result.bytes(size));
}

// The polynomials' product, which replaces the left one.
void multiply_by_ml_kem(const Call& call) {
  std::int16_t *const left = call.left.halves(), *const right = call.right.halves(), sum[256]{};
  ferrule_ml_kem_ntt(left);
  ferrule_ml_kem_ntt(right);
  for (int i = 0; i < 256; ++i) left[i] = std::int16_t(ml_kem::Field{}.canonical(left[i]));
  ferrule_ml_kem_multiply_add(sum, left, right);
  ferrule_ml_kem_inverse_ntt(sum);
  for (int i = 0; i < 256; ++i) left[i] = std::int16_t(ml_kem::Field{}.canonical(sum[i]));
}

void multiply_by_ml_dsa(const Call& call) {
  Limb *const left = call.left, *const right = call.right;
  const ml_dsa::Field field;
  ferrule_ml_dsa_ntt(left);
  ferrule_ml_dsa_ntt(right);
  for (int i = 0; i < 256; ++i) {
    left[i] = field.times(left[i], ml_dsa::canonical(field.shrink(right[i]) - ml_dsa::q));
  }
  ferrule_ml_dsa_inverse_ntt(left);
}

struct Routine {
  std::string_view name;
  void (*run)(const Call&);
};

using edwards::Group25519;
using edwards::Group448;
using p256::SparseField;
using weierstrass::Group;
using namespace special_primes;

constexpr Routine routines[] = {
    {"uint256 add", modulo_256<uint256::add>},
    {"uint256 subtract", modulo_256<uint256::subtract>},
    {"uint256 multiply", modulo_256<uint256::montgomery_multiply>},
    {"uint256 divide", modulo_256<uint256::divide>},
    {"p256 multiply", binary<p256::ferrule_p256_multiply>},
    {"p256 square", square<p256::ferrule_p256_square>},
    {"p256 double", unary<p256::ferrule_p256_double>},
    {"p256 add points",
     [](const Call& call) {
       p256::Element growth;
       p256::ferrule_p256_add(call.result, call.right, growth);
     }},
    {"sparse add", binary<SparseField::add>},
    {"sparse subtract", binary<SparseField::subtract>},
    {"sparse multiply", binary<SparseField::multiply>},
    {"sparse three halves", unary<SparseField::times_three_halves>},
    {"25519 add", binary<x25519::add>},
    {"25519 subtract", binary<x25519::subtract>},
    {"25519 multiply", binary<x25519::ferrule_25519_multiply>},
    {"25519 square", square<x25519::ferrule_25519_square>},
    {"25519 reduce", unary<Group25519::reduce>},
    {"25519 invert", unary<Group25519::invert>},
    {"25519 ladder",
     [](const Call& call) {
       x25519::ferrule_25519_ladder(call.result, call.request.count << 31, call.right, 1);
     }},
    {"25519 double", unary<Group25519::double_point>},
    {"25519 add points", add_edwards<Group25519>},
    {"25519 respond", respond<Group25519>},
    {"448 add", binary<ferrule_p448_add>},
    {"448 subtract", binary<ferrule_p448_subtract>},
    {"448 multiply", binary<ferrule_p448_multiply>},
    {"448 scale",
     [](const Call& call) {
       ferrule_p448_scale(call.result, call.left, std::uint16_t(call.request.count));
     }},
    {"448 reduce", unary<Group448::reduce>},
    {"448 invert", unary<Group448::invert>},
    {"448 double", unary<Group448::double_point>},
    {"448 add points", add_edwards<Group448>},
    {"448 respond", respond<Group448>},
    {"p384 add", modulo<ferrule_p384_add>},
    {"p384 subtract", modulo<ferrule_p384_subtract>},
    {"p384 multiply", modulo<ferrule_p384_multiply>},
    {"p521 add", modulo<ferrule_p521_add>},
    {"p521 subtract", modulo<ferrule_p521_subtract>},
    {"p521 multiply", modulo<ferrule_p521_multiply>},
    {"bignum add", modulo<bignum::ferrule_modular_add>},
    {"bignum subtract", modulo<bignum::ferrule_modular_subtract>},
    {"bignum multiply", modulo<bignum::ferrule_montgomery_multiply>},
    {"curve invert",
     [](const Call& call) {
       Steps steps;
       with_group(
           call, [&](auto& group, auto arena) { group.field().invert(call.result, arena, steps); });
     }},
    {"curve double",
     [](const Call& call) {
       with_group(call, [&](auto& group, auto) { group.double_point(call.result); });
     }},
    {"curve add secret", add_jacobian<&Group::add_secret, false>},
    {"curve add public", add_jacobian<&Group::add_public, false>},
    {"curve add secret affine", add_jacobian<&Group::add_secret, true>},
    {"curve add public affine", add_jacobian<&Group::add_public, true>},
    {"poly1305 block",
     [](const Call& call) {
       ferrule_poly1305_blocks(call.result, call.right.bytes(16).data(), 1);
     }},
    {"ml-kem product", multiply_by_ml_kem},
    {"ml-dsa product", multiply_by_ml_dsa},
};

}  // namespace

std::uint32_t run_routine(Request* request) {
  const std::string_view name = request->routine;
  for (const Routine& routine : routines) {
    if (routine.name != name) continue;
    auto& slots = request->slots;
    routine.run(
        {{slots[request->result]}, {slots[request->left]}, {slots[request->right]}, *request});
    return 1;
  }
  return 0;
}

}  // namespace ferrule::test::guest
