#include "tls/record/aead.hpp"

#include <new>

#include "base/memory.hpp"
#include "ferrule/crypto/block_modes.hpp"
#include "ferrule/crypto/ccm.hpp"
#include "ferrule/crypto/chacha20.hpp"
#include "ferrule/crypto/gcm.hpp"
#include "ferrule/crypto/opening.hpp"

namespace ferrule::tls::detail {
namespace {

template <class Key>
Status set_aead_key(AeadKey& key, Bytes secret, Route route) {
  return (new (key.storage) Key{secret, route})->status();
}

template <class Key, auto Seal, auto Open, class Opening>
struct AeadOf {
  static_assert(sizeof(Key) <= sizeof(AeadKey));
  static_assert(alignof(Key) <= alignof(AeadKey));
  static_assert(Task::workspace_for<Opening> <= Aead::opening_workspace_size);

  static const Key& held(const AeadKey& key) {
    return *std::launder(reinterpret_cast<const Key*>(key.storage));
  }
  static Status seal(const AeadKey& key, const AeadMessage& in) {
    return Seal(held(key), in.nonce, in.associated_data, in.text, in.text, in.tag);
  }
  static Status open(const AeadKey& key, const AeadMessage& in) {
    return Open(held(key), in.nonce, in.associated_data, in.text, in.tag, in.text);
  }
  static Status start_opening(Task& task, const AeadKey& key, const AeadMessage& in) {
    return task.start<Opening>(held(key), in.nonce, in.associated_data, in.text, Bytes{in.tag});
  }

  static constexpr Aead with(Aead figures) {
    figures.set_key = &set_aead_key<Key>;
    figures.seal = &seal;
    figures.open = &open;
    figures.start_opening = &start_opening;
    return figures;
  }
};

Status mask_with_aes(Bytes secret, Route route, Bytes sample, MutableBytes number) {
  std::array<std::uint8_t, Aead::sample_size> mask{};
  FERRULE_TRY(ecb_encrypt(AesKey{secret, route}, sample, mask));
  xor_bytes(number, mask, number);
  return Status::ok;
}

Status mask_with_chacha20(Bytes secret, Route route, Bytes sample, MutableBytes number) {
  const ChaCha20Key key{secret, route};
  return chacha20_crypt(key, sample.subspan(4), load_le32(sample.data()), number, number);
}

constexpr std::uint32_t two_to(unsigned power) { return std::uint32_t{1} << power; }

constexpr Aead figures(std::uint8_t key_size, std::uint8_t tag_size, std::uint8_t explicit_size,
                       std::uint16_t cycles, std::uint32_t records, std::uint32_t forgeries,
                       decltype(Aead::mask) mask) {
  return {key_size, tag_size, explicit_size, cycles, records, forgeries, {}, {}, {}, {}, mask};
}

// The limits are within those of RFC 8446, 5.5, and RFC 9147, 4.5.3.
constexpr Aead gcm(std::uint8_t key_size, std::uint16_t cycles) {
  return AeadOf<AesKey, &gcm_seal<Aes>, &gcm_open<Aes>, GcmOpening<Aes>>::with(
      figures(key_size, 16, 8, cycles, two_to(24), two_to(28), &mask_with_aes));
}

constexpr Aead ccm(std::uint8_t key_size, std::uint8_t tag_size, std::uint16_t cycles) {
  return AeadOf<AesKey, &ccm_seal<Aes>, &ccm_open<Aes>, CcmOpening<Aes>>::with(
      figures(key_size, tag_size, 8, cycles, two_to(22), two_to(23), &mask_with_aes));
}

}  // namespace

constinit const Aead aes128_gcm = gcm(16, 110), aes256_gcm = gcm(32, 140);
constinit const Aead aes128_ccm = ccm(16, 16, 230), aes256_ccm = ccm(32, 16, 310);
constinit const Aead aes128_ccm8 = ccm(16, 8, 230), aes256_ccm8 = ccm(32, 8, 310);
constinit const Aead chacha20_poly1305 =
    AeadOf<ChaCha20Key, &chacha20_poly1305_seal, &chacha20_poly1305_open,
           ChaCha20Poly1305Opening>::with(figures(32, 16, 0, 24, two_to(31), two_to(28),
                                                  &mask_with_chacha20));

}  // namespace ferrule::tls::detail
