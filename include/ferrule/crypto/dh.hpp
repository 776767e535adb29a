// Diffie-Hellman in a finite field (SP 800-56A, 5.7.1.1). group_key.hpp describes the keys.
#pragma once

#include "ferrule/crypto/group_key.hpp"

namespace ferrule {

class DhParameters : public detail::GroupParameters {
 public:
  static constexpr std::size_t min_bits = 2048, max_bits = 8192;
  static constexpr std::size_t max_private_key_size = max_bits / 8;
  static constexpr JobKind kind = JobKind::dh;

  constexpr DhParameters() = default;
  explicit DhParameters(const GroupNumbers& numbers, Route route = {}) {
    (void)set(numbers, route);
  }

  // Checks the sizes, that g is in [2, p - 2] and, if q is given, that g ^ q is 1. Without q,
  // peers' keys can only be checked for range, so p must be a safe prime.
  Status set(const GroupNumbers& numbers, Route route = {}) {
    return set_within(min_bits, max_bits, numbers, route);
  }

 private:
  friend struct NamedDhGroup;
  constexpr DhParameters(const GroupNumbers& trusted, std::size_t private_key_size)
      : GroupParameters{trusted, private_key_size} {}
};

// RFC 7919. Their primes are safe, so q is left out. Keys made in them are short (section 5.2).
extern const DhParameters ffdhe2048, ffdhe3072, ffdhe4096, ffdhe6144, ffdhe8192;

namespace legacy {

// Also takes groups that are too small to trust.
class DhParameters : public ferrule::DhParameters {
 public:
  static constexpr std::size_t min_bits = 1024;

  constexpr DhParameters() = default;
  explicit DhParameters(const GroupNumbers& numbers, Route route = {}) {
    (void)set(numbers, route);
  }
  Status set(const GroupNumbers& numbers, Route route = {}) {
    return set_within(min_bits, max_bits, numbers, route);
  }
};

}  // namespace legacy

using DhPrivateKey = GroupPrivateKey<DhParameters>;
using DhPublicKey = GroupPublicKey<DhParameters>;

// Writes key.parameters().size() bytes at the start of `secret`, leading zeros included, or on
// failure nothing. They are not a key yet: pass them through HKDF.
Status dh(const DhPrivateKey& key, const DhPublicKey& peer, MutableBytes secret);

// dh() as an operation (see task.hpp).
class DhAgreement : public detail::Operation<DhAgreement> {
 public:
  DhAgreement(const DhPrivateKey& key, const DhPublicKey& peer, MutableBytes secret);

 private:
  friend Operation;
  auto& work() { return job_; }
  Status finish();

  MutableBytes output_;
  Secret<DhParameters::max_bits / 8> secret_;
  job::GroupPower<JobKind::dh> job_;
};

}  // namespace ferrule
