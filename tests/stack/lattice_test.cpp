// The secrets' seeds are worked out with OpenSSL's SHA-3, as the standards say.
#include "stack/derivations.hpp"
#include "stack/limits.hpp"
#include "support/reference.hpp"

namespace ferrule::test {
namespace {

Buffer slice(const Buffer& bytes, std::size_t start, std::size_t size) {
  return buffer_of(Bytes{bytes}.subspan(start, size));
}

// FIPS 203, algorithms 13, 14 and 17.
void check_ml_kem(Device& device, const std::string& name, std::uint8_t k) {
  INFO(name);
  device.start(name);
  REQUIRE_OK(device.run(name));
  const Buffer seed = device.all("draw").at(0), message = device.all("draw").at(1);
  const Buffer key_seeds = reference::hash("SHA3-512", joined(slice(seed, 0, 32), {k}));
  const Buffer key_hash = reference::hash("SHA3-256", device.first("public key"));
  const Buffer message_seeds = reference::hash("SHA3-512", joined(message, key_hash));
  REQUIRE_EQ(slice(key_seeds, 0, 32), slice(device.first("public key"), 384 * k, 32));
  REQUIRE_EQ(slice(message_seeds, 0, 32), device.first("shared secret"));

  Secrets secrets;
  secrets.add_filed("the seed", seed);
  secrets.add_filed("the secret vector", slice(device.first("expanded key"), 0, 384 * k));
  for (const Buffer& seeds : {key_seeds, message_seeds}) {
    const Buffer noise_seed = slice(seeds, 32, 32);
    secrets.add("the seed of the noise", noise_seed);
    for (std::uint8_t count = 0; count <= 2 * k; ++count) {
      secrets.add("the noise's bits", shake("SHAKE256", joined(noise_seed, {count}), 128));
    }
  }
  check_device(device, secrets);
}

TEST_CASE("ML-KEM keeps to its stack and leaves no key, noise or shared secret") {
  Device device;
  check_ml_kem(device, "mlkem512", 2);
  check_ml_kem(device, "mlkem768", 3);
  check_ml_kem(device, "mlkem1024", 4);
}

// FIPS 204, algorithms 6 and 7.
void check_ml_dsa(Device& device, std::uint8_t k, std::uint8_t l) {
  const std::string name = "mldsa" + std::to_string(10 * k + l);
  INFO(name);
  const Buffer message = Seeded{1}.bytes(200);
  device.start(name);
  REQUIRE_OK(device.run(name, {message}));
  const Buffer seed = device.all("draw").at(0), hedge = device.all("draw").at(1);
  const Buffer seeds = shake("SHAKE256", joined(seed, {k, l}), 128);
  const Buffer signing_key = slice(seeds, 96, 32);
  REQUIRE_EQ(signing_key, slice(device.first("expanded key"), 32, 32));
  const Buffer mu =
      shake("SHAKE256", joined(joined(device.first("its hash"), {0, 0}), message), 64);

  Secrets secrets;
  secrets.add_filed("the seed", seed);
  secrets.add("the seed of the secret vectors", slice(seeds, 32, 64));
  secrets.add("the seed of the masks",
              shake("SHAKE256", joined(joined(signing_key, hedge), mu), 64));
  check_device(device, secrets);
}

TEST_CASE("ML-DSA keeps to its stack and leaves no key or mask") {
  Device device;
  check_ml_dsa(device, 4, 4);
  check_ml_dsa(device, 6, 5);
  check_ml_dsa(device, 8, 7);
}

}  // namespace
}  // namespace ferrule::test
