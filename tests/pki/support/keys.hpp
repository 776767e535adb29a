// Key pairs made by OpenSSL. A failure there is thrown as std::runtime_error.
#pragma once

#include <memory>

#include "support/testing.hpp"

struct evp_pkey_st;

namespace ferrule::test {

// How OpenSSL is to sign.
struct Signing {
  std::string digest = "SHA256";
  bool pss = false;
  int salt_size = -1;  // The digest's size.
};

// A copy shares the key.
class TestKey {
 public:
  static TestKey p256();
  static TestKey p384();
  static TestKey p521();
  static TestKey ed25519();
  // These are slow to make, so each size and index is made once and given out again.
  static TestKey rsa(unsigned bits = 2048, unsigned index = 0);
  // Of 2048 bits. Ferrule can use the private half of this one alone.
  static TestKey two_prime_rsa();

  // An EC key's private number, as EcPrivateKey takes it.
  Buffer scalar() const;
  Buffer public_key_info() const;

  // DER. The traditional form is SEC 1 or PKCS #1.
  Buffer pkcs8() const;
  Buffer traditional() const;
  Buffer encrypted_pkcs8() const;
  // PKCS #8.
  std::string pem() const;

  // Signatures are as TLS and X.509 send them.
  Buffer sign(Bytes message, const Signing& how = {}) const;
  bool verifies(Bytes message, Bytes signature, const Signing& how = {}) const;

  evp_pkey_st* openssl() const { return key_.get(); }

 private:
  explicit TestKey(evp_pkey_st* key);

  std::shared_ptr<evp_pkey_st> key_;
};

// With lines of `width` characters.
std::string to_pem(const std::string& label, Bytes der, std::size_t width = 64);

}  // namespace ferrule::test
