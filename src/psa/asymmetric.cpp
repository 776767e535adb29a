// Signatures, asymmetric encryption and key agreement, by the kind of key.
#include "psa/asymmetric.hpp"

namespace ferrule::psa {
namespace {

psa_status_t check_digest(psa_algorithm_t algorithm, Bytes digest) {
  if (!PSA_ALG_IS_HASH_AND_SIGN(algorithm)) return PSA_SUCCESS;
  FERRULE_PSA_TRY(require(PSA_HASH_LENGTH(algorithm) != 0, PSA_ERROR_NOT_SUPPORTED));
  return require(digest.size() == PSA_HASH_LENGTH(algorithm));
}

psa_status_t sign_input(const Key& key, psa_algorithm_t algorithm, Bytes input,
                        const Output& output) {
  FERRULE_PSA_TRY(require(PSA_KEY_TYPE_IS_KEY_PAIR(key.type())));
  FERRULE_PSA_TRY(check_digest(algorithm, input));
  if constexpr (FERRULE_PSA_HAS_RSA) {
    if (PSA_KEY_TYPE_IS_RSA(key.type())) return rsa::sign(key, algorithm, input, output);
  }
  return PSA_KEY_TYPE_IS_ECC(key.type()) ? ecc::sign(key, algorithm, input, output)
                                         : PSA_ERROR_INVALID_ARGUMENT;
}

psa_status_t verify_input(const Key& key, psa_algorithm_t algorithm, Bytes input, Bytes signature) {
  FERRULE_PSA_TRY(check_digest(algorithm, input));
  if constexpr (FERRULE_PSA_HAS_RSA) {
    if (PSA_KEY_TYPE_IS_RSA(key.type())) return rsa::verify(key, algorithm, input, signature);
  }
  return PSA_KEY_TYPE_IS_ECC(key.type()) ? ecc::verify(key, algorithm, input, signature)
                                         : PSA_ERROR_NOT_SUPPORTED;
}

// Gives `use` what the scheme signs: the message's hash, or the message itself.
template <class Use>
psa_status_t with_signed_input(psa_algorithm_t algorithm, Bytes message, Use use) {
  if (!PSA_ALG_IS_HASH_AND_SIGN(algorithm)) return use(message);
  Secret<PSA_HASH_MAX_SIZE> digest;
  std::size_t size = 0;
  FERRULE_PSA_TRY(psa_hash_compute(PSA_ALG_GET_HASH(algorithm), message.data(), message.size(),
                                   digest.data(), digest.size(), &size));
  return use(digest.first(size));
}

psa_status_t open_rsa_key(KeyInUse& key, psa_key_id_t id, psa_key_usage_t usage,
                          psa_algorithm_t algorithm, Bytes label) {
  FERRULE_PSA_TRY(key.open(id, usage, algorithm));
  const bool is_rsa = PSA_KEY_TYPE_IS_RSA(key->type());
  FERRULE_PSA_TRY(
      require(is_rsa || !PSA_KEY_TYPE_IS_ASYMMETRIC(key->type()), PSA_ERROR_NOT_SUPPORTED));
  FERRULE_PSA_TRY(require(is_rsa && PSA_ALG_IS_ASYMMETRIC_ENCRYPTION(algorithm)));
  return require(label.empty() || PSA_ALG_IS_RSA_OAEP(algorithm));
}

}  // namespace

psa_status_t agree(psa_key_id_t id, psa_algorithm_t algorithm, Bytes peer, SharedSecret& secret,
                   std::size_t& size) {
  KeyInUse key;
  FERRULE_PSA_TRY(key.open(id, PSA_KEY_USAGE_DERIVE, algorithm));
  size = PSA_RAW_KEY_AGREEMENT_OUTPUT_SIZE(key->type(), key->bits());
  if constexpr (FERRULE_PSA_HAS_DH) {
    if (PSA_ALG_IS_FFDH(algorithm) && PSA_KEY_TYPE_IS_DH_KEY_PAIR(key->type()))
      return ffdh::agree(*key, peer, secret);
  }
  FERRULE_PSA_TRY(require(PSA_ALG_IS_ECDH(algorithm) && PSA_KEY_TYPE_IS_ECC_KEY_PAIR(key->type())));
  return ecc::agree(*key, peer, secret);
}

}  // namespace ferrule::psa

using namespace ferrule;
using namespace ferrule::psa;

psa_status_t psa_sign_hash(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* hash,
                           size_t hash_length, uint8_t* signature, size_t signature_size,
                           size_t* signature_length) {
  const Output output{signature, signature_size, signature_length};
  KeyInUse signer;
  FERRULE_PSA_TRY(signer.open(key, PSA_KEY_USAGE_SIGN_HASH, alg));
  FERRULE_PSA_TRY(require(PSA_ALG_IS_SIGN_HASH(alg)));
  return sign_input(*signer, alg, {hash, hash_length}, output);
}

psa_status_t psa_verify_hash(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* hash,
                             size_t hash_length, const uint8_t* signature,
                             size_t signature_length) {
  KeyInUse signer;
  FERRULE_PSA_TRY(signer.open(key, PSA_KEY_USAGE_VERIFY_HASH, alg));
  FERRULE_PSA_TRY(require(PSA_ALG_IS_SIGN_HASH(alg)));
  return verify_input(*signer, alg, {hash, hash_length}, {signature, signature_length});
}

psa_status_t psa_sign_message(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* input,
                              size_t input_length, uint8_t* signature, size_t signature_size,
                              size_t* signature_length) {
  const Output output{signature, signature_size, signature_length};
  FERRULE_PSA_TRY(require(PSA_ALG_IS_SIGN_MESSAGE(alg)));
  KeyInUse signer;
  FERRULE_PSA_TRY(signer.open(key, PSA_KEY_USAGE_SIGN_MESSAGE, alg));
  return with_signed_input(alg, {input, input_length}, [&](Bytes signed_input) {
    return sign_input(*signer, alg, signed_input, output);
  });
}

psa_status_t psa_verify_message(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* input,
                                size_t input_length, const uint8_t* signature,
                                size_t signature_length) {
  FERRULE_PSA_TRY(require(PSA_ALG_IS_SIGN_MESSAGE(alg)));
  KeyInUse signer;
  FERRULE_PSA_TRY(signer.open(key, PSA_KEY_USAGE_VERIFY_MESSAGE, alg));
  return with_signed_input(alg, {input, input_length}, [&](Bytes signed_input) {
    return verify_input(*signer, alg, signed_input, {signature, signature_length});
  });
}

psa_status_t psa_asymmetric_encrypt(psa_key_id_t key, psa_algorithm_t alg,
                                    [[maybe_unused]] const uint8_t* input,
                                    [[maybe_unused]] size_t input_length, const uint8_t* salt,
                                    size_t salt_length, uint8_t* output, size_t output_size,
                                    size_t* output_length) {
  const Output result{output, output_size, output_length};
  KeyInUse recipient;
  FERRULE_PSA_TRY(open_rsa_key(recipient, key, PSA_KEY_USAGE_ENCRYPT, alg, {salt, salt_length}));
  if constexpr (FERRULE_PSA_HAS_RSA)
    return rsa::encrypt(*recipient, alg, {input, input_length}, {salt, salt_length}, result);
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t psa_asymmetric_decrypt(psa_key_id_t key, psa_algorithm_t alg,
                                    [[maybe_unused]] const uint8_t* input,
                                    [[maybe_unused]] size_t input_length, const uint8_t* salt,
                                    size_t salt_length, uint8_t* output, size_t output_size,
                                    size_t* output_length) {
  const Output result{output, output_size, output_length};
  KeyInUse recipient;
  FERRULE_PSA_TRY(open_rsa_key(recipient, key, PSA_KEY_USAGE_DECRYPT, alg, {salt, salt_length}));
  FERRULE_PSA_TRY(require(PSA_KEY_TYPE_IS_KEY_PAIR(recipient->type())));
  if constexpr (FERRULE_PSA_HAS_RSA)
    return rsa::decrypt(*recipient, alg, {input, input_length}, {salt, salt_length}, result);
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t psa_raw_key_agreement(psa_algorithm_t alg, psa_key_id_t private_key,
                                   const uint8_t* peer_key, size_t peer_key_length, uint8_t* output,
                                   size_t output_size, size_t* output_length) {
  const Output result{output, output_size, output_length};
  FERRULE_PSA_TRY(require(PSA_ALG_IS_STANDALONE_KEY_AGREEMENT(alg)));
  SharedSecret secret;
  std::size_t size = 0;
  FERRULE_PSA_TRY(agree(private_key, alg, {peer_key, peer_key_length}, secret, size));
  return result.put(secret.first(size));
}

psa_status_t psa_key_agreement(psa_key_id_t private_key, const uint8_t* peer_key,
                               size_t peer_key_length, psa_algorithm_t alg,
                               const psa_key_attributes_t* attributes, psa_key_id_t* key) {
  *key = PSA_KEY_ID_NULL;
  const psa_key_type_t type = attributes->type;
  FERRULE_PSA_TRY(require(type == PSA_KEY_TYPE_DERIVE || type == PSA_KEY_TYPE_RAW_DATA ||
                          type == PSA_KEY_TYPE_HMAC || type == PSA_KEY_TYPE_PASSWORD));
  SharedSecret secret;
  std::size_t size = 0;
  FERRULE_PSA_TRY(psa_raw_key_agreement(alg, private_key, peer_key, peer_key_length, secret.data(),
                                        secret.size(), &size));
  return psa_import_key(attributes, secret.data(), size, key);
}
