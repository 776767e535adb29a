// The arithmetic around RSA, DSA and Diffie-Hellman, against OpenSSL's.
#include "kernel/bignum/natural.hpp"

#include "kernel/bignum/modexp.hpp"
#include "kernel/bignum/numbers.hpp"
#include "kernel/kernel_checks.hpp"

namespace ferrule::test {
namespace {

namespace natural = kernel::natural;

Buffer edge_bytes(Seeded& seeded, std::size_t size) {
  const Buffer limbs = edge_limbs(seeded, size / 4 + 1);
  return {limbs.rend() - std::ptrdiff_t(size), limbs.rend()};
}

Buffer odd_modulus(Seeded& seeded, std::size_t size) {
  Buffer modulus = edge_bytes(seeded, size);
  modulus.back() |= 3;
  if (modulus.front() == 0) modulus.front() = 1;
  return modulus;
}

Integer number(Bytes bytes) { return Integer::from_bytes(bytes); }

// Mostly short, and now and then the longest.
std::size_t any_size(Seeded& seeded, std::size_t longest) {
  return seeded.below(40) == 0 ? longest : 1 + seeded.below(40);
}

TEST_CASE("Sums, differences, products and comparisons of any two lengths match OpenSSL") {
  Seeded seeded{1};
  for (int trial = 0; trial < 400; ++trial) {
    const Buffer left = edge_bytes(seeded, any_size(seeded, 272));
    const Buffer right = trial % 8 == 0 ? joined({0}, Buffer{left.begin() + 1, left.end()})
                                        : edge_bytes(seeded, any_size(seeded, 272));
    const Integer a = number(left), b = number(right), limit = power_of_two(8 * left.size());
    INFO(a, " and ", b);
    CHECK_EQ(natural::is_less(left, right).declassify(), a < b);
    CHECK_EQ(natural::is_equal(left, right).declassify(), a == b);

    Buffer sum = left, difference = left, product(left.size() + right.size());
    natural::add(sum, right);
    CHECK_EQ(number(sum), (a + b) % limit);
    CHECK_EQ(natural::subtract(difference, right).declassify(), a < b % limit);
    CHECK_EQ(number(difference), (a - b) % limit);
    natural::multiply(left, right, product);
    CHECK_EQ(number(product), a * b);
  }
}

TEST_CASE("Division matches OpenSSL, by even divisors and those with leading zeros too") {
  Seeded seeded{2};
  for (int trial = 0; trial < 400; ++trial) {
    const Buffer dividend = edge_bytes(seeded, any_size(seeded, 1032));
    const Buffer divisor = edge_bytes(seeded, any_size(seeded, 1024));
    if (number(divisor) == 0) continue;
    Buffer quotient(dividend.size(), 0xa5), remainder(divisor.size(), 0xa5);
    natural::divide(dividend, divisor, quotient, remainder);
    INFO(number(dividend), " / ", number(divisor));
    CHECK_EQ(number(remainder), number(dividend) % number(divisor));
    CHECK_EQ(number(quotient) * number(divisor) + number(remainder), number(dividend));
  }
}

TEST_CASE("Inverses, common divisors and modular products match OpenSSL") {
  Seeded seeded{3};
  for (int trial = 0; trial < 200; ++trial) {
    const Buffer modulus = odd_modulus(seeded, any_size(seeded, trial < 60 ? 512 : 64));
    const Integer m = number(modulus);
    const Buffer value = big_endian(number(edge_bytes(seeded, modulus.size())) % m, modulus.size());
    const Buffer factor = edge_bytes(seeded, any_size(seeded, 512));
    INFO(number(value), " and ", number(factor), " modulo ", m);

    Integer expected;
    BN_gcd(expected.get(), number(value).get(), m.get(), Integer::context());
    Buffer result(modulus.size()), divisor(modulus.size());
    CHECK_EQ(natural::invert(value, modulus, result, divisor).declassify(), expected == 1);
    CHECK_EQ(number(divisor), expected);
    if (expected == 1) CHECK_EQ(number(result), number(value).inverse(m));

    using AtOnce = void (*)(Bytes, Bytes, Bytes, MutableBytes);
    for (const AtOnce multiply : std::initializer_list<AtOnce>{natural::multiply_modulo_secret,
                                                               natural::multiply_modulo_public}) {
      result = value;
      multiply(factor, result, modulus, result);
      CHECK_EQ(number(result), number(factor) * number(value) % m);
    }
  }
}

TEST_CASE("Secret exponentiation matches OpenSSL for each width of window") {
  Seeded seeded{4};
  for (const std::size_t size : {1U, 2U, 17U, 128U, 129U, 256U, 257U, 512U, 513U, 1024U}) {
    for (const Buffer& exponent : {Buffer{0}, Buffer{0, 1}, Buffer(3, 0xff), seeded.bytes(7)}) {
      const Buffer modulus = odd_modulus(seeded, size);
      const Integer base = any_below(seeded, number(modulus));
      Buffer result(size);
      kernel::bignum::modexp_secret(big_endian(base), exponent, modulus, result);
      INFO(base, " ^ ", to_hex(exponent), " mod ", number(modulus));
      CHECK_EQ(number(result), power(base, number(exponent), number(modulus)));
    }
  }
}

TEST_CASE("Trial division finds each odd prime below 2048, and nothing else") {
  const Integer prime = power_of_two(127) - 1;
  for (int factor = 3; factor < 2100; factor += 2) {
    const bool is_prime = BN_check_prime(Integer{factor}.get(), nullptr, nullptr) == 1;
    CHECK_EQ(natural::has_small_factor(big_endian(prime * factor)), factor < 2048 || !is_prime);
  }
}

}  // namespace
}  // namespace ferrule::test
