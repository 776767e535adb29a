// The PSA Crypto API, with its default settings for firmware.
#include "guest.hpp"
#include "psa/ferrule.h"

#define FERRULE_WATCH_PSA(name, ...) \
  FERRULE_WATCH(name, (__VA_ARGS__) == PSA_SUCCESS ? Status::ok : Status::engine_fault)

namespace ferrule::test::guest {
namespace {

class PsaKey {
 public:
  PsaKey() = default;
  PsaKey(const PsaKey&) = delete;
  ~PsaKey() { (void)psa_destroy_key(id); }

  Status import(psa_key_type_t type, psa_algorithm_t algorithm, Bytes secret) {
    describe(type, algorithm);
    FERRULE_WATCH_PSA("psa-import", psa_import_key(&attributes, secret.data(), secret.size(), &id));
    return Status::ok;
  }

  void describe(psa_key_type_t type, psa_algorithm_t algorithm, std::size_t bits = 0) {
    psa_set_key_type(&attributes, type);
    psa_set_key_bits(&attributes, bits);
    psa_set_key_algorithm(&attributes, algorithm);
    psa_set_key_usage_flags(&attributes, PSA_KEY_USAGE_ENCRYPT | PSA_KEY_USAGE_DECRYPT |
                                             PSA_KEY_USAGE_SIGN_HASH | PSA_KEY_USAGE_VERIFY_HASH |
                                             PSA_KEY_USAGE_DERIVE | PSA_KEY_USAGE_EXPORT);
  }

  psa_key_attributes_t attributes = psa_key_attributes_init();
  psa_key_id_t id = 0;
};

struct PsaOutput : Secret<256> {
  Bytes bytes() const { return first(length); }
  std::size_t length = 0;
};

// These four take a key, a plaintext and 16 public bytes.
template <psa_algorithm_t Algorithm>
Status psa_aead(Inputs in) {
  PsaKey key;
  PsaOutput out, opened;
  psa_aead_operation_t operation = psa_aead_operation_init();
  const Bytes text = in[1];
  const std::uint8_t* const known = in[2].data();
  FERRULE_TRY(key.import(PSA_KEY_TYPE_AES, Algorithm, in[0]));
  FERRULE_WATCH_PSA("psa-aead",
                    psa_aead_encrypt(key.id, Algorithm, known, 12, known, 16, text.data(),
                                     text.size(), out.data(), out.size(), &out.length));
  show_public("ciphertext", out.bytes());
  FERRULE_WATCH_PSA(
      "psa-aead", psa_aead_decrypt(key.id, Algorithm, known, 12, known, 16, out.data(), out.length,
                                   opened.data(), opened.size(), &opened.length));
  FERRULE_WATCH_PSA("psa-aead", psa_aead_decrypt_setup(&operation, key.id, Algorithm));
  FERRULE_WATCH_PSA("psa-aead", psa_aead_set_lengths(&operation, 16, text.size()));
  FERRULE_WATCH_PSA("psa-aead", psa_aead_set_nonce(&operation, known, 12));
  FERRULE_WATCH_PSA("psa-aead", psa_aead_update_ad(&operation, known, 16));
  FERRULE_WATCH_PSA("psa-aead", psa_aead_update(&operation, out.data(), text.size(), opened.data(),
                                                opened.size(), &opened.length));
  FERRULE_WATCH_PSA("psa-aead", psa_aead_verify(&operation, opened.data(), opened.size(),
                                                &opened.length, &out[text.size()], 16));
  return Status::ok;
}

template <psa_algorithm_t Algorithm>
Status psa_cipher(Inputs in) {
  PsaKey key;
  PsaOutput out;
  psa_cipher_operation_t operation = psa_cipher_operation_init();
  FERRULE_TRY(key.import(PSA_KEY_TYPE_AES, Algorithm, in[0]));
  FERRULE_WATCH_PSA("psa-cipher", psa_cipher_encrypt_setup(&operation, key.id, Algorithm));
  FERRULE_WATCH_PSA("psa-cipher", psa_cipher_set_iv(&operation, in[2].data(), 16));
  FERRULE_WATCH_PSA("psa-cipher", psa_cipher_update(&operation, in[1].data(), in[1].size(),
                                                    out.data(), out.size(), &out.length));
  show_public("ciphertext", out.bytes());
  FERRULE_WATCH_PSA("psa-cipher", psa_cipher_abort(&operation));
  FERRULE_WATCH_PSA("psa-cipher", psa_cipher_decrypt(key.id, Algorithm, out.data(), 192, out.data(),
                                                     out.size(), &out.length));
  return Status::ok;
}

template <psa_key_type_t Type, psa_algorithm_t Algorithm>
Status psa_mac(Inputs in) {
  PsaKey key;
  PsaOutput tag;
  psa_mac_operation_t operation = psa_mac_operation_init();
  FERRULE_TRY(key.import(Type, Algorithm, in[0]));
  FERRULE_WATCH_PSA("psa-mac", psa_mac_compute(key.id, Algorithm, in[1].data(), in[1].size(),
                                               tag.data(), tag.size(), &tag.length));
  FERRULE_WATCH_PSA("psa-mac", psa_mac_verify_setup(&operation, key.id, Algorithm));
  FERRULE_WATCH_PSA("psa-mac", psa_mac_update(&operation, in[1].data(), in[1].size()));
  FERRULE_WATCH_PSA("psa-mac", psa_mac_verify_finish(&operation, tag.data(), tag.length));
  FERRULE_WATCH_PSA("psa-hash", psa_hash_compute(PSA_ALG_SHA_256, in[1].data(), in[1].size(),
                                                 tag.data(), tag.size(), &tag.length));
  return Status::ok;
}

Status psa_derivation(Inputs in) {
  constexpr psa_algorithm_t algorithm = PSA_ALG_HKDF(PSA_ALG_SHA_256);
  PsaKey key, derived;
  PsaOutput out;
  psa_key_derivation_operation_t operation = psa_key_derivation_operation_init();
  FERRULE_TRY(key.import(PSA_KEY_TYPE_DERIVE, algorithm, in[0]));
  derived.describe(PSA_KEY_TYPE_AES, PSA_ALG_GCM, 256);
  FERRULE_WATCH_PSA("psa-derive", psa_key_derivation_setup(&operation, algorithm));
  FERRULE_WATCH_PSA("psa-derive", psa_key_derivation_input_key(
                                      &operation, PSA_KEY_DERIVATION_INPUT_SECRET, key.id));
  FERRULE_WATCH_PSA("psa-derive", psa_key_derivation_input_bytes(
                                      &operation, PSA_KEY_DERIVATION_INPUT_INFO, in[2].data(), 16));
  FERRULE_WATCH_PSA("psa-derive",
                    psa_key_derivation_output_key(&derived.attributes, &operation, &derived.id));
  FERRULE_WATCH_PSA("psa-derive", psa_key_derivation_abort(&operation));
  FERRULE_WATCH_PSA("psa-export", psa_export_key(derived.id, out.data(), out.size(), &out.length));
  show_secret("derived key", out.bytes());
  return Status::ok;
}

// The inputs are a peer's public key and a digest.
Status psa_curve(Inputs in) {
  constexpr psa_key_type_t type = PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_SECP_R1);
  constexpr psa_algorithm_t ecdsa = PSA_ALG_ECDSA(PSA_ALG_SHA_256);
  PsaKey signing, agreeing;
  PsaOutput out;
  const Bytes peer = in[0], digest = in[1];
  FERRULE_WATCH_PSA("psa-random", ferrule_psa_set_entropy(&c_entropy));
  FERRULE_WATCH_PSA("psa-random", psa_generate_random(out.data(), 32));
  show_secret("random bytes", out.first(32));
  signing.describe(type, ecdsa, 256);
  FERRULE_WATCH_PSA("psa-generate", psa_generate_key(&signing.attributes, &signing.id));
  FERRULE_WATCH_PSA("psa-export", psa_export_key(signing.id, out.data(), out.size(), &out.length));
  show_secret("key", out.bytes());
  FERRULE_TRY(agreeing.import(type, PSA_ALG_ECDH, out.bytes()));
  FERRULE_WATCH_PSA("psa-export",
                    psa_export_public_key(signing.id, out.data(), out.size(), &out.length));
  FERRULE_WATCH_PSA("psa-sign", psa_sign_hash(signing.id, ecdsa, digest.data(), digest.size(),
                                              out.data(), out.size(), &out.length));
  show_public("signature", out.bytes());
  FERRULE_WATCH_PSA("psa-verify", psa_verify_hash(signing.id, ecdsa, digest.data(), digest.size(),
                                                  out.data(), out.length));
  FERRULE_WATCH_PSA("psa-agree",
                    psa_raw_key_agreement(PSA_ALG_ECDH, agreeing.id, peer.data(), peer.size(),
                                          out.data(), out.size(), &out.length));
  show_secret("shared secret", out.bytes());
  return Status::ok;
}

template <Status (*Run)(Inputs)>
Status with_psa(Inputs inputs) {
  return psa_crypto_init() == PSA_SUCCESS ? Run(inputs) : Status::wrong_state;
}

constexpr Scenario psa_calls[] = {
    {"psa-gcm", with_psa<psa_aead<PSA_ALG_GCM>>},
    {"psa-ccm", with_psa<psa_aead<PSA_ALG_CCM>>},
    {"psa-cbc", with_psa<psa_cipher<PSA_ALG_CBC_NO_PADDING>>},
    {"psa-ctr", with_psa<psa_cipher<PSA_ALG_CTR>>},
    {"psa-hmac", with_psa<psa_mac<PSA_KEY_TYPE_HMAC, PSA_ALG_HMAC(PSA_ALG_SHA_256)>>},
    {"psa-cmac", with_psa<psa_mac<PSA_KEY_TYPE_AES, PSA_ALG_CMAC>>},
    {"psa-hkdf", with_psa<psa_derivation>},
    {"psa-p256", with_psa<psa_curve>},
};

}  // namespace

constinit const Scenarios psa_scenarios{psa_calls};

}  // namespace ferrule::test::guest
