// X25519 by OpenSSL.
#pragma once

#include <openssl/evp.h>

#include <bit>

#include "kernel/operands.hpp"

namespace ferrule::test {

// OpenSSL refuses to return all zeros, so that is what a refusal gives here.
inline Bytes32 openssl_x25519(const Bytes32& scalar, const Bytes32& u) {
  EVP_PKEY* own = EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, nullptr, scalar.data(), 32);
  EVP_PKEY* peer = EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, nullptr, u.data(), 32);
  EVP_PKEY_CTX* context = EVP_PKEY_CTX_new(own, nullptr);
  REQUIRE(EVP_PKEY_derive_init(context) == 1);
  REQUIRE(EVP_PKEY_derive_set_peer(context, peer) == 1);
  Bytes32 shared{};
  std::size_t size = shared.size();
  if (EVP_PKEY_derive(context, shared.data(), &size) != 1) shared = {};
  EVP_PKEY_CTX_free(context);
  EVP_PKEY_free(peer);
  EVP_PKEY_free(own);
  return shared;
}

inline Bytes32 little_endian(const Number& number) { return std::bit_cast<Bytes32>(number); }

}  // namespace ferrule::test
