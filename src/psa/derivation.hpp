// A key derivation: inputs in the order that its algorithm asks for, and then a stream of bytes.
#pragma once

#include "psa/calls.hpp"
#include "psa/hashes.hpp"

namespace ferrule::psa {

enum class Kdf : std::uint8_t {
  hkdf,
  hkdf_extract,
  hkdf_expand,
  tls12_prf,
  tls12_psk_to_ms,
  pbkdf2_hmac,
  pbkdf2_cmac,
  counter_hmac,
  counter_cmac,
};

// In the same order.
inline constexpr bool wanted_kdfs[] = {FERRULE_PSA_WANTS(ALG_HKDF),
                                       FERRULE_PSA_WANTS(ALG_HKDF_EXTRACT),
                                       FERRULE_PSA_WANTS(ALG_HKDF_EXPAND),
                                       FERRULE_PSA_WANTS(ALG_TLS12_PRF),
                                       FERRULE_PSA_WANTS(ALG_TLS12_PSK_TO_MS),
                                       FERRULE_PSA_WANTS(ALG_PBKDF2_HMAC),
                                       FERRULE_PSA_WANTS(ALG_PBKDF2_AES_CMAC_PRF_128),
                                       FERRULE_PSA_WANTS(ALG_SP800_108_COUNTER_HMAC),
                                       FERRULE_PSA_WANTS(ALG_SP800_108_COUNTER_CMAC)};

constexpr bool is_wanted(Kdf kdf) { return wanted_kdfs[static_cast<unsigned>(kdf)]; }

// Every algorithm is a MAC, keyed by `key`, of `text` and a count or an earlier result. The C++
// API's derivations give all of their output at once, so they cannot serve.
struct Derivation {
  // Whether it is one of these. Code for those that the settings leave out is not compiled.
  template <Kdf... Any>
  [[gnu::always_inline]] bool is() const {
    return ((std::bool_constant<is_wanted(Any)>{} && kdf == Any) || ...);
  }

  Bytes key() const { return {key_storage, key_size}; }
  Bytes text() const { return {text_storage, text_size}; }

  psa_status_t set_up(psa_algorithm_t whole_algorithm);
  // PSA_ERROR_INVALID_ARGUMENT if the algorithm has no such step.
  psa_status_t begin_step(psa_key_derivation_step_t step);
  // `type` is PSA_KEY_TYPE_NONE for bytes that are not a key.
  psa_status_t add(psa_key_derivation_step_t step, Bytes data, psa_key_type_t type);
  bool has_all_inputs() const;

  // A request beyond the capacity takes all of that away.
  psa_status_t check_capacity(std::size_t size);
  psa_status_t read(MutableBytes output);

  const HashAlgorithm* hash = nullptr;  // Null with CMAC.
  std::size_t capacity = 0;
  std::size_t text_size = 0;
  std::size_t first_size =
      0;  // Of what comes first in the text: TLS's seed, or SP 800-108's label.
  psa_algorithm_t algorithm = PSA_ALG_NONE;
  std::uint32_t blocks_made = 0;
  std::uint32_t parameter = 0;  // PBKDF2's iterations, or SP 800-108's length in bits.
  psa_key_type_t cipher = PSA_KEY_TYPE_AES;
  Kdf kdf = Kdf::hkdf;
  std::uint8_t steps_given = 0;  // A bit for each, in the algorithm's order.
  std::uint8_t key_size = 0;
  std::uint8_t block_size = 0, block_left = 0;
  bool may_give_bytes = true, has_secret_key = false;
  std::uint8_t key_storage[max_hash_block_size]{};
  std::uint8_t block[PSA_HASH_MAX_SIZE]{}, chain[PSA_HASH_MAX_SIZE]{};
  std::uint8_t text_storage[FERRULE_PSA_DERIVATION_INPUT_BYTES]{};
};

}  // namespace ferrule::psa
