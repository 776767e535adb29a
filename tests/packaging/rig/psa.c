/* RFC 4231, test case 2, through a key slot. */
#include <stdio.h>

#include "psa/crypto.h"

int main(void) {
  static const uint8_t secret[4] = "Jefe", message[28] = "what do ya want for nothing?";
  static const uint8_t tag[32] = {0x5b, 0xdc, 0xc1, 0x46, 0xbf, 0x60, 0x75, 0x4e, 0x6a, 0x04, 0x24,
                                  0x26, 0x08, 0x95, 0x75, 0xc7, 0x5a, 0x00, 0x3f, 0x08, 0x9d, 0x27,
                                  0x39, 0x83, 0x9d, 0xec, 0x58, 0xb9, 0x64, 0xec, 0x38, 0x43};
  const psa_algorithm_t hmac = PSA_ALG_HMAC(PSA_ALG_SHA_256);
  psa_key_attributes_t attributes = PSA_KEY_ATTRIBUTES_INIT;
  psa_set_key_type(&attributes, PSA_KEY_TYPE_HMAC);
  psa_set_key_algorithm(&attributes, hmac);
  psa_set_key_usage_flags(&attributes, PSA_KEY_USAGE_VERIFY_MESSAGE);
  psa_key_id_t key;
  if (psa_crypto_init() != PSA_SUCCESS ||
      psa_import_key(&attributes, secret, sizeof secret, &key) != PSA_SUCCESS ||
      psa_mac_verify(key, hmac, message, sizeof message, tag, sizeof tag) != PSA_SUCCESS) {
    return 1;
  }
  uint8_t digest[64];
  size_t size;
  const psa_status_t status =
      psa_hash_compute(PSA_ALG_SHA_512, message, sizeof message, digest, sizeof digest, &size);
  puts(status == PSA_SUCCESS ? "HMAC, and SHA-512." : "HMAC, and no SHA-512.");
  return 0;
}
