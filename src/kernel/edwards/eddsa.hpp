// The arithmetic of EdDSA (RFC 8032), without its hashing. Points are encoded. Scalars are
// little-endian, of at most a signature's size, and need not be reduced.
#pragma once

#include "ferrule/base/bytes.hpp"
#include "ferrule/base/status.hpp"
#include "kernel/steps.hpp"

namespace ferrule::kernel::edwards {

template <class Group>
struct BaseProduct;
template <class Group>
struct Combination;

template <class Group>
struct Eddsa {
  // Ok, public_key_invalid, point_not_on_curve or point_of_small_order.
  static Status check(Bytes point);

  // These two take constant time, and wipe their stack.
  static void multiply_base(Bytes scalar, MutableBytes point);
  // S = r + k s, modulo the order.
  static void respond(Bytes r, Bytes k, Bytes s, MutableBytes response);

  // Whether [S]B - [k]A is encoded as R. S is below the order.
  static bool verify(Bytes public_key, Bytes k, Bytes signature);

  // The same in steps. The caller wipes what is kept.
  static void multiply_base(Bytes scalar, MutableBytes point, BaseProduct<Group>& kept,
                            Steps& steps);
  static bool verify(Bytes public_key, Bytes k, Bytes signature, Combination<Group>& kept,
                     Steps& steps);
};

class Group25519;
class Group448;
using Eddsa25519 = Eddsa<Group25519>;
using Eddsa448 = Eddsa<Group448>;

}  // namespace ferrule::kernel::edwards
