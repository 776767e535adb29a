// Jobs of the stream ciphers, the MACs, and the AEADs when they seal in pieces.
#pragma once

#include "ferrule/base/secret.hpp"
#include "ferrule/job/cipher_jobs.hpp"

namespace ferrule::job {

// What lasts from one step of a message to the next. The engine that takes the first step gets all
// the rest. It cannot be copied, since a copy would repeat a key stream or a one-time key.
template <std::size_t Size>
struct StreamState {
  constexpr StreamState() = default;
  StreamState(const StreamState&) = delete;
  StreamState& operator=(const StreamState&) = delete;
  ~StreamState() { clear(); }

  bool is_fresh() const { return engine == EngineId::none; }
  void clear() {
    wipe(storage);
    engine = EngineId::none;
  }

  alignas(8) std::uint8_t storage[Size]{};
  EngineId engine = EngineId::none;  // Whose format `storage` has.
};

// RFC 8439, 2.4. One or more bytes; the counter does not wrap.
struct ChaCha20 {
  static constexpr JobKind kind = JobKind::chacha20;
  Route route;
  const Key& key;
  FixedBytes<12> nonce;
  std::uint32_t counter;
  Bytes input;
  MutableBytes output;
};

// Only the first step has the key.
struct Arc4Step {
  static constexpr JobKind kind = JobKind::arc4;
  using State = StreamState<258>;
  Route route;
  const Key& key;
  State& stream;
  Bytes input;
  MutableBytes output;
};

// The last step has room for a whole tag in `output`, and may also be the first.
template <class Cipher>
struct CmacStep {
  static constexpr JobKind kind = Cipher::cmac;
  using State = StreamState<3 * Cipher::block_size + 4 * sizeof(void*)>;
  Route route;
  const CipherKey& key;
  State& stream;
  Bytes input;
  MutableBytes output;
};

// Likewise, but only the first step has the key.
struct Poly1305Step {
  static constexpr JobKind kind = JobKind::poly1305;
  using State = StreamState<72 + sizeof(void*)>;
  Route route;
  const Key& key;
  State& stream;
  Bytes input;
  MutableBytes output;
};

struct MessageSizes {
  std::uint64_t associated_data, text;
  std::size_t tag;
};

constexpr std::size_t sealing_state_size(JobKind kind) {
  if (kind == JobKind::ascon_aead128) return 60;
  return (kind == JobKind::chacha20_poly1305 ? 208 : 112) + 6 * sizeof(void*);
}

// A piece of the message that the job `Whole` would seal at once. The first step has only the
// nonce, and the last only the tag. No associated data follows input.
template <class Whole>
struct SealingStep {
  static constexpr JobKind kind = Whole::kind;
  using State = StreamState<sealing_state_size(kind)>;
  Route route;
  decltype(Whole::key) key;
  State& stream;
  const Sealing& piece;
  const MessageSizes& declared;  // For the first step of CCM.
};

}  // namespace ferrule::job
