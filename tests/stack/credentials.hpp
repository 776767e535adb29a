// Certificates for each type of key, made by OpenSSL.
#pragma once

#include "pki/support/certificates.hpp"
#include "stack/residue.hpp"

namespace ferrule::test {

struct Credentials {
  // `name` is p256, p384, p521, ed25519, rsa2048 or rsa4096. An RSA-4096 leaf cannot sign.
  explicit Credentials(const std::string& name);

  void add_key_to(Secrets& secrets) const;

  Signing how;
  TestCertificate root, own;
  Buffer revocations;
};

}  // namespace ferrule::test
