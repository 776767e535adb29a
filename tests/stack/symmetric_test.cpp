// Ciphers, hashes and what is built on them. Their every output is either shown to be public or is
// secret, so beside the search for known secrets, two runs must leave the same memory.
#include "stack/limits.hpp"
#include "support/reference.hpp"

namespace ferrule::test {
namespace {

struct SymmetricRun {
  // Runs a scenario with two sets of secrets, and leaves the second on the device.
  void run(const std::string& scenario, const std::string& subject, std::size_t key_size) {
    INFO(subject);
    Record before;
    for (const std::uint64_t seed : {1U, 2U}) {
      before = device;
      Seeded seeded{seed};
      key = seeded.bytes(key_size);
      text = seeded.bytes(203);
      device.start(subject, seed);
      REQUIRE_OK(device.run(scenario, {key, text, known, buffer_of(bytes_of(subject))}));
      device.leftovers.push_back(device.ram());
    }
    CHECK_EQ(differences(device, before), "");
    device.leftovers.pop_back();
    secrets = {};
    secrets.add("the key", key);
    secrets.add("the plaintext", text);
  }

  // The docs give the padded modes and CMAC for any cipher, and the other modes for each.
  void name_rows_of_tables() {
    std::map<std::string, std::uint32_t> rows;
    for (const auto& [name, used] : device.stacks) {
      const bool is_shared = name.find("pkcs7") != std::string::npos || name.ends_with("cmac");
      rows[is_shared ? name : name + "-tables"] = used;
    }
    device.stacks = rows;
  }

  void check_cipher(const std::string& scenario, const std::string& subject, std::size_t key_size) {
    run(scenario, subject, key_size);
    if (scenario.ends_with("-tables") && scenario != subject) name_rows_of_tables();
    if (scenario.starts_with("aes")) {
      const Buffer blocks = buffer_of(Bytes{text}.first(192));
      CHECK_EQ(device.first("ciphertext"), reference::aes("ECB", key, {}, blocks));
      secrets.add("the hash key", reference::aes("ECB", key, {}, Buffer(16)));
    }
    check_device(device, secrets);
  }

  Device device;
  Secrets secrets;
  Buffer key, text, known = Seeded{3}.bytes(16);
};

TEST_CASE_FIXTURE(SymmetricRun, "AES keeps to its stack and leaves no secret, in every mode") {
  for (const std::size_t bits : {128U, 192U, 256U}) {
    for (const char* scenario : {"aes", "aes-tables"}) {
      check_cipher(scenario, "aes" + std::to_string(bits), bits / 8);
    }
  }
}

TEST_CASE_FIXTURE(SymmetricRun, "The other ciphers keep to their stack and leave no secret") {
  check_cipher("chacha20", "chacha20", 32);
  check_cipher("ascon", "ascon", 16);
  check_cipher("sm4", "sm4", 16);
  check_cipher("sm4-tables", "sm4", 16);
  check_cipher("des", "des", 8);
  check_cipher("3des", "3des", 24);
  check_cipher("3des-tables", "3des", 24);
  check_cipher("arc4-tables", "arc4-tables", 16);
}

TEST_CASE_FIXTURE(SymmetricRun, "Hashes, HMAC and KDFs keep to their stack and leave no secret") {
  for (const std::string name :
       {"md5", "sha1", "sha224", "sha256", "sha384", "sha512", "sha512-224", "sha512-256",
        "sha3-224", "sha3-256", "sha3-384", "sha3-512", "sm3", "ascon-hash256"}) {
    run("hash", name, 32);
    if (name != "ascon-hash256") {  // OpenSSL lacks it.
      CHECK_EQ(device.first("derived key"), reference::hkdf(name, known, key, known, 150));
      secrets.add("the extracted key", reference::hmac(name, known, key));
    }
    for (const int pad : {0x36, 0x5c}) {
      Buffer padded = key;
      for (std::uint8_t& byte : padded) byte = std::uint8_t(byte ^ pad);
      secrets.add("the padded key", padded);
    }
    check_device(device, secrets);
  }
  for (const char* name : {"shake128", "shake256"}) {
    run(name, name, 0);
    check_device(device, secrets);
  }
}

TEST_CASE_FIXTURE(SymmetricRun, "Generators keep to their stack and leave no secret") {
  run("hmac-drbg", "sha256", 32);
  ReferenceDrbg expected{secrets, joined(joined(text, key), known)};
  CHECK_EQ(device.first("output"), expected.generate(100, key));
  expected.update(joined(text, key));
  check_device(device, secrets);

  run("hmac-drbg", "sha512", 32);
  check_device(device, secrets);
  for (const std::size_t bits : {128U, 192U, 256U}) {
    run("ctr-drbg", "aes" + std::to_string(bits), bits / 8);
    check_device(device, secrets);
  }
  run("random", "random", 0);
  check_device(device, secrets);
}

TEST_CASE_FIXTURE(SymmetricRun, "PSA's symmetric calls keep to their stack and leave no secret") {
  for (const char* name :
       {"psa-gcm", "psa-ccm", "psa-cbc", "psa-ctr", "psa-hmac", "psa-cmac", "psa-hkdf"}) {
    run(name, name, 32);
    check_device(device, secrets);
  }
  CHECK_EQ(device.first("derived key"), reference::hkdf("SHA256", {}, key, known, 32));
}

}  // namespace
}  // namespace ferrule::test
