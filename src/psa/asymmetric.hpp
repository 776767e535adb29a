// What each kind of asymmetric key can do. Callers have checked the policy and that the key is of
// the kind; an algorithm for another kind is PSA_ERROR_INVALID_ARGUMENT. RSA's and
// Diffie-Hellman's are defined only if the settings enable them.
#pragma once

#include "psa/key.hpp"

namespace ferrule::psa {

using SharedSecret = Secret<PSA_RAW_KEY_AGREEMENT_OUTPUT_MAX_SIZE>;

// Each measure() validates a key in its exported form. `bits` comes in as the size that the caller
// expects, or 0, and goes out as the key's.

namespace ecc {
psa_status_t measure(psa_key_type_t type, Bytes key, std::size_t& bits);
psa_status_t check_curve(psa_key_type_t type, std::size_t bits);
psa_status_t export_public(const Key& pair, const Output& output);
// `input` is the message for pure EdDSA, and otherwise its hash.
psa_status_t sign(const Key& pair, psa_algorithm_t algorithm, Bytes input, const Output& output);
psa_status_t verify(const Key& key, psa_algorithm_t algorithm, Bytes input, Bytes signature);
psa_status_t agree(const Key& pair, Bytes peer, SharedSecret& secret);
}  // namespace ecc

namespace rsa {
psa_status_t measure(psa_key_type_t type, Bytes key, std::size_t& bits);
psa_status_t generate(Key& pair);
psa_status_t export_public(const Key& pair, const Output& output);
psa_status_t sign(const Key& pair, psa_algorithm_t algorithm, Bytes digest, const Output& output);
psa_status_t verify(const Key& key, psa_algorithm_t algorithm, Bytes digest, Bytes signature);
psa_status_t encrypt(const Key& key, psa_algorithm_t algorithm, Bytes input, Bytes label,
                     const Output& output);
psa_status_t decrypt(const Key& pair, psa_algorithm_t algorithm, Bytes input, Bytes label,
                     const Output& output);
}  // namespace rsa

namespace ffdh {
psa_status_t measure(psa_key_type_t type, Bytes key, std::size_t& bits);
psa_status_t check_group(psa_key_type_t type, std::size_t bits);
psa_status_t generate(Key& pair);
psa_status_t export_public(const Key& pair, const Output& output);
psa_status_t agree(const Key& pair, Bytes peer, SharedSecret& secret);
}  // namespace ffdh

inline psa_status_t settle_bits(std::size_t& bits, std::size_t measured) {
  FERRULE_PSA_TRY(require(bits == 0 || bits == measured));
  bits = measured;
  return PSA_SUCCESS;
}

// Checks the policy, and writes `size` bytes of secret. `algorithm` may include a derivation.
psa_status_t agree(psa_key_id_t id, psa_algorithm_t algorithm, Bytes peer, SharedSecret& secret,
                   std::size_t& size);

}  // namespace ferrule::psa
