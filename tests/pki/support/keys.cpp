#include "pki/support/keys.hpp"

#include <openssl/core_names.h>
#include <openssl/pkcs12.h>
#include <openssl/rsa.h>

#include <map>

#include "pki/support/openssl.hpp"

namespace ferrule::test {
namespace {

EVP_PKEY* generate_rsa(unsigned bits, int primes) {
  const auto context = own(EVP_PKEY_CTX_new_id(EVP_PKEY_RSA, nullptr), EVP_PKEY_CTX_free);
  EVP_PKEY_keygen_init(context.get());
  EVP_PKEY_CTX_set_rsa_keygen_bits(context.get(), static_cast<int>(bits));
  EVP_PKEY_CTX_set_rsa_keygen_primes(context.get(), primes);
  EVP_PKEY* key = nullptr;
  EVP_PKEY_keygen(context.get(), &key);
  return key;
}

auto pkcs8_of(const TestKey& key) {
  return own(EVP_PKEY2PKCS8(key.openssl()), PKCS8_PRIV_KEY_INFO_free);
}

}  // namespace

std::shared_ptr<EVP_MD_CTX> signature_context(const TestKey& key, const Signing& how,
                                              Direction direction) {
  auto context = own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  const bool prehashes = EVP_PKEY_get_base_id(key.openssl()) != EVP_PKEY_ED25519;
  const EVP_MD* digest = prehashes ? EVP_get_digestbyname(how.digest.c_str()) : nullptr;
  const auto start = direction == Direction::sign ? EVP_DigestSignInit : EVP_DigestVerifyInit;
  EVP_PKEY_CTX* options = nullptr;
  require(start(context.get(), &options, digest, nullptr, key.openssl()) == 1, "use " + how.digest);
  if (how.pss) {
    require(EVP_PKEY_CTX_set_rsa_padding(options, RSA_PKCS1_PSS_PADDING) == 1 &&
                EVP_PKEY_CTX_set_rsa_pss_saltlen(options, how.salt_size) == 1,
            "use PSS");
  }
  return context;
}

TestKey::TestKey(EVP_PKEY* key) : key_{own(key, EVP_PKEY_free)} {}

TestKey TestKey::p256() { return TestKey{EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256")}; }
TestKey TestKey::p384() { return TestKey{EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-384")}; }
TestKey TestKey::p521() { return TestKey{EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-521")}; }
TestKey TestKey::ed25519() { return TestKey{EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519")}; }

TestKey TestKey::rsa(unsigned bits, unsigned index) {
  // Never destroyed: OpenSSL has shut down by the time static objects are.
  static auto& made = *new std::map<std::pair<unsigned, unsigned>, TestKey>;
  const std::pair which{bits, index};
  // More primes are much quicker to find, and the public key does not show them.
  if (!made.contains(which)) made.emplace(which, TestKey{generate_rsa(bits, bits >= 4096 ? 4 : 3)});
  return made.at(which);
}

TestKey TestKey::two_prime_rsa() {
  static const auto& made = *new TestKey{generate_rsa(2048, 2)};
  return made;
}

Buffer TestKey::scalar() const {
  BIGNUM* number = nullptr;
  EVP_PKEY_get_bn_param(openssl(), OSSL_PKEY_PARAM_PRIV_KEY, &number);
  const int size = (EVP_PKEY_get_bits(openssl()) + 7) / 8;
  Buffer bytes(static_cast<std::size_t>(size));
  BN_bn2binpad(own(number, BN_free).get(), bytes.data(), size);
  return bytes;
}

Buffer TestKey::public_key_info() const { return encode(i2d_PUBKEY, openssl()); }
Buffer TestKey::pkcs8() const { return encode(i2d_PKCS8_PRIV_KEY_INFO, pkcs8_of(*this).get()); }
Buffer TestKey::traditional() const { return encode(i2d_PrivateKey, openssl()); }
std::string TestKey::pem() const { return to_pem("PRIVATE KEY", pkcs8()); }

Buffer TestKey::encrypted_pkcs8() const {
  const auto sealed =
      own(PKCS8_encrypt(-1, EVP_aes_128_cbc(), "secret", -1, nullptr, 0, 1, pkcs8_of(*this).get()),
          X509_SIG_free);
  return encode(i2d_X509_SIG, sealed.get());
}

Buffer TestKey::sign(Bytes message, const Signing& how) const {
  Buffer signature(static_cast<std::size_t>(EVP_PKEY_get_size(openssl())));
  std::size_t size = signature.size();
  require(EVP_DigestSign(signature_context(*this, how, Direction::sign).get(), signature.data(),
                         &size, message.data(), message.size()) == 1,
          "sign");
  signature.resize(size);
  return signature;
}

bool TestKey::verifies(Bytes message, Bytes signature, const Signing& how) const {
  return EVP_DigestVerify(signature_context(*this, how, Direction::verify).get(), signature.data(),
                          signature.size(), message.data(), message.size()) == 1;
}

std::string to_pem(const std::string& label, Bytes der, std::size_t width) {
  Buffer digits((der.size() + 2) / 3 * 4 + 1);
  EVP_EncodeBlock(digits.data(), der.data(), static_cast<int>(der.size()));
  digits.pop_back();
  std::string text = "-----BEGIN " + label + "-----\n";
  for (std::size_t start = 0; start < digits.size(); start += width) {
    text.append(text_of(digits).substr(start, width)).append("\n");
  }
  return text + "-----END " + label + "-----\n";
}

}  // namespace ferrule::test
