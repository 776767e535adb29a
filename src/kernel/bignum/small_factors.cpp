// Trial division without dividing: the candidates for a key's primes are secret.
#include <array>

#include "kernel/bignum/montgomery.hpp"
#include "kernel/bignum/natural.hpp"

namespace ferrule::kernel::natural {
namespace {

constexpr auto odd_primes = [] {
  std::array<std::uint16_t, 308> primes{};  // Those below 2048.
  std::size_t found = 0;
  for (std::uint16_t number = 3; found < primes.size(); number += 2) {
    bool prime = true;
    for (int factor = 3; factor * factor <= number; factor += 2) prime &= number % factor != 0;
    if (prime) primes[found++] = number;
  }
  return primes;
}();

// Montgomery reduction, a byte at a time, leaves number / 256^size modulo the prime, and at most
// the prime itself.
ct::Mask divides(std::uint32_t prime, Bytes number) {
  const std::uint32_t inverse = bignum::negated_inverse(prime);
  std::uint32_t rest = 0;
  for (std::size_t i = number.size(); i-- > 0;) {
    rest += number[i];
    rest = (rest + (rest * inverse & 0xff) * prime) >> 8;
  }
  return ct::Mask::is_zero(rest) | ct::Mask::equal(rest, prime);
}

}  // namespace

bool has_small_factor(Bytes number) {
  for (const std::uint16_t prime : odd_primes) {
    // A candidate with a factor is thrown away.
    if (divides(prime, number).declassify()) return true;
  }
  return false;
}

}  // namespace ferrule::kernel::natural
