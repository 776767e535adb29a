// The table of the AEADs that the settings enable, and a message in pieces through any of them.
#pragma once

#include <optional>

#include "crypto/aead_sizes.hpp"
#include "ferrule/crypto/gcm.hpp"
#include "psa/block_ciphers.hpp"

namespace ferrule::psa {

template <class Cipher>
struct GcmMode : AeadSizes<job::Gcm<Cipher, job::Sealing>> {
  using KeyObject = BlockKey<Cipher>;
  using Sealing = GcmSealing<Cipher>;
  static constexpr auto seal = &gcm_seal<Cipher>;
  static constexpr auto open = &gcm_open<Cipher>;
};

template <class Cipher>
struct CcmMode : AeadSizes<job::Ccm<Cipher, job::Sealing>> {
  using KeyObject = BlockKey<Cipher>;
  using Sealing = CcmSealing<Cipher>;
  static constexpr auto seal = &ccm_seal<Cipher>;
  static constexpr auto open = &ccm_open<Cipher>;
};

struct ChaCha20Poly1305Mode : AeadSizes<job::ChaCha20Poly1305<job::Sealing>> {
  using KeyObject = ChaCha20Key;
  using Sealing = ChaCha20Poly1305Sealing;
  static constexpr auto seal = &chacha20_poly1305_seal;
  static constexpr auto open = &chacha20_poly1305_open;
};

// Calls `use` with the mode, once the key and the tag's length are known to suit it.
template <class Use>
psa_status_t with_aead(const Key& key, psa_algorithm_t algorithm, Use use) {
  [[maybe_unused]] const psa_algorithm_t base = PSA_ALG_AEAD_WITH_DEFAULT_LENGTH_TAG(algorithm);
  [[maybe_unused]] const auto checked = [&]<class Mode>(Mode mode) {
    return Mode::takes_tag(FERRULE_PSA_TAG_FIELD(algorithm)) ? use(mode)
                                                             : PSA_ERROR_INVALID_ARGUMENT;
  };
  if constexpr (FERRULE_PSA_WANTS(ALG_CHACHA20_POLY1305)) {
    if (base == PSA_ALG_CHACHA20_POLY1305 && key.type() == PSA_KEY_TYPE_CHACHA20)
      return checked(ChaCha20Poly1305Mode{});
  }
  return with_wide_cipher(key.type(), [&]<class Cipher>(Cipher) {
    if constexpr (FERRULE_PSA_WANTS(ALG_GCM)) {
      if (base == PSA_ALG_GCM) return checked(GcmMode<Cipher>{});
    }
    if constexpr (FERRULE_PSA_WANTS(ALG_CCM)) {
      if (base == PSA_ALG_CCM) return checked(CcmMode<Cipher>{});
    }
    return PSA_ERROR_NOT_SUPPORTED;
  });
}

// Not abstract, for that can need the C++ runtime.
class AeadStream {
 public:
  enum class Stage : std::uint8_t { needs_nonce, associated_data, text };

  virtual Status start(Bytes /*nonce*/) { return Status::wrong_state; }
  virtual Status add_associated_data(Bytes /*data*/) { return Status::wrong_state; }
  virtual Status crypt(Bytes /*input*/, MutableBytes /*output*/) { return Status::wrong_state; }
  virtual Status finish(MutableBytes /*tag*/) { return Status::wrong_state; }

  std::size_t associated_data_left = 0, text_left = 0;  // If `has_lengths`.
  std::uint8_t tag_size = 0, usual_nonce_size = 0;
  Stage stage = Stage::needs_nonce;
  bool has_lengths = false;
  bool encrypts = false;

 protected:
  ~AeadStream() = default;
};

// The C++ API opens only whole messages. But each of these modes encrypts by XOR, so one stream
// that seals the ciphertext gives the plaintext, and another that seals the plaintext gives the
// tag.
template <class Mode>
class AeadStreamOf final : public AeadStream {
 public:
  explicit AeadStreamOf(const Key& key) : key_{key.job_key()} {}

  Status start(Bytes nonce) override {
    if (Mode::are_declared && !has_lengths) return Status::wrong_state;
    if (!encrypts) FERRULE_TRY(begin_sealing(decrypter_, nonce, 0));
    return begin_sealing(sealer_, nonce, associated_data_left);
  }

  Status add_associated_data(Bytes data) override { return sealer_->add_associated_data(data); }

  Status crypt(Bytes input, MutableBytes output) override {
    if (encrypts) return sealer_->update(input, output);
    FERRULE_TRY(decrypter_->update(input, output));
    std::array<std::uint8_t, 128> ciphertext;
    for (Bytes left = output; !left.empty();) {
      const Bytes piece =
          left.first(left.size() < ciphertext.size() ? left.size() : ciphertext.size());
      FERRULE_TRY(sealer_->update(piece, ciphertext));
      left = left.subspan(piece.size());
    }
    return Status::ok;
  }

  Status finish(MutableBytes tag) override { return sealer_->finish(tag); }

 private:
  using Stream = std::optional<typename Mode::Sealing>;

  Status begin_sealing(Stream& stream, Bytes nonce, [[maybe_unused]] std::size_t associated_size) {
    if constexpr (Mode::are_declared) {
      return stream.emplace(*key_, nonce, CcmSizes{associated_size, text_left, tag_size}).status();
    } else {
      return stream.emplace(*key_, nonce).status();
    }
  }

  OwnKey<typename Mode::KeyObject> key_;
  Stream sealer_, decrypter_;
};

}  // namespace ferrule::psa
