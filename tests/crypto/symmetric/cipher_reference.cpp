#include "crypto/symmetric/cipher_reference.hpp"

#include <openssl/evp.h>
#include <openssl/modes.h>
#include <openssl/provider.h>

#include <memory>

namespace ferrule::test::reference {
namespace {

using Encryption = std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)>;

// DES and RC4 live there.
void load_legacy_provider() {
  static const OSSL_PROVIDER* const legacy = OSSL_PROVIDER_try_load(nullptr, "legacy", 1);
  REQUIRE(legacy != nullptr);
}

Encryption start_encryption(const std::string& name, Bytes key, Bytes iv) {
  load_legacy_provider();
  Encryption owner{EVP_CIPHER_CTX_new(), &EVP_CIPHER_CTX_free};
  EVP_CIPHER_CTX* const context = owner.get();
  REQUIRE(EVP_EncryptInit(context, EVP_get_cipherbyname(name.c_str()), nullptr, nullptr) == 1);
  REQUIRE(EVP_CIPHER_CTX_set_key_length(context, static_cast<int>(key.size())) == 1);
  REQUIRE(EVP_EncryptInit(context, nullptr, key.data(), iv.data()) == 1);
  return owner;
}

void encrypt_block(const unsigned char* input, unsigned char* output, const void* encryption) {
  int size = 0;
  EVP_EncryptUpdate(static_cast<const Encryption*>(encryption)->get(), output, &size, input, 16);
}

}  // namespace

Buffer encrypt(const std::string& cipher, Bytes key, Bytes iv, Bytes input, bool pads) {
  const Encryption encryption = start_encryption(cipher, key, iv);
  EVP_CIPHER_CTX_set_padding(encryption.get(), pads ? 1 : 0);
  Buffer output(input.size() + EVP_MAX_BLOCK_LENGTH);
  int body = 0, tail = 0;
  REQUIRE(EVP_EncryptUpdate(encryption.get(), output.data(), &body, input.data(),
                            static_cast<int>(input.size())) == 1);
  REQUIRE(EVP_EncryptFinal_ex(encryption.get(), output.data() + body, &tail) == 1);
  output.erase(output.begin() + body + tail, output.end());
  return output;
}

Buffer mac(const char* name, std::string cipher, Bytes key, Bytes message) {
  load_legacy_provider();
  Buffer tag(16);
  std::size_t size = 0;
  REQUIRE(EVP_Q_mac(nullptr, name, nullptr, cipher.empty() ? nullptr : cipher.data(), nullptr,
                    key.data(), key.size(), message.data(), message.size(), tag.data(), tag.size(),
                    &size) != nullptr);
  tag.resize(size);
  return tag;
}

Buffer gcm(const std::string& ecb, const AeadInputs& inputs) {
  const auto& [key, nonce, data, text, tag_size] = inputs;
  Encryption cipher = start_encryption(ecb, key, {});
  Buffer sealed(text.size() + tag_size);
  GCM128_CONTEXT* const mode = CRYPTO_gcm128_new(&cipher, encrypt_block);
  CRYPTO_gcm128_setiv(mode, nonce.data(), nonce.size());
  CHECK(CRYPTO_gcm128_aad(mode, data.data(), data.size()) == 0);
  CHECK(CRYPTO_gcm128_encrypt(mode, text.data(), sealed.data(), text.size()) == 0);
  CRYPTO_gcm128_tag(mode, &sealed[text.size()], tag_size);
  CRYPTO_gcm128_release(mode);
  return sealed;
}

Buffer ccm(const std::string& ecb, const AeadInputs& inputs) {
  const auto& [key, nonce, data, text, tag_size] = inputs;
  Encryption cipher = start_encryption(ecb, key, {});
  Buffer sealed(text.size() + tag_size);
  Buffer storage(1024);  // The context is opaque and small, and OpenSSL has no call to make one.
  auto* const mode = reinterpret_cast<CCM128_CONTEXT*>(storage.data());
  CRYPTO_ccm128_init(mode, static_cast<unsigned>(tag_size),
                     static_cast<unsigned>(15 - nonce.size()), &cipher, encrypt_block);
  REQUIRE(CRYPTO_ccm128_setiv(mode, nonce.data(), nonce.size(), text.size()) == 0);
  CRYPTO_ccm128_aad(mode, data.data(), data.size());
  REQUIRE(CRYPTO_ccm128_encrypt(mode, text.data(), sealed.data(), text.size()) == 0);
  REQUIRE(CRYPTO_ccm128_tag(mode, &sealed[text.size()], tag_size) == tag_size);
  return sealed;
}

}  // namespace ferrule::test::reference
