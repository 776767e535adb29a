// What the known-answer tests of RSA, DSA and Diffie-Hellman share.
#pragma once

#include "ferrule/crypto/operation.hpp"
#include "ferrule/crypto/random.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {

// Wrong arithmetic is often caught by the library's own checks, before there is an answer to
// compare.
inline Status expect_no_refusal(Status status) {
  for (const Status refusal :
       {Status::result_check_failed, Status::decryption_failed, Status::signature_mismatch,
        Status::parameters_invalid, Status::public_key_invalid}) {
    status = expect_acceptance(status, refusal);
  }
  return status;
}

// Blinds the published keys of these tests, on parts that may have no entropy source.
class FixedRandom : public Random {
 public:
  explicit FixedRandom(Route route)
      : Random{{count, &next_, 8}, {}, detail::hashing_route(route)} {}

 private:
  static Result<std::size_t> count(void* next, MutableBytes output) {
    for (std::uint8_t& byte : output) byte = (*static_cast<std::uint8_t*>(next))++;
    return output.size();
  }

  std::uint8_t next_ = 0;
};

}  // namespace ferrule::selftest
