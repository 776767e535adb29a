// For the one file that instantiates Eddsa with each group.
#pragma once

#include "kernel/edwards/eddsa.hpp"
#include "kernel/edwards/encoding.hpp"
#include "kernel/edwards/multiplication.hpp"
#include "kernel/uint256/wiped.hpp"
#include "kernel/wipe_stack.hpp"

namespace ferrule::kernel::edwards {

// Not inlined, so that its frame is gone before the points' are made.
template <class Group>
[[gnu::noinline]] typename Group::Element reduced_scalar(Bytes bytes) {
  typename Group::Element scalar;
  Residues{Group::order}.reduce(scalar, bytes);
  return scalar;
}

// For steps: the products of a doubling, or of an addition, and of a column of the combs.
inline constexpr std::size_t law_products = 8;
template <class Group>
constexpr std::size_t column_cycles =
    (Group::combs.size() + 1) * law_products* Group::product_cycles;

template <class Group>
Status Eddsa<Group>::check(Bytes point) {
  const Group group;
  Point<typename Group::Element> multiple;
  FERRULE_TRY(decode(group, multiple, point));
  // Both cofactors divide 8, so x is now zero only for the neutral point.
  for (int doubling = 0; doubling < 3; ++doubling) group.double_point(multiple);
  return vanishes(group, multiple.e) ? Status::point_of_small_order : Status::ok;
}

template <class Group>
void Eddsa<Group>::multiply_base(Bytes scalar, MutableBytes point, BaseProduct<Group>& kept,
                                 Steps& steps) {
  run_and_wipe_stack<Group::secret_stack>([&] {
    const Group group;
    if (steps.due(law_products * Group::product_cycles)) {
      kept.base_term.set(reduced_scalar<Group>(scalar));
      kept.sum.reset();
    }
    steps.repeat(Group::comb_spacing, column_cycles<Group>, [&](std::size_t step) {
      if (step != 0) kept.sum.double_it(group);
      kept.base_term.add_secret(group, kept.sum, Group::comb_spacing - 1 - step);
    });
    if (steps.due(Group::inversion_cycles))
      encode(group, point, kept.sum.facing_secretly(group, 0));
  });
}

template <class Group>
void Eddsa<Group>::multiply_base(Bytes scalar, MutableBytes point) {
  uint256::Wiped<BaseProduct<Group>> kept;
  Steps steps;
  multiply_base(scalar, point, kept, steps);
}

template <class Group>
void Eddsa<Group>::respond(Bytes r, Bytes k, Bytes s, MutableBytes response) {
  run_and_wipe_stack<Group::secret_stack>([&] {
    const Residues scalars{Group::order};
    typename Group::Element product, term;
    scalars.reduce(product, k);
    scalars.enter(product);
    scalars.reduce(term, s);
    scalars.multiply(product, product, term);
    scalars.reduce(term, r);
    scalars.add(product, product, term);
    store(response, product);
  });
}

template <class Group>
bool Eddsa<Group>::verify(Bytes public_key, Bytes k, Bytes signature, Combination<Group>& kept,
                          Steps& steps) {
  const Group group;
  if (steps.due(Group::root_cycles + 14 * law_products * Group::product_cycles)) {
    Point<typename Group::Element> key;
    if (decode(group, key, public_key) != Status::ok) return false;
    kept.base_term.set(reduced_scalar<Group>(signature.last(Group::encoded_size)));
    kept.key_term.set(group, key, reduced_scalar<Group>(k));
    kept.sum.reset();
  }

  const auto sum_places = [&](std::size_t top, std::size_t count, std::size_t cycles) {
    steps.repeat(count, cycles, [&](std::size_t step) {
      const std::size_t place = top - step;
      kept.key_term.subtract(group, kept.sum, place);
      if (place < Group::comb_spacing) kept.base_term.add_public(group, kept.sum, place);
      if (place != 0) kept.sum.double_it(group);
    });
  };
  sum_places(Group::order_bits, Group::order_bits + 1 - Group::comb_spacing,
             law_products * Group::product_cycles);
  sum_places(Group::comb_spacing - 1, Group::comb_spacing, column_cycles<Group>);

  if (!steps.due(Group::inversion_cycles)) return false;
  std::array<std::uint8_t, Group::encoded_size> commitment;
  encode(group, commitment, kept.sum.facing(group, 0));
  return same_bytes(commitment, signature.first(commitment.size()));
}

template <class Group>
bool Eddsa<Group>::verify(Bytes public_key, Bytes k, Bytes signature) {
  Combination<Group> kept;
  Steps steps;
  return verify(public_key, k, signature, kept, steps);
}

}  // namespace ferrule::kernel::edwards
