// Importing and generating RSA private keys. Only verdicts and lengths are made public.
#include <utility>

#include "engine/composed/powers.hpp"

namespace ferrule::engine {
namespace {

using job::Outcome;
using job::RsaKeyStorage;

constexpr std::size_t max_prime_size = RsaKeyStorage::max_prime_size;
constexpr std::size_t max_modulus_size = RsaKeyStorage::max_modulus_size;
constexpr std::size_t max_exponent_size = sizeof(RsaKeyStorage::public_exponent);
constexpr std::uint8_t usual_exponent[] = {1, 0, 1};

Bytes keep(Bytes number, MutableBytes storage, std::size_t size) {
  natural::assign(storage.first(size), number);
  return storage.first(size);
}

Bytes keep(Bytes number, MutableBytes storage) { return keep(number, storage, number.size()); }

ct::Mask agrees(Bytes given, Bytes derived) {
  return given.empty() ? ct::Mask::from_bit(1) : natural::is_equal(given, derived);
}

// Sets `exponent` to d mod (prime - 1), and returns whether that undoes e.
ct::Mask derive_exponent(const RsaComponents& key, Bytes prime, MutableBytes exponent) {
  Secret<max_prime_size> order_storage;
  const Bytes order = keep(prime, order_storage);
  order_storage[order.size() - 1] ^= 1;
  natural::divide(key.private_exponent, order, {}, exponent);

  Secret<max_prime_size + max_exponent_size> product_storage;
  const MutableBytes product = product_storage.first(prime.size() + key.public_exponent.size());
  natural::multiply(exponent, key.public_exponent, product);
  natural::divide(product, order, {}, product);
  return natural::is_equal(product, natural::one);
}

// Checking a coefficient is far quicker than deriving one.
ct::Mask derive_coefficient(const RsaComponents& key, Bytes given, MutableBytes coefficient) {
  Secret<max_prime_size> storage;
  const MutableBytes residue = storage.first(key.prime1.size());
  natural::multiply_modulo_secret(key.prime2, natural::one, key.prime1, residue);
  if (given.empty()) return natural::invert(residue, key.prime1, coefficient);
  natural::assign(coefficient, given);
  natural::multiply_modulo_secret(residue, coefficient, key.prime1, residue);
  return natural::is_less(given, key.prime1) & natural::is_equal(residue, natural::one);
}

// Adds the three numbers that follow from the others, and returns whether all is consistent.
bool complete_key(const RsaComponents& given, RsaKeyStorage& storage, RsaComponents& key) {
  const MutableBytes exponent1 = MutableBytes{storage.exponent1}.first(key.prime1.size());
  const MutableBytes exponent2 = MutableBytes{storage.exponent2}.first(key.prime2.size());
  const MutableBytes coefficient = MutableBytes{storage.coefficient}.first(key.prime1.size());
  key.exponent1 = exponent1;
  key.exponent2 = exponent2;
  key.coefficient = coefficient;
  const ct::Mask sound = derive_exponent(key, key.prime1, exponent1) &
                         derive_exponent(key, key.prime2, exponent2) &
                         derive_coefficient(key, given.coefficient, coefficient);
  return (sound & agrees(given.exponent1, exponent1) & agrees(given.exponent2, exponent2))
      .declassify();
}

// Keeps p and q if they are proper factors of n, of a size that fits.
bool keep_primes(Bytes p, Bytes q, RsaKeyStorage& storage, RsaComponents& key) {
  p = natural::trimmed(p);
  q = natural::trimmed(q);
  if (p.size() > max_prime_size || q.size() > max_prime_size) return false;
  Secret<max_modulus_size> product;
  natural::multiply(p, q, product);
  const ct::Mask proper = natural::is_less(natural::one, p) & natural::is_less(natural::one, q);
  if (!(proper & natural::is_equal(product, key.modulus)).declassify()) return false;
  key.prime1 = keep(p, storage.prime1);
  key.prime2 = keep(q, storage.prime2);
  return true;
}

// SP 800-56B, C.1. Any base to the power de - 1 is 1, and for half of all bases the last square
// root on the way there is neither 1 nor -1, and so shares a factor with n. The time depends on the
// key.
[[gnu::noinline]] Outcome recover_primes(job::RsaImportKey& job, bool& found) {
  const RsaComponents& key = job.numbers;
  const Bytes n = key.modulus;
  Secret<max_modulus_size + max_exponent_size> exponent_storage;
  const MutableBytes odd = exponent_storage.first(n.size() + key.public_exponent.size());
  natural::multiply(key.private_exponent, key.public_exponent, odd);
  if (ct::declassify(odd.back() & 1U) == 0) return Outcome::done;  // d is wrong.
  odd.back() ^= 1;
  const std::size_t twos = natural::remove_twos(odd);

  Secret<max_modulus_size> first, second;
  MutableBytes root = first.first(n.size());
  MutableBytes square = second.first(n.size());
  const auto is_one = [](Bytes number) {
    return natural::is_equal(number, natural::one).declassify();
  };
  for (std::uint8_t base = 2; base != 0; ++base) {
    FERRULE_PART(raise(job.route, {&base, 1}, odd, n, square));
    if (is_one(square)) continue;
    for (std::size_t i = 0; i < twos && !is_one(square); ++i) {
      std::swap(root, square);
      natural::multiply_modulo_public(root, root, n, square);
    }
    if (!is_one(square)) break;  // d is wrong.
    natural::subtract(root, natural::one);
    if (natural::invert(root, n, {}, root).declassify()) continue;  // The root was -1.
    natural::divide(n, natural::trimmed(root), square, {});
    if (natural::is_less(root, square).declassify()) std::swap(root, square);
    found = keep_primes(root, square, job.storage, job.numbers);
    break;
  }
  return Outcome::done;
}

// FIPS 186-5, A.1.3, steps 4 and 5. Every candidate is drawn afresh, so the rejected ones say
// nothing of the prime. The two top bits make the modulus long enough, and the two bottom bits keep
// the primality test constant-time.
Outcome find_prime(PrimeSearch& search, MutableBytes prime) {
  constexpr unsigned rounds = 8;  // More than table B.1 asks for any size.
  for (std::size_t tries = 20 * (8 * prime.size()); tries > 0 && search.draw(prime); --tries) {
    prime.front() |= 0xc0;
    prime.back() |= 3;
    bool passed = false;
    FERRULE_PART(search.test(prime, rounds, passed));
    if (!passed) continue;
    Secret<sizeof usual_exponent> residue;
    natural::divide(prime, usual_exponent, {}, residue);
    if (!natural::is_equal(residue, natural::one).declassify()) return Outcome::done;
  }
  search.give_up();
  return Outcome::done;
}

// Whether they differ above their lowest (bits - 96), which is more than step 5.5 asks.
bool are_far_apart(Bytes p, Bytes q) {
  std::array<Secret<12>, 2> differences;
  natural::assign(differences[0], p.first(12));
  natural::assign(differences[1], q.first(12));
  natural::subtract(differences[0], q.first(12));
  natural::subtract(differences[1], p.first(12));
  return (natural::is_less(natural::one, differences[0]) &
          natural::is_less(natural::one, differences[1]))
      .declassify();
}

// d = 1 / e modulo L = lcm(p - 1, q - 1), as (1 + L * (-1 / L mod e)) / e.
[[gnu::noinline]] void derive_private_exponent(Bytes p, Bytes q, MutableBytes d) {
  std::array<Secret<max_prime_size>, 3> storage;
  const MutableBytes half_p = storage[0].first(p.size());
  const MutableBytes half_q = storage[1].first(p.size());
  const MutableBytes common = storage[2].first(p.size());
  natural::assign(half_p, p);
  natural::assign(half_q, q);
  natural::halve(half_p);
  natural::halve(half_q);
  natural::invert(half_p, half_q, {}, common);

  Secret<max_modulus_size + sizeof usual_exponent> multiple_storage;
  const MutableBytes multiple = multiple_storage.first(d.size() + sizeof usual_exponent);
  natural::multiply(half_p, half_q, multiple);
  natural::add(multiple, multiple);
  natural::divide(multiple, common, d, {});

  Secret<sizeof usual_exponent> inverse, factor;
  natural::divide(d, usual_exponent, {}, inverse);
  natural::invert(inverse, usual_exponent, inverse);
  natural::assign(factor, usual_exponent);
  natural::subtract(factor, inverse);
  natural::multiply(d, factor, multiple);
  natural::add(multiple, natural::one);
  natural::divide(multiple, usual_exponent, d, {});
}

}  // namespace

Outcome Composed::run(job::RsaImportKey& job) {
  const RsaComponents& given = job.given;
  RsaComponents& key = job.numbers;
  key.modulus = keep(natural::trimmed(given.modulus), job.storage.modulus);
  key.public_exponent = keep(natural::trimmed(given.public_exponent), job.storage.public_exponent);
  if (!natural::is_less(given.private_exponent, key.modulus).declassify()) return Outcome::done;
  key.private_exponent =
      keep(given.private_exponent, job.storage.private_exponent, key.modulus.size());

  bool has_primes = false;
  if (given.prime1.empty() && given.prime2.empty()) {
    FERRULE_PART(recover_primes(job, has_primes));
  } else {
    has_primes = keep_primes(given.prime1, given.prime2, job.storage, key);
  }
  job.valid = has_primes && complete_key(given, job.storage, key);
  return Outcome::done;
}

Outcome Composed::run(job::RsaGenerateKey& job) {
  const std::size_t half = job.modulus_size / 2;
  const MutableBytes p = MutableBytes{job.storage.prime1}.first(half);
  const MutableBytes q = MutableBytes{job.storage.prime2}.first(half);
  const MutableBytes n = MutableBytes{job.storage.modulus}.first(job.modulus_size);
  const MutableBytes d = MutableBytes{job.storage.private_exponent}.first(job.modulus_size);
  job.numbers = {n, keep(usual_exponent, job.storage.public_exponent), d, p, q};

  Secret<PrimeSearch::scratch_size(max_prime_size)> scratch;
  PrimeSearch search{job.route, job.random, job.randomness, scratch};
  FERRULE_PART(find_prime(search, p));
  FERRULE_PART(find_prime(search, q));
  // A sound generator fails this, or the test of d below, once in 2^90 keys.
  if (!are_far_apart(p, q)) search.give_up();
  if (job.randomness != Status::ok) return Outcome::done;

  natural::multiply(p, q, n);
  ct::declassify(n);  // The public key.
  derive_private_exponent(p, q, d);
  if (ct::is_zero(d.first(half)).declassify()) search.give_up();  // A.1.1: d > 2^(bits / 2).
  return complete_key({}, job.storage, job.numbers) ? Outcome::done : Outcome::fault;
}

}  // namespace ferrule::engine
