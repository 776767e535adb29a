// The unauthenticated ciphers behind one interface, which takes whole blocks.
#pragma once

#include <optional>

#include "ferrule/crypto/arc4.hpp"
#include "ferrule/crypto/block_modes.hpp"
#include "ferrule/crypto/chacha20.hpp"
#include "psa/block_ciphers.hpp"

namespace ferrule::psa {

// Not abstract, for that can need the C++ runtime.
class CipherMode {
 public:
  // Not for a mode that has no IV.
  virtual Status start(Bytes /*iv*/) { return Status::wrong_state; }
  virtual Status crypt(Bytes /*input*/, MutableBytes /*output*/) { return Status::wrong_state; }

  std::uint8_t held[PSA_BLOCK_CIPHER_BLOCK_MAX_SIZE]{};  // Input that is not yet processed.
  std::uint8_t held_size = 0;
  std::uint8_t block_size = 1;
  std::uint8_t missing_iv_size = 0;  // Zero once it can take input.
  bool encrypts = false;
  bool pads = false;

 protected:
  ~CipherMode() = default;
};

template <class Cipher>
class EcbMode final : public CipherMode {
 public:
  explicit EcbMode(const Key& key) : key_{key.job_key()} { block_size = Cipher::block_size; }

  Status crypt(Bytes input, MutableBytes output) override {
    return encrypts ? ecb_encrypt(*key_, input, output) : ecb_decrypt(*key_, input, output);
  }

 private:
  OwnKey<BlockKey<Cipher>> key_;
};

template <class Cipher>
class CbcMode final : public CipherMode {
 public:
  explicit CbcMode(const Key& key) : key_{key.job_key()} { block_size = Cipher::block_size; }

  Status start(Bytes iv) override {
    if (iv.size() != iv_.size()) return Status::wrong_nonce_size;
    copy_bytes(iv, iv_);
    return Status::ok;
  }
  Status crypt(Bytes input, MutableBytes output) override {
    return encrypts ? cbc_encrypt(*key_, iv_, input, output)
                    : cbc_decrypt(*key_, iv_, input, output);
  }

 private:
  OwnKey<BlockKey<Cipher>> key_;
  std::array<std::uint8_t, Cipher::block_size> iv_{};
};

template <class Cipher>
class CtrMode final : public CipherMode {
 public:
  explicit CtrMode(const Key& key) : key_{key.job_key()} {}

  Status start(Bytes iv) override {
    if (iv.size() != Cipher::block_size) return Status::wrong_nonce_size;
    stream_.emplace(*key_, iv.first<Cipher::block_size>());
    return Status::ok;
  }
  Status crypt(Bytes input, MutableBytes output) override { return stream_->crypt(input, output); }

 private:
  OwnKey<BlockKey<Cipher>> key_;
  std::optional<CtrStream<Cipher>> stream_;
};

// CCM's key stream alone (IEEE 802.15.4, annex B), with a nonce of 13 bytes.
template <class Cipher>
class CcmStarMode final : public CipherMode {
 public:
  explicit CcmStarMode(const Key& key) : key_{key.job_key()} {}

  Status start(Bytes nonce) override {
    if (nonce.size() != 13) return Status::wrong_nonce_size;
    std::array<std::uint8_t, 16> counter{1};  // The length field has 2 bytes.
    copy_bytes(nonce, MutableBytes{counter}.subspan(1));
    counter.back() = 1;
    stream_.emplace(*key_, counter);
    return Status::ok;
  }
  Status crypt(Bytes input, MutableBytes output) override {
    if (input.size() > left_) return Status::input_too_long;
    left_ -= static_cast<std::uint32_t>(input.size());
    return stream_->crypt(input, output);
  }

 private:
  std::uint32_t left_ = 0xffff;
  OwnKey<BlockKey<Cipher>> key_;
  std::optional<CtrStream<Cipher>> stream_;
};

class ChaCha20Mode final : public CipherMode {
 public:
  explicit ChaCha20Mode(const Key& key) : key_{key.job_key()} {}

  // A little-endian counter may come before the nonce.
  Status start(Bytes iv) override {
    const bool has_counter = iv.size() == 4 + chacha20_nonce_size;
    if (!has_counter && iv.size() != chacha20_nonce_size) return Status::wrong_nonce_size;
    stream_.emplace(*key_, iv.last(chacha20_nonce_size), has_counter ? load_le32(iv.data()) : 0);
    return Status::ok;
  }
  Status crypt(Bytes input, MutableBytes output) override { return stream_->crypt(input, output); }

 private:
  OwnKey<ChaCha20Key> key_;
  std::optional<ChaCha20Stream> stream_;
};

class Arc4Mode final : public CipherMode {
 public:
  explicit Arc4Mode(const Key& key) : stream_{key.job_key().secret} {}
  Status crypt(Bytes input, MutableBytes output) override { return stream_.crypt(input, output); }

 private:
  legacy::Arc4Stream stream_;
};

}  // namespace ferrule::psa
