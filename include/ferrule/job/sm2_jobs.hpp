// The curve arithmetic of the SM2 schemes (GB/T 32918-2016); their hashing is in hash jobs.
// Numbers, points and signatures are as in public_key_jobs.hpp, and every point has been checked.
#pragma once

#include "ferrule/job/public_key_jobs.hpp"

namespace ferrule::job {

// Part 2, 6.1, from step A4. The key is below n - 1. A nonce that the standard would reject comes
// once in 2^254 times, so that counts as a fault.
struct Sm2Sign : EcdsaSignFields {
  static constexpr JobKind kind = JobKind::sm2;
  Progress progress{};
};

// Part 2, 7.1, from step B5.
struct Sm2Verify : EcdsaVerifyFields {
  static constexpr JobKind kind = JobKind::sm2;
  Progress progress{};
};

// Part 3, 6.1, steps A4 to A7. `valid` stays false if the shared point would be infinity.
struct Sm2Agree {
  static constexpr JobKind kind = JobKind::sm2;
  Route route;
  const Key& key;
  Bytes ephemeral_key;
  Bytes ephemeral_point;
  Bytes peer;
  Bytes peer_ephemeral_point;
  MutableBytes shared_point;
  bool valid = false;
  Progress progress{};
};

// Part 4, 6.1, steps A2 to A4: the nonce times the generator, and times the recipient's key.
struct Sm2Encrypt {
  static constexpr JobKind kind = JobKind::sm2;
  Route route;
  Bytes nonce;
  Bytes recipient;
  MutableBytes c1;
  MutableBytes shared_point;
  Progress progress{};
};

// Part 4, 7.1, step B3: the key times C1.
struct Sm2Decrypt {
  static constexpr JobKind kind = JobKind::sm2;
  Route route;
  const Key& key;
  Bytes c1;
  MutableBytes shared_point;
  Progress progress{};
};

}  // namespace ferrule::job
