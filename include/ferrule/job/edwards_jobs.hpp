// Jobs of EdDSA (RFC 8032) and X448 (RFC 7748). Any of them may answer `pending`. No output
// overlaps an input.
#pragma once

#include "ferrule/job/hash_jobs.hpp"
#include "ferrule/job/room.hpp"

namespace ferrule {

struct Ed25519 {
  static constexpr const char* name = "Ed25519";
  static constexpr std::size_t private_key_size = 32;
  static constexpr std::size_t public_key_size = 32;
  static constexpr std::size_t signature_size = 64;
  static constexpr std::size_t max_context_size = 0;
};

struct Ed448 {
  static constexpr const char* name = "Ed448";
  static constexpr std::size_t private_key_size = 57;
  static constexpr std::size_t public_key_size = 57;
  static constexpr std::size_t signature_size = 114;
  static constexpr std::size_t max_context_size = 255;
};

namespace job {

// Keys and signatures are encoded as in RFC 8032, and have the curve's sizes.

// Rooms. Signing keeps two digests, and a running hash or a sum of points.
template <class Curve>
inline constexpr std::size_t eddsa_sum_size = Curve::public_key_size == 32 ? 168 : 328;
template <class Curve>
using EddsaSigningRoom =
    RoomOf<(2 * Curve::signature_size + 7) / 8 * 8 +
           (eddsa_sum_size<Curve> > sizeof(HashState) ? eddsa_sum_size<Curve> : sizeof(HashState))>;
// Verifying keeps a sum, a table and a scalar, after `Digests` digests.
template <class Curve, std::size_t Digests>
using EddsaVerifyingRoom =
    RoomOf<(Digests * Curve::signature_size + 7) / 8 * 8 + eddsa_sum_size<Curve> + 1024 +
           (Curve::public_key_size + 15) / 16 * 16 + 3 * sizeof(std::size_t)>;

template <class Curve>
struct CheckEddsaKey {
  static constexpr JobKind kind = JobKind::eddsa;
  Route route;
  Bytes public_key;
  // Ok, public_key_invalid (not canonical), point_not_on_curve or point_of_small_order.
  Status verdict = Status::public_key_invalid;
  Progress progress{};
};

template <class Curve>
struct DeriveEddsaKey {
  static constexpr JobKind kind = JobKind::eddsa;
  Route route;
  const Key& key;
  MutableBytes public_key;
  Progress progress{};
};

template <class Curve>
struct EddsaSign {
  static constexpr JobKind kind = JobKind::eddsa;
  Route route;
  const Key& key;
  Bytes public_key;  // What DeriveEddsaKey gave for this key.
  Bytes context;
  Bytes message;
  MutableBytes signature;
  bool prehashed = false;  // Ed25519ph or Ed448ph: `message` is the hash. A device may decline.
  EddsaSigningRoom<Curve> room{};
  Progress progress{};
};

// The key has been checked, and S is below the order. A wrong signature is an answer, not a fault:
// the engine leaves `valid` false and is `done`.
template <class Curve>
struct EddsaVerify {
  static constexpr JobKind kind = JobKind::eddsa;
  Route route;
  Bytes public_key;
  Bytes context;
  Bytes message;
  Bytes signature;
  bool prehashed = false;  // As for EddsaSign.
  bool valid = false;
  EddsaVerifyingRoom<Curve, 1> room{};
  Progress progress{};
};

// The same for a message that has been hashed: whether [S]B - [k]A is encoded as R.
template <class Curve>
struct EddsaVerifyHashed {
  static constexpr JobKind kind = JobKind::eddsa;
  Route route;
  Bytes public_key;
  Bytes challenge;  // k, not reduced. It is as long as a signature.
  Bytes signature;
  bool valid = false;
  EddsaVerifyingRoom<Curve, 0> room{};
  Progress progress{};
};

// RFC 7748, section 5. The engine clamps the key.
struct DeriveX448 {
  static constexpr JobKind kind = JobKind::x448;
  Route route;
  const Key& key;
  MutableFixedBytes<56> public_key;
  Progress progress{};
};
struct X448 {
  static constexpr JobKind kind = JobKind::x448;
  Route route;
  const Key& key;
  Bytes peer;  // 56 bytes.
  MutableFixedBytes<56> secret;
  Progress progress{};
};

}  // namespace job
}  // namespace ferrule
