// The table of the block ciphers that the settings enable, and keys that outlast their slots.
#pragma once

#include "ferrule/crypto/block_key.hpp"
#include "ferrule/job/block_ciphers.hpp"
#include "psa/key.hpp"

namespace ferrule::psa {

// Calls `use` with the cipher, if its block has 16 bytes.
template <class Use>
psa_status_t with_wide_cipher([[maybe_unused]] psa_key_type_t type, [[maybe_unused]] Use use) {
  if constexpr (FERRULE_PSA_WANTS(KEY_TYPE_AES)) {
    if (type == PSA_KEY_TYPE_AES) return use(Aes{});
  }
  if constexpr (FERRULE_PSA_WANTS(KEY_TYPE_SM4)) {
    if (type == PSA_KEY_TYPE_SM4) return use(Sm4{});
  }
  return PSA_ERROR_NOT_SUPPORTED;
}

template <class Use>
psa_status_t with_block_cipher(const Key& key, Use use) {
  if constexpr (FERRULE_PSA_WANTS(KEY_TYPE_DES)) {
    if (key.type() == PSA_KEY_TYPE_DES)
      return key.bits() == 64 ? use(legacy::Des{}) : use(legacy::TripleDes{});
  }
  return with_wide_cipher(key.type(), use);
}

inline bool is_block_cipher(psa_key_type_t type) {
  return FERRULE_PSA_KEY_CATEGORY(type) == 2 && PSA_BLOCK_CIPHER_BLOCK_LENGTH(type) > 1;
}

// An operation's own key. An error is kept in the key, and shows when that is used.
template <class Object>
class OwnKey {
 public:
  explicit OwnKey(job::Key key) {
    if constexpr (may_have_devices) {
      const MutableBytes copy{blob_, key.device.blob.size()};
      copy_bytes(key.device.blob, copy);
      key.device.blob = copy;
    }
    static_cast<void>(load(object_, key));
  }

  const Object& operator*() const { return object_; }

 private:
  Object object_;
  alignas(4) std::uint8_t blob_[may_have_devices ? max_blob_size : 1];
};

}  // namespace ferrule::psa
