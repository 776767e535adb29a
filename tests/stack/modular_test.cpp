#include "crypto/modular/rsa_numbers.hpp"
#include "ferrule/crypto/dh.hpp"
#include "firmware/apps/bench/modular_inputs.hpp"
#include "stack/limits.hpp"

namespace ferrule::test {
namespace {

namespace stored = app::bench;

void add_primes(Secrets& secrets, const Integer& p, const Integer& q, const Integer& d) {
  secrets.add_filed("d", big_endian(d));
  secrets.add_filed("1 / q", big_endian(q.inverse(p)));
  secrets.add("the count of units", (p - 1) * (q - 1) % power_of_two(8 * size_of(p)));
  for (const Integer& prime : {p, q}) {
    secrets.add_filed("a prime", big_endian(prime));
    secrets.add_filed("a prime's exponent", big_endian(d % (prime - 1)));
    // Any known number modulo a prime gives that prime away.
    secrets.add_residue("R modulo a prime", power_of_two(8 * size_of(prime)), prime);
  }
}

// Without its primes, a key takes the path that finds them.
void check_rsa(Device& device, const std::string& scenario, Bytes key, bool has_primes = true) {
  const RsaNumbers numbers = RsaNumbers::stored(key);
  const std::string name = "rsa" + std::to_string(8 * numbers.size());
  INFO(name, " ", scenario);
  const Buffer message = Seeded{2}.bytes(24);
  std::vector<Buffer> inputs{Seeded{1}.bytes(48), message};
  for (std::size_t i = 0; i < numbers.bytes.size(); ++i) {
    inputs.push_back(has_primes || i <= RsaNumbers::d ? numbers.bytes[i] : Buffer{});
  }
  device.start(name);
  REQUIRE_OK(device.run(scenario, inputs));

  Secrets secrets;
  const Integer n = numbers[RsaNumbers::n], d = numbers[RsaNumbers::d];
  const Integer primes[] = {numbers[RsaNumbers::p], numbers[RsaNumbers::q]};
  add_primes(secrets, primes[0], primes[1], d);
  secrets.add("the message", message);
  for (const Buffer& ciphertext : device.all("ciphertext")) {
    const Integer padded = power(Integer::from_bytes(ciphertext), d, n);
    secrets.add_residue("the padded message", padded, n);
    for (const Integer& prime : primes) secrets.add_residue("half of it", padded, prime);
  }
  for (const Buffer& bytes : device.all("signature")) {
    const Integer signature = Integer::from_bytes(bytes);
    for (const Integer& prime : primes) secrets.add_residue("half a signature", signature, prime);
  }
  // Anyone can recover the salt.
  for (const Buffer& draw : device.all("draw")) {
    if (scenario == "rsa-signing" && draw.size() == 48) device.public_values.push_back({"", draw});
  }
  check_device(device, secrets);
}

TEST_CASE("RSA keeps to its stack and leaves no part of its key, blinding or message") {
  Device device;
  for (const char* scenario : {"rsa-signing", "rsa-encryption", "rsa-files"}) {
    check_rsa(device, scenario, stored::rsa2048_key);
  }
  check_rsa(device, "rsa-files", stored::rsa4096_key);
  check_rsa(device, "rsa-import", stored::rsa1024_key, /*has_primes=*/false);
}

TEST_CASE("Long RSA keys, and making one, keep to their stack and leave no secret") {
  if (!runs_slow_cases("long RSA keys and their generation")) return;
  Device device;
  for (const Bytes key : {Bytes{stored::rsa3072_key}, Bytes{stored::rsa4096_key}}) {
    check_rsa(device, "rsa-signing", key);
    check_rsa(device, "rsa-encryption", key);
  }
  check_rsa(device, "rsa-import", stored::rsa4096_key, /*has_primes=*/false);

  device.start("rsa1024");
  REQUIRE_OK(device.run("rsa-generation", {Buffer(128)}));
  const auto number = [&](const char* name) { return Integer::from_bytes(device.first(name)); };
  REQUIRE_EQ(power(2, number("d") * 65537, number("p") * number("q")), 2);
  Secrets secrets;
  add_primes(secrets, number("p"), number("q"), number("d"));
  check_device(device, secrets);
}

TEST_CASE("DSA keeps to its stack and leaves no key or nonce") {
  const Bytes group = stored::dsa2048_group;
  const Buffer p = buffer_of(group.first(256)), g = buffer_of(group.subspan(256, 256));
  const Buffer q = buffer_of(group.last(32)), digest = Seeded{1}.bytes(32);
  Device device;
  device.start("dsa2048");
  REQUIRE_OK(device.run("dsa", {digest, p, q, g}));

  const auto number = Integer::from_bytes;
  const Buffer signature = device.first("signature");
  const Integer order = number(q), key = number(device.first("key"));
  const Integer r = number(Bytes{signature}.first(32)), s = number(Bytes{signature}.last(32));
  const Integer nonce = (number(digest) + r * key) * s.inverse(order) % order;
  REQUIRE_EQ(power(number(g), nonce, number(p)) % order, r);
  Secrets secrets;
  secrets.add_filed("the key", device.first("key"));
  secrets.add_residue("the key", key, order);
  secrets.add_residue("the nonce", nonce, order);
  secrets.add_residue("the nonce's inverse", nonce.inverse(order), order);
  secrets.add_residue("r times the key", r * key, order);
  secrets.add_residue("s times the nonce", s * nonce, order);
  check_device(device, secrets);
}

void check_diffie_hellman(const DhParameters& group) {
  const std::string name = "ffdhe" + std::to_string(group.bits());
  const Integer p = Integer::from_bytes(group.numbers().p);
  const Integer peer = power(2, Integer::from_bytes(Seeded{1}.bytes(32)), p);
  Device device;
  device.start(name);
  REQUIRE_OK(device.run(name, {big_endian(peer)}));
  const Integer shared = power(peer, Integer::from_bytes(device.first("key")), p);
  REQUIRE_EQ(Integer::from_bytes(device.first("shared secret")), shared);
  Secrets secrets;
  secrets.add_filed("the key", device.first("key"));
  secrets.add_residue("the shared secret", shared, p);
  check_device(device, secrets);
}

TEST_CASE("Diffie-Hellman keeps to its stack and leaves no key or shared secret") {
  check_diffie_hellman(ffdhe2048);
}

TEST_CASE("Diffie-Hellman's larger groups keep to their stack and leave no secret") {
  if (!runs_slow_cases("the larger groups")) return;
  for (const auto* group : {&ffdhe3072, &ffdhe4096, &ffdhe6144, &ffdhe8192}) {
    check_diffie_hellman(*group);
  }
}

}  // namespace
}  // namespace ferrule::test
