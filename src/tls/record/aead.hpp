// A suite's AEAD behind function pointers, so that the record layer links only the listed ones.
#pragma once

#include "ferrule/crypto/block_key.hpp"
#include "ferrule/crypto/task.hpp"
#include "ferrule/tls/algorithms.hpp"

namespace ferrule::tls::detail {

// Room for any AEAD's key object. Keys own nothing but their bytes, so wiping one destroys it.
struct AeadKey {
  alignas(AesKey) std::uint8_t storage[sizeof(AesKey)];
};

// A record, in place.
struct AeadMessage {
  Bytes nonce;
  Bytes associated_data;
  MutableBytes text;
  MutableBytes tag;
};

struct Aead {
  static constexpr std::size_t nonce_size = 12, max_key_size = 32, sample_size = 16;
  static constexpr std::size_t opening_workspace_size = 144 + 16 * sizeof(void*);

  std::uint8_t key_size;
  std::uint8_t tag_size;
  std::uint8_t explicit_nonce_size;  // The end of the nonce that version 1.2 sends in each record.
  std::uint16_t cycles_per_byte;     // For the work budget.
  std::uint32_t records_per_key;     // When to change it. It is safe for a quarter as many again.
  std::uint32_t forgeries_per_key;

  Status (*set_key)(AeadKey& key, Bytes secret, Route route);
  Status (*seal)(const AeadKey& key, const AeadMessage& message);
  Status (*open)(const AeadKey& key, const AeadMessage& message);
  Status (*start_opening)(Task& task, const AeadKey& key, const AeadMessage& message);
  // Encrypts or decrypts a record number of DTLS 1.3 in place (RFC 9147, 4.2.3).
  Status (*mask)(Bytes secret, Route route, Bytes sample, MutableBytes number);

  constexpr bool has_short_tag() const { return tag_size < 16; }
};

extern const Aead aes128_gcm, aes256_gcm, aes128_ccm, aes256_ccm, aes128_ccm8, aes256_ccm8,
    chacha20_poly1305;

}  // namespace ferrule::tls::detail
