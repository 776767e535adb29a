// Random bytes for keys and nonces: a DRBG, fed by a health-tested entropy source.
#pragma once

#include "ferrule/crypto/entropy.hpp"
#include "ferrule/crypto/hmac_drbg.hpp"

namespace ferrule {

// HMAC_DRBG with SHA-256. It seeds itself on first use and reseeds every `reseed_interval`
// requests. One thread uses it at a time.
class Random {
 public:
  static constexpr std::uint32_t reseed_interval = 10000;

  // There is no default source: pass board_entropy, or your own. `personalization`, such as a
  // serial number, must outlive this object. `route` is for the DRBG's hashing.
  explicit Random(const EntropySource& source, Bytes personalization = {}, Route route = {})
      : entropy_{source}, drbg_{sha256, route}, personalization_{personalization} {}

  // On failure `output` is zeroed, and the next call tests the source afresh.
  Status fill(MutableBytes output);

  // Mixes in fresh entropy now: after restoring a snapshot or forking, say.
  Status reseed();

 private:
  Status generate(MutableBytes output);

  detail::TestedEntropy entropy_;
  HmacDrbg drbg_;
  Bytes personalization_;
  std::uint32_t requests_left_ = 0;
};

}  // namespace ferrule
