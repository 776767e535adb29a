// RSA keys worked out with OpenSSL's numbers, and blocks padded by hand.
#pragma once

#include "crypto/public_key/openssl_key.hpp"
#include "ferrule/crypto/rsa_private_key.hpp"
#include "support/reference.hpp"

namespace ferrule::test {

struct SeededRandom {
  Seeded seeded{1};
  Random random{seeded.entropy()};
};

// Its two top bits are set, and it is not 1 modulo e.
inline Integer seeded_prime(Seeded& seeded, std::size_t bits, const Integer& e) {
  Integer prime = power_of_two(bits) - any_below(seeded, power_of_two(bits - 4)) * 2 - 1;
  while (prime % e == 1 || BN_check_prime(prime.get(), nullptr, nullptr) != 1) prime = prime - 2;
  return prime;
}

struct RsaNumbers {
  enum Index { n, e, d, p, q, dp, dq, coefficient };

  RsaNumbers(const Integer& prime1, const Integer& prime2, const Integer& exponent) {
    const Integer secret = exponent.inverse((prime1 - 1) * (prime2 - 1));
    for (const Integer& number :
         {prime1 * prime2, exponent, secret, prime1, prime2, secret % (prime1 - 1),
          secret % (prime2 - 1), prime2.inverse(prime1)}) {
      bytes.push_back(big_endian(number));
    }
  }

  // The exponent is a prime.
  static RsaNumbers seeded(std::size_t p_bits, std::size_t q_bits,
                           const Integer& exponent = 65537) {
    Seeded source{p_bits + q_bits};
    const Integer first = seeded_prime(source, p_bits, exponent);
    return {first, seeded_prime(source, q_bits, exponent), exponent};
  }

  // One of the benchmark's keys, since long primes are slow to find.
  static RsaNumbers stored(Bytes key) {
    const std::size_t size = key.size() / 6;
    return {Integer::from_bytes(key.subspan(4 * size, size)), Integer::from_bytes(key.last(size)),
            65537};
  }

  Integer operator[](Index index) const { return Integer::from_bytes(bytes[index]); }
  std::size_t size() const { return bytes[n].size(); }

  RsaComponents components() const {
    return {bytes[n], bytes[e],  bytes[d],  bytes[p],
            bytes[q], bytes[dp], bytes[dq], bytes[coefficient]};
  }

  // RSAEP.
  Buffer encrypt_block(Bytes block) const {
    return big_endian(power(Integer::from_bytes(block), (*this)[e], (*this)[n]), size());
  }

  std::vector<Buffer> bytes;
};

inline OpensslKey openssl_key(const RsaComponents& key) {
  const auto number = Integer::from_bytes;
  return OpensslKey::of("RSA", {{"n", number(key.modulus)},
                                {"e", number(key.public_exponent)},
                                {"d", number(key.private_exponent)},
                                {"rsa-factor1", number(key.prime1)},
                                {"rsa-factor2", number(key.prime2)},
                                {"rsa-exponent1", number(key.exponent1)},
                                {"rsa-exponent2", number(key.exponent2)},
                                {"rsa-coefficient1", number(key.coefficient)}});
}

}  // namespace ferrule::test
