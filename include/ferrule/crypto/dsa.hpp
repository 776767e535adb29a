// DSA (FIPS 186-4), which FIPS 186-5 has withdrawn. It works on a digest of 20 to 64 bytes. A
// signature is r then s, each as long as q. group_key.hpp describes the keys.
#pragma once

#include "ferrule/crypto/ecdsa.hpp"
#include "ferrule/crypto/group_key.hpp"

namespace ferrule::legacy {

// The memory of generated parameters.
struct DsaParameterStorage {
  std::array<std::uint8_t, job::max_dsa_prime_size> p{}, g{};
  std::array<std::uint8_t, job::max_dsa_order_size> q{};
  // With these, anyone can check how the primes were made (A.1.1.3). The seed is as long as q.
  std::array<std::uint8_t, job::max_dsa_order_size> seed{};
  std::uint32_t counter = 0;
};

class DsaParameters : public ferrule::detail::GroupParameters {
 public:
  static constexpr std::size_t min_bits = 1024, max_bits = 8 * job::max_dsa_prime_size;
  static constexpr std::size_t max_private_key_size = job::max_dsa_order_size;
  static constexpr std::size_t max_signature_size = 2 * job::max_dsa_order_size;
  static constexpr std::size_t max_der_signature_size = max_signature_size + 8;
  static constexpr JobKind kind = JobKind::dsa;

  constexpr DsaParameters() = default;
  explicit DsaParameters(const GroupNumbers& numbers, Route route = {}) {
    (void)set(numbers, route);
  }

  // Checks that q has 160, 224 or 256 bits, that g is in [2, p - 2], and that g ^ q is 1.
  Status set(const GroupNumbers& numbers, Route route = {});

  // A.1.1.2 with SHA-256, and A.2.1. The bits of p and q are 1024 and 160, 2048 and 224, 2048 and
  // 256, or 3072 and 256. This takes a minute or more on a microcontroller.
  Status generate(std::size_t p_bits, std::size_t q_bits, Random& random,
                  DsaParameterStorage& storage, Route route = {});

  std::size_t signature_size() const { return 2 * numbers().q.size(); }
};

using DsaPrivateKey = GroupPrivateKey<DsaParameters>;
using DsaPublicKey = GroupPublicKey<DsaParameters>;

// These write key.parameters().signature_size() bytes at the start of `signature`, or on failure
// nothing. The nonce is made as for ECDSA: hedged, or by RFC 6979 from the digest's `hash`.
Status dsa_sign(const DsaPrivateKey& key, Bytes digest, Random& random, MutableBytes signature);
Status dsa_sign_deterministic(const DsaPrivateKey& key, const HashAlgorithm& hash, Bytes digest,
                              MutableBytes signature);

// Status::ok only if the signature is right.
Status dsa_verify(const DsaPublicKey& key, Bytes digest, Bytes signature);

// A Dss-Sig-Value (RFC 3279, 2.2.2) has the form of ECDSA's, and these work as they do there.
inline Result<std::size_t> dsa_signature_to_der(Bytes signature, MutableBytes der) {
  return ecdsa_signature_to_der(signature, der);
}
inline Status dsa_signature_from_der(Bytes der, MutableBytes signature) {
  return ecdsa_signature_from_der(der, signature);
}

}  // namespace ferrule::legacy
