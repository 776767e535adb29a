/* Stands in for the chip, with OpenSSL. A product has its I2C peripheral here. */
#include "chip.h"

#include <openssl/core_names.h>
#include <openssl/ecdsa.h>
#include <openssl/pem.h>
#include <string.h>

const char* chip_key_file;

static uint8_t answer[1 + CHIP_RESULT_SIZE];
static int reads_to_refuse = -1; /* Below zero, there is no answer. */

static bool give_public_key(EVP_PKEY* key) {
  /* The point's first byte lands where the status then goes. */
  return EVP_PKEY_get_octet_string_param(key, OSSL_PKEY_PARAM_PUB_KEY, answer, sizeof answer, NULL);
}

static bool sign(EVP_PKEY* key, const uint8_t* digest) {
  uint8_t der[72];
  size_t size = sizeof der;
  EVP_PKEY_CTX* const context = EVP_PKEY_CTX_new(key, NULL);
  const bool is_signed = EVP_PKEY_sign_init(context) == 1 &&
                         EVP_PKEY_sign(context, der, &size, digest, CHIP_DIGEST_SIZE) == 1;
  EVP_PKEY_CTX_free(context);
  if (!is_signed) return false;

  const uint8_t* cursor = der;
  ECDSA_SIG* const signature = d2i_ECDSA_SIG(NULL, &cursor, (long)size);
  BN_bn2binpad(ECDSA_SIG_get0_r(signature), answer + 1, 32);
  BN_bn2binpad(ECDSA_SIG_get0_s(signature), answer + 33, 32);
  ECDSA_SIG_free(signature);
  return true;
}

static uint8_t obey(const uint8_t* command, size_t size) {
  BIO* const file = command[1] == 0 ? BIO_new_file(chip_key_file, "r") : NULL;
  EVP_PKEY* const key = file != NULL ? PEM_read_bio_PrivateKey(file, NULL, NULL, NULL) : NULL;
  BIO_free(file);
  if (key == NULL) return CHIP_EMPTY_SLOT;
  const bool is_done =
      (command[0] == CHIP_PUBLIC_KEY && give_public_key(key)) ||
      (command[0] == CHIP_SIGN && size == 2 + CHIP_DIGEST_SIZE && sign(key, command + 2));
  EVP_PKEY_free(key);
  return is_done ? CHIP_OK : CHIP_BAD_COMMAND;
}

bool i2c_write(const uint8_t* data, size_t size) {
  if (size < 2) return false;
  reads_to_refuse = data[0] == CHIP_ABORT ? -1 : 3;
  if (data[0] != CHIP_ABORT) answer[0] = obey(data, size);
  return true;
}

bool i2c_read(uint8_t* data, size_t size) {
  if (reads_to_refuse < 0 || size > sizeof answer || reads_to_refuse-- > 0) return false;
  memcpy(data, answer, size);
  return true;
}
