// Inputs for the operations, and the parts of their table.
#pragma once

#include <array>

#include "base/constant_time.hpp"
#include "constant_time/operation.hpp"
#include "ferrule/crypto/random.hpp"
#include "ferrule/crypto/rsa_private_key.hpp"

namespace ferrule::timing {

extern const Operations cipher_operations, hash_operations, curve_operations, modular_operations,
    lattice_operations, key_file_operations, tls_operations;

// Nonces, labels and the like: up to 128 bytes.
Bytes public_bytes(std::size_t size);

// Always the same bytes. The first is 1, so that they are a scalar on any curve of their size.
void fill_arbitrarily(MutableBytes bytes);

template <std::size_t Size>
struct Arbitrary : std::array<std::uint8_t, Size> {
  Arbitrary() { fill_arbitrarily(*this); }
};

template <std::size_t Size>
struct Concealed : Arbitrary<Size> {
  Concealed() { conceal(*this); }
};

// A generator whose every sample of entropy is secret.
class SecretRandom : public Random {
 public:
  explicit SecretRandom(std::uint32_t seed = 1, const DrbgMechanism& mechanism = hmac_drbg_sha256)
      : Random{EntropySource{&read, &state_, 8}, mechanism}, state_{seed} {}

 private:
  static Result<std::size_t> read(void* state, MutableBytes output);

  std::uint32_t state_;
};

// Views n, d, p and q, as the benchmark stores them.
RsaComponents rsa_numbers_in(Bytes stored);
// The same for p, g and q.
GroupNumbers group_numbers_in(Bytes stored, std::size_t prime_size);

// Status::ok if the call failed in that way.
inline Status expect(Status wanted, Status found) {
  if (found == wanted) return Status::ok;
  return found == Status::ok ? Status::result_check_failed : found;
}

// Shows that an operation did its work.
inline Status expect_equal(Bytes left, Bytes right) {
  return equal_in_constant_time(left, right) ? Status::ok : Status::result_check_failed;
}

// Runs an operation one step at a time.
Status poll_to_end(auto&& operation) {
  Status status = Status::pending;
  while (status == Status::pending) {
    WorkBudget budget = WorkBudget::smallest();
    status = operation.poll(budget);
  }
  return status;
}

}  // namespace ferrule::timing
