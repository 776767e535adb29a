#include <new>

#include "ferrule/crypto/chacha20_poly1305.hpp"
#include "ferrule/crypto/gcm.hpp"
#include "tls/record/aead.hpp"

namespace ferrule::tls {
namespace {

using detail::Aead;
using detail::AeadKey;

template <class Key, auto Seal, auto Open>
struct AeadOf {
  static_assert(sizeof(Key) <= sizeof(AeadKey) && alignof(Key) <= alignof(AeadKey));

  static const Key& held(const AeadKey& key) {
    return *std::launder(reinterpret_cast<const Key*>(key.storage));
  }
  static Status set_key(AeadKey& key, Bytes secret, Route route) {
    return (new (key.storage) Key{secret, route})->status();
  }
  static Status seal(const AeadKey& key, Bytes nonce, Bytes header, MutableBytes text,
                     MutableBytes tag) {
    return Seal(held(key), nonce, header, text, text, tag);
  }
  static Status open(const AeadKey& key, Bytes nonce, Bytes header, MutableBytes text, Bytes tag) {
    return Open(held(key), nonce, header, text, tag, text);
  }

  static constexpr Aead with(std::uint8_t key_size, std::uint32_t records_per_key) {
    return {key_size, 16, records_per_key, &set_key, &seal, &open};
  }
};

using AesGcm = AeadOf<AesKey, &gcm_seal<Aes>, &gcm_open<Aes>>;
using ChaChaPoly = AeadOf<ChaCha20Key, &chacha20_poly1305_seal, &chacha20_poly1305_open>;

// GCM's limit is 2^24.5 full records. ChaCha20-Poly1305 has none within reach.
constexpr Aead aes128_gcm = AesGcm::with(16, std::uint32_t{1} << 24);
constexpr Aead aes256_gcm = AesGcm::with(32, std::uint32_t{1} << 24);
constexpr Aead chacha20_poly1305 = ChaChaPoly::with(32, std::uint32_t{1} << 31);

}  // namespace

constinit const CipherSuite tls13_aes128_gcm_sha256{0x1301, "TLS_AES_128_GCM_SHA256", &sha256,
                                                    &aes128_gcm};
constinit const CipherSuite tls13_aes256_gcm_sha384{0x1302, "TLS_AES_256_GCM_SHA384", &sha384,
                                                    &aes256_gcm};
constinit const CipherSuite tls13_chacha20_poly1305_sha256{0x1303, "TLS_CHACHA20_POLY1305_SHA256",
                                                           &sha256, &chacha20_poly1305};

}  // namespace ferrule::tls
