#include "support/reference.hpp"

#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/kdf.h>

#include <memory>
#include <stdexcept>

namespace ferrule::test::reference {
namespace {

using CipherContext = std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)>;

void expect(bool success) {
  if (!success) throw std::runtime_error{"OpenSSL refused a reference computation"};
}

int size_of(Bytes bytes) { return static_cast<int>(bytes.size()); }

// OpenSSL takes a null pointer to mean "not given", not "empty".
const std::uint8_t* data_of(Bytes bytes) {
  static constexpr std::uint8_t nothing = 0;
  return bytes.empty() ? &nothing : bytes.data();
}

const EVP_MD* digest_named(const std::string& name) {
  const EVP_MD* const digest = EVP_get_digestbyname(name.c_str());
  expect(digest != nullptr);
  return digest;
}

CipherContext start_cipher(const std::string& name) {
  CipherContext context{EVP_CIPHER_CTX_new(), &EVP_CIPHER_CTX_free};
  expect(EVP_EncryptInit(context.get(), EVP_get_cipherbyname(name.c_str()), nullptr, nullptr) == 1);
  return context;
}

Buffer finish_cipher(EVP_CIPHER_CTX* context, Bytes input) {
  Buffer output(input.size() + EVP_MAX_BLOCK_LENGTH);
  int size = 0;
  expect(EVP_EncryptUpdate(context, output.data(), &size, data_of(input), size_of(input)) == 1);
  expect(EVP_EncryptFinal_ex(context, &output[input.size()], &size) == 1);
  output.resize(input.size());
  return output;
}

}  // namespace

Buffer hash(const std::string& algorithm, Bytes message) {
  Buffer digest(EVP_MAX_MD_SIZE);
  unsigned size = 0;
  expect(EVP_Digest(data_of(message), message.size(), digest.data(), &size, digest_named(algorithm),
                    nullptr) == 1);
  digest.resize(size);
  return digest;
}

Buffer hmac(const std::string& algorithm, Bytes key, Bytes message) {
  Buffer tag(EVP_MAX_MD_SIZE);
  unsigned size = 0;
  expect(HMAC(digest_named(algorithm), data_of(key), size_of(key), data_of(message), message.size(),
              tag.data(), &size) != nullptr);
  tag.resize(size);
  return tag;
}

Buffer hkdf(const std::string& algorithm, Bytes salt, Bytes secret, Bytes info, std::size_t size) {
  const std::unique_ptr<EVP_PKEY_CTX, decltype(&EVP_PKEY_CTX_free)> owner{
      EVP_PKEY_CTX_new_id(EVP_PKEY_HKDF, nullptr), &EVP_PKEY_CTX_free};
  EVP_PKEY_CTX* const context = owner.get();
  Buffer output(size);
  expect(EVP_PKEY_derive_init(context) == 1 &&
         EVP_PKEY_CTX_set_hkdf_md(context, digest_named(algorithm)) == 1 &&
         EVP_PKEY_CTX_set1_hkdf_salt(context, data_of(salt), size_of(salt)) == 1 &&
         EVP_PKEY_CTX_set1_hkdf_key(context, data_of(secret), size_of(secret)) == 1 &&
         EVP_PKEY_CTX_add1_hkdf_info(context, data_of(info), size_of(info)) == 1 &&
         EVP_PKEY_derive(context, output.data(), &size) == 1);
  return output;
}

Buffer aes(const std::string& mode, Bytes key, Bytes iv, Bytes input) {
  const CipherContext context = start_cipher("AES-" + std::to_string(8 * key.size()) + "-" + mode);
  expect(EVP_EncryptInit(context.get(), nullptr, key.data(), iv.data()) == 1);
  EVP_CIPHER_CTX_set_padding(context.get(), 0);
  return finish_cipher(context.get(), input);
}

Buffer seal(const std::string& cipher, Bytes key, Bytes nonce, Bytes associated_data, Bytes input) {
  const CipherContext owner = start_cipher(cipher);
  EVP_CIPHER_CTX* const context = owner.get();
  int size = 0;
  expect(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_IVLEN, size_of(nonce), nullptr) == 1 &&
         EVP_EncryptInit(context, nullptr, key.data(), nonce.data()) == 1 &&
         EVP_EncryptUpdate(context, nullptr, &size, data_of(associated_data),
                           size_of(associated_data)) == 1);
  Buffer output = finish_cipher(context, input);
  output.resize(input.size() + 16);
  expect(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, 16, &output[input.size()]) == 1);
  return output;
}

}  // namespace ferrule::test::reference
