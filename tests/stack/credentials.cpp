#include "stack/credentials.hpp"

#include <openssl/evp.h>

namespace ferrule::test {
namespace {

TestKey key_of_type(const std::string& name) {
  if (name == "p256") return TestKey::p256();
  if (name == "p384") return TestKey::p384();
  if (name == "p521") return TestKey::p521();
  if (name == "ed25519") return TestKey::ed25519();
  return name == "rsa2048" ? TestKey::two_prime_rsa() : TestKey::rsa(4096);
}

}  // namespace

// SHA-512 and PSS take the most stack.
Credentials::Credentials(const std::string& name)
    : how{"SHA512", name.starts_with("rsa")},
      root{ca("/CN=Root", key_of_type(name))
               .with("nameConstraints", "permitted;DNS:example")
               .self_signed(how)},
      own{leaf("DNS:server.example", key_of_type(name)).signed_by(root, how)},
      revocations{CrlDraft{.other_entries = 2}.signed_by(root, how)} {}

void Credentials::add_key_to(Secrets& secrets) const {
  Buffer seed(32);
  std::size_t size = seed.size();
  if (EVP_PKEY_get_raw_private_key(own.key.openssl(), seed.data(), &size) == 1) {
    return secrets.add("the private key", seed);
  }
  for (const char* name : {"priv", "d", "rsa-factor1", "rsa-factor2", "rsa-exponent1",
                           "rsa-exponent2", "rsa-coefficient1"}) {
    const Integer number;
    BIGNUM* place = number.get();
    if (EVP_PKEY_get_bn_param(own.key.openssl(), name, &place) == 1) {
      secrets.add("the private key", number);
    }
  }
}

}  // namespace ferrule::test
