// Jobs of Ascon-AEAD128 (SP 800-232): a 16-byte key and nonce, and a tag of 4 to 16 bytes.
#pragma once

#include "ferrule/job/cipher_jobs.hpp"

namespace ferrule::job {

// `Message` is Sealing or Opening.
template <class Message>
struct AsconAead128 {
  static constexpr JobKind kind = JobKind::ascon_aead128;
  Route route;
  const Key& key;
  Message& message;
};

}  // namespace ferrule::job
