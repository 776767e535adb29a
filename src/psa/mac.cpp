#include "ferrule/crypto/cmac.hpp"
#include "ferrule/crypto/hmac.hpp"
#include "psa/block_ciphers.hpp"
#include "psa/hashes.hpp"

namespace ferrule::psa {
namespace {

constexpr bool has_hmac = FERRULE_PSA_WANTS(ALG_HMAC), has_cmac = FERRULE_PSA_WANTS(ALG_CMAC);
constexpr std::size_t min_mac_size = 4;

// Every MAC is computed whole, and then cut.
using WholeMac = Secret<PSA_MAC_MAX_SIZE>;

// A key and an algorithm that suit each other.
struct MacChoice {
  psa_status_t open(psa_key_id_t id, psa_key_usage_t usage, psa_algorithm_t algorithm) {
    FERRULE_PSA_TRY(key.open(id, usage, algorithm));
    FERRULE_PSA_TRY(require(PSA_ALG_IS_MAC(algorithm)));
    const bool is_hmac = PSA_ALG_IS_HMAC(algorithm);
    FERRULE_PSA_TRY(
        require(is_hmac ? key->type() == PSA_KEY_TYPE_HMAC : is_block_cipher(key->type())));
    if (has_hmac && is_hmac) hash = hash_of(algorithm);
    const bool is_cmac = has_cmac && PSA_ALG_FULL_LENGTH_MAC(algorithm) == PSA_ALG_CMAC;
    FERRULE_PSA_TRY(require(hash != nullptr || is_cmac, PSA_ERROR_NOT_SUPPORTED));

    const std::size_t whole =
        hash != nullptr ? hash->digest_size : PSA_BLOCK_CIPHER_BLOCK_LENGTH(key->type());
    size = FERRULE_PSA_TAG_FIELD(algorithm) != 0 ? FERRULE_PSA_TAG_FIELD(algorithm) : whole;
    FERRULE_PSA_TRY(require(size >= min_mac_size, PSA_ERROR_NOT_SUPPORTED));
    return require(size <= whole);
  }

  KeyInUse key;
  const HashAlgorithm* hash = nullptr;  // Null for CMAC.
  std::size_t size = 0;
};

template <class Use>
psa_status_t with_cmac_cipher([[maybe_unused]] const Key& key, [[maybe_unused]] Use use) {
  if constexpr (has_cmac) return with_block_cipher(key, use);
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t compute_mac(const MacChoice& choice, Bytes message, WholeMac& mac) {
  const Key& key = *choice.key;
  if (has_hmac && choice.hash != nullptr) {
    return to_psa(key.is_local() ? hmac(*choice.hash, key.material(), message, mac)
                                 : hmac(*choice.hash, key.device, message, mac));
  }
  return with_cmac_cipher(key, [&]<class Cipher>(Cipher) {
    BlockKey<Cipher> object;
    FERRULE_PSA_TRY(load(object, key.job_key()));
    return to_psa(cmac(object, message, mac.first(Cipher::block_size)));
  });
}

// Not abstract, for that can need the C++ runtime.
class RunningMac {
 public:
  virtual void update(Bytes /*data*/) {}
  virtual Status finish(WholeMac& /*mac*/) { return Status::wrong_state; }

  std::uint8_t size = 0;
  bool signs = false;

 protected:
  ~RunningMac() = default;
};

class RunningHmac final : public RunningMac {
 public:
  RunningHmac(const HashAlgorithm& hash, Bytes key) : hmac_{hash, key} {}
  void update(Bytes data) override { hmac_.update(data); }
  Status finish(WholeMac& mac) override { return hmac_.finish(mac); }

 private:
  Hmac hmac_;
};

template <class Cipher>
class RunningCmac final : public RunningMac {
 public:
  explicit RunningCmac(const Key& key) : key_{key.job_key()} {}
  void update(Bytes data) override { cmac_.update(data); }
  Status finish(WholeMac& mac) override { return cmac_.finish(mac.first(Cipher::block_size)); }

 private:
  OwnKey<BlockKey<Cipher>> key_;
  Cmac<Cipher> cmac_{*key_};
};

psa_status_t set_up_mac(psa_mac_operation_t& operation, psa_key_id_t id, psa_key_usage_t usage,
                        psa_algorithm_t algorithm) {
  FERRULE_PSA_TRY(check_inactive(operation));
  MacChoice choice;
  FERRULE_PSA_TRY(choice.open(id, usage, algorithm));
  const Key& key = *choice.key;
  if (has_hmac && choice.hash != nullptr) {
    // A device's HMAC takes whole messages.
    FERRULE_PSA_TRY(require(key.is_local(), PSA_ERROR_NOT_SUPPORTED));
    begin<RunningHmac>(operation, *choice.hash, key.material());
  } else {
    FERRULE_PSA_TRY(with_cmac_cipher(key, [&]<class Cipher>(Cipher) {
      begin<RunningCmac<Cipher>>(operation, key);
      return PSA_SUCCESS;
    }));
  }
  auto& running = state_of<RunningMac>(operation);
  running.size = static_cast<std::uint8_t>(choice.size);
  running.signs = usage == PSA_KEY_USAGE_SIGN_MESSAGE;
  return PSA_SUCCESS;
}

template <class Use>
psa_status_t finish_mac(psa_mac_operation_t& operation, bool signs, Use use) {
  return conclude<RunningMac>(operation, [&](RunningMac& running) {
    FERRULE_PSA_TRY(require(running.signs == signs, PSA_ERROR_BAD_STATE));
    WholeMac mac;
    FERRULE_PSA_TRY(running.finish(mac));
    return use(mac.first(running.size));
  });
}

}  // namespace
}  // namespace ferrule::psa

using namespace ferrule;
using namespace ferrule::psa;

psa_status_t psa_mac_compute(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* input,
                             size_t input_length, uint8_t* mac, size_t mac_size,
                             size_t* mac_length) {
  const Output output{mac, mac_size, mac_length};
  MacChoice choice;
  FERRULE_PSA_TRY(choice.open(key, PSA_KEY_USAGE_SIGN_MESSAGE, alg));
  WholeMac whole;
  FERRULE_PSA_TRY(compute_mac(choice, {input, input_length}, whole));
  return output.put(whole.first(choice.size));
}

psa_status_t psa_mac_verify(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* input,
                            size_t input_length, const uint8_t* mac, size_t mac_length) {
  MacChoice choice;
  FERRULE_PSA_TRY(choice.open(key, PSA_KEY_USAGE_VERIFY_MESSAGE, alg));
  WholeMac whole;
  FERRULE_PSA_TRY(compute_mac(choice, {input, input_length}, whole));
  return compare(whole.first(choice.size), {mac, mac_length});
}

psa_status_t psa_mac_sign_setup(psa_mac_operation_t* operation, psa_key_id_t key,
                                psa_algorithm_t alg) {
  return set_up_mac(*operation, key, PSA_KEY_USAGE_SIGN_MESSAGE, alg);
}

psa_status_t psa_mac_verify_setup(psa_mac_operation_t* operation, psa_key_id_t key,
                                  psa_algorithm_t alg) {
  return set_up_mac(*operation, key, PSA_KEY_USAGE_VERIFY_MESSAGE, alg);
}

psa_status_t psa_mac_update(psa_mac_operation_t* operation, const uint8_t* input,
                            size_t input_length) {
  return advance<RunningMac>(*operation, [&](RunningMac& running) {
    running.update({input, input_length});
    return PSA_SUCCESS;
  });
}

psa_status_t psa_mac_sign_finish(psa_mac_operation_t* operation, uint8_t* mac, size_t mac_size,
                                 size_t* mac_length) {
  const Output output{mac, mac_size, mac_length};
  return finish_mac(*operation, true, [&](Bytes computed) { return output.put(computed); });
}

psa_status_t psa_mac_verify_finish(psa_mac_operation_t* operation, const uint8_t* mac,
                                   size_t mac_length) {
  return finish_mac(*operation, false, [&](Bytes computed) {
    return compare(computed, {mac, mac_length});
  });
}

psa_status_t psa_mac_abort(psa_mac_operation_t* operation) { return end(*operation); }
