#include "tls/record/aead.hpp"

#include <new>

#include "base/constant_time.hpp"
#include "base/memory.hpp"
#include "ferrule/crypto/block_modes.hpp"
#include "ferrule/crypto/ccm.hpp"
#include "ferrule/crypto/chacha20.hpp"
#include "ferrule/crypto/gcm.hpp"
#include "ferrule/crypto/opening.hpp"
#include "ferrule/tls/connection.hpp"

namespace ferrule::tls::detail {
namespace {

template <class OwnKey, auto Seal, auto Open, class OwnOpening>
struct CallsOf {
  using Opening = OwnOpening;
  static_assert(sizeof(OwnKey) <= sizeof(AeadKey));
  static_assert(alignof(OwnKey) <= alignof(AeadKey));
  static_assert(Task::workspace_for<Opening> <= opening_workspace_size);

  static const OwnKey& held(const AeadKey& key) {
    return *std::launder(reinterpret_cast<const OwnKey*>(key.storage));
  }
  static constexpr auto seal = Seal;
  static constexpr auto open = Open;
};

template <AeadMode>
struct Calls;
template <>
struct Calls<AeadMode::gcm> : CallsOf<AesKey, &gcm_seal<Aes>, &gcm_open<Aes>, GcmOpening<Aes>> {};
template <>
struct Calls<AeadMode::ccm> : CallsOf<AesKey, &ccm_seal<Aes>, &ccm_open<Aes>, CcmOpening<Aes>> {};
template <>
struct Calls<AeadMode::chacha20_poly1305>
    : CallsOf<ChaCha20Key, &chacha20_poly1305_seal, &chacha20_poly1305_open,
              ChaCha20Poly1305Opening> {};

}  // namespace

template <AeadMode Mode>
Status AeadCode<Mode>::seal(const AeadKey& key, const AeadMessage& message) {
  return Calls<Mode>::seal(Calls<Mode>::held(key), message.nonce, message.associated_data,
                           message.text, message.text, message.tag);
}

template <AeadMode Mode>
Status AeadCode<Mode>::open(const AeadKey& key, const AeadMessage& message) {
  return Calls<Mode>::open(Calls<Mode>::held(key), message.nonce, message.associated_data,
                           message.text, message.tag, message.text);
}

template <AeadMode Mode>
Status AeadCode<Mode>::open_in_steps(const AeadKey& key, const AeadMessage& message, Task& task,
                                     WorkBudget& budget) {
  if (!task.is_running()) {
    FERRULE_TRY(task.start<typename Calls<Mode>::Opening>(
        Calls<Mode>::held(key), Bytes{message.nonce}, message.associated_data, message.text,
        Bytes{message.tag}));
  }
  return task.poll(budget);
}

template struct AeadCode<AeadMode::gcm>;
template struct AeadCode<AeadMode::ccm>;
template struct AeadCode<AeadMode::chacha20_poly1305>;

Status set_aes_key(AeadKey& key, const Bytes& secret, Route route) {
  return (new (key.storage) AesKey{secret, route})->status();
}

Status set_chacha20_key(AeadKey& key, const Bytes& secret, Route route) {
  return (new (key.storage) ChaCha20Key{secret, route})->status();
}

Status mask_with_aes(Bytes secret, Route route, Bytes sample, MutableBytes number) {
  std::array<std::uint8_t, Aead::sample_size> mask{};
  FERRULE_TRY(ecb_encrypt(AesKey{secret, route}, sample, mask));
  xor_bytes(number, mask, number);
  return Status::ok;
}

Status mask_with_chacha20(Bytes secret, Route route, Bytes sample, MutableBytes number) {
  ct::declassify(sample);  // It is ciphertext, and gives the block counter.
  const ChaCha20Key key{secret, route};
  return chacha20_crypt(key, sample.subspan(4), load_le32(sample.data()), number, number);
}

}  // namespace ferrule::tls::detail
