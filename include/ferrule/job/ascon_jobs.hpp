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

struct AsconState {
  EngineId engine = EngineId::none;  // Whose format `storage` has; none before the first job.
  alignas(4) std::uint8_t storage[60]{};
};

// A piece of a message, which is the last if it has a tag. No associated data follows input. Only
// the first job reads the nonce, and the engine that takes it gets all the rest.
struct AsconSealingStep {
  static constexpr JobKind kind = JobKind::ascon_aead128;
  Route route;
  const Key& key;
  AsconState& stream;
  const Sealing& piece;

  bool is_first() const { return stream.engine == EngineId::none; }
};

}  // namespace ferrule::job
