// A key of any type that can sign certificates and handshakes.
#pragma once

#include <optional>

#include "ferrule/pki/key_files.hpp"
#include "ferrule/pki/signer.hpp"

namespace ferrule::test::guest {

class AnySigningKey {
 public:
  // Empty if the file holds no such key.
  std::optional<pki::Signer> read(Bytes file) {
    std::optional<pki::Signer> signer;
    const auto is_read_as = [&](auto& key) {
      if (pki::read_private_key(file, key) == Status::ok) signer.emplace(key);
      return signer.has_value();
    };
    (void)(is_read_as(p256_) || is_read_as(p384_) || is_read_as(p521_) || is_read_as(ed25519_) ||
           is_read_as(rsa_));
    return signer;
  }

 private:
  EcPrivateKey<P256> p256_;
  EcPrivateKey<P384> p384_;
  EcPrivateKey<P521> p521_;
  Ed25519PrivateKey ed25519_;
  RsaPrivateKey rsa_;
};

}  // namespace ferrule::test::guest
