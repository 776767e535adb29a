// For the one file that instantiates Eddsa with each group.
#pragma once

#include "kernel/edwards/eddsa.hpp"
#include "kernel/edwards/encoding.hpp"
#include "kernel/edwards/multiplication.hpp"
#include "kernel/wipe_stack.hpp"

namespace ferrule::kernel::edwards {

// Not inlined, so that its frame is gone before the points' are made.
template <class Group>
[[gnu::noinline]] typename Group::Element reduced_scalar(Bytes bytes) {
  typename Group::Element scalar;
  Residues{Group::order}.reduce(scalar, bytes);
  return scalar;
}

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
void Eddsa<Group>::multiply_base(Bytes scalar, MutableBytes point) {
  run_and_wipe_stack<Group::secret_stack>([&] {
    const Group group;
    const BaseTerm<Group> term{reduced_scalar<Group>(scalar)};
    Sum sum{group};
    for (std::size_t column = Group::comb_spacing; column-- != 0;) {
      term.add_secret(group, sum, column);
      if (column != 0) sum.double_it();
    }
    encode(group, point, sum.facing_secretly(0));
  });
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
bool Eddsa<Group>::verify(Bytes public_key, Bytes k, Bytes signature) {
  const Group group;
  Sum sum{group};
  {
    Point<typename Group::Element> key;
    if (decode(group, key, public_key) != Status::ok) return false;
    const auto challenge = reduced_scalar<Group>(k);
    const BaseTerm<Group> base_term{reduced_scalar<Group>(signature.last(Group::encoded_size))};
    PointTerm key_term{group, key, challenge};
    for (std::size_t place = Group::order_bits + 1; place-- != 0;) {
      key_term.subtract(group, sum, place);
      if (place < Group::comb_spacing) base_term.add_public(group, sum, place);
      if (place != 0) sum.double_it();
    }
  }
  std::array<std::uint8_t, Group::encoded_size> commitment;
  encode(group, commitment, sum.facing(0));
  return same_bytes(commitment, signature.first(commitment.size()));
}

}  // namespace ferrule::kernel::edwards
