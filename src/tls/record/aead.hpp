// A suite's AEAD behind function pointers, so that the record layer links only the listed ones.
#pragma once

#include "ferrule/crypto/block_key.hpp"
#include "ferrule/tls/algorithms.hpp"

namespace ferrule::tls::detail {

// Room for any AEAD's key object. Keys own nothing but their bytes, so wiping one destroys it.
struct AeadKey {
  alignas(AesKey) std::uint8_t storage[sizeof(AesKey)];
};

struct Aead {
  static constexpr std::size_t nonce_size = 12;
  static constexpr std::size_t max_key_size = 32;

  std::uint8_t key_size;
  std::uint8_t tag_size;
  std::uint32_t records_per_key;  // RFC 8446, 5.5.

  Status (*set_key)(AeadKey& key, Bytes secret, Route route);
  // In place.
  Status (*seal)(const AeadKey& key, Bytes nonce, Bytes header, MutableBytes text,
                 MutableBytes tag);
  Status (*open)(const AeadKey& key, Bytes nonce, Bytes header, MutableBytes text, Bytes tag);
};

}  // namespace ferrule::tls::detail
