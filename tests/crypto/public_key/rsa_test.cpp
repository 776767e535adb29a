#include "ferrule/crypto/rsa.hpp"

#include "crypto/public_key/openssl_key.hpp"

namespace ferrule::test {
namespace {

// Its modulus has many short primes: they are quick to find, and a verifier cannot tell.
class TestKey {
 public:
  explicit TestKey(std::size_t bits, const Integer& exponent = 65537) : e_{exponent} {
    Seeded seeded{bits};
    Integer totient = 1;
    for (std::size_t left = bits; left != 0; left = bits - std::size_t(BN_num_bits(n_.get()))) {
      // Primes just under a power of two keep the product just under one too.
      const std::size_t size = left < 256 ? left : 128;
      Integer prime = power_of_two(size) - any_below(seeded, power_of_two(size - 9)) * 2 - 1;
      while ((prime - 1) % e_ == 0 || BN_check_prime(prime.get(), nullptr, nullptr) != 1) {
        prime = prime - 2;
      }
      n_ = n_ * prime;
      totient = totient * (prime - 1);
    }
    d_ = e_.inverse(totient);
    modulus = big_endian(n_);
    exponent_ = big_endian(e_);
    (void)own.set(modulus, exponent_);
  }

  Buffer sign(Bytes digest, const OpensslKey::Options& options) const {
    return OpensslKey::rsa(n_, e_, d_).sign(digest, options);
  }
  Buffer recover(Bytes signature) const { return raised(signature, e_); }
  Buffer sign_encoding(Bytes encoding) const { return raised(encoding, d_); }

  Buffer modulus;
  legacy::RsaPublicKey own;

 private:
  Buffer raised(Bytes number, const Integer& exponent) const {
    return big_endian(power(Integer::from_bytes(number), exponent, n_), modulus.size());
  }

  Integer n_ = 1, e_, d_;
  Buffer exponent_;
};

OpensslKey::Options pkcs1(const HashAlgorithm& hash) { return {{"digest", hash.name}}; }

OpensslKey::Options pss(const HashAlgorithm& hash, const std::string& salt_size = "digest") {
  return {{"digest", hash.name}, {"rsa_padding_mode", "pss"}, {"rsa_pss_saltlen", salt_size}};
}

TEST_CASE("OpenSSL's signatures verify for each size, odd sizes too, and no altered one does") {
  Seeded seeded{1};
  const std::array hashes{&sha224, &sha256, &sha384, &sha512};
  std::size_t turn = 0;
  for (const std::size_t bits : {2048U, 2049U, 2050U, 2055U, 2081U, 3072U, 4095U, 4096U}) {
    INFO(bits, " bits");
    const TestKey key{bits, turn % 3 == 0 ? 65537 : turn % 3 == 1 ? 3 : 0x7fffffff};
    const RsaPublicKey own{key.own.modulus(), key.own.exponent()};
    REQUIRE_EQ(own.bits(), bits);
    const HashAlgorithm& hash = *hashes[turn++ % hashes.size()];
    const Buffer digest = seeded.bytes(hash.digest_size);
    const Buffer other = seeded.bytes(hash.digest_size);

    const Buffer padded = key.sign(digest, pkcs1(hash));
    const Buffer salted = key.sign(digest, pss(hash));
    INFO("PSS signature ", to_hex(salted));
    CHECK_OK(rsa_pkcs1_verify(own, hash, digest, padded));
    CHECK_OK(rsa_pss_verify(own, hash, digest, salted));
    CHECK_EQ(rsa_pkcs1_verify(own, hash, other, padded), Status::signature_mismatch);
    CHECK_EQ(rsa_pss_verify(own, hash, other, salted), Status::signature_mismatch);
    CHECK_EQ(rsa_pkcs1_verify(own, hash, digest, salted), Status::signature_mismatch);
    CHECK_EQ(rsa_pss_verify(own, hash, digest, padded), Status::signature_mismatch);
  }
}

TEST_CASE("Every byte of a PKCS #1 v1.5 or PSS encoding counts") {
  // With 1025 bits, a PSS encoding is a byte shorter than the modulus.
  for (const std::size_t bits : {1024U, 1025U}) {
    const TestKey key{bits, 3};
    const Buffer digest(32, 7);
    const Buffer padded = key.recover(key.sign(digest, pkcs1(sha256)));
    const Buffer salted = key.recover(key.sign(digest, pss(sha256, "0")));
    for (std::size_t i = 0; i < padded.size(); ++i) {
      INFO(bits, " bits, byte ", i);
      const auto spoilt = [&](Buffer encoding) {
        encoding[i] ^= i == 0 && bits == 1024 ? 0x80 : 1;
        return key.sign_encoding(encoding);
      };
      CHECK_EQ(rsa_pkcs1_verify(key.own, sha256, digest, spoilt(padded)),
               Status::signature_mismatch);
      CHECK_EQ(rsa_pss_verify(key.own, sha256, digest, spoilt(salted), {PssOptions::any_salt}),
               Status::signature_mismatch);
    }
  }
}

TEST_CASE("PKCS #1 v1.5 refuses the encodings that lenient parsers have accepted") {
  const TestKey key{1024, 3};
  const Buffer digest(32, 7);
  const auto verify = [&](const char* header, const Buffer& after) {
    const Buffer ending = joined(joined(from_hex(header), digest), after);
    const Buffer start = joined({0, 1}, Buffer(key.modulus.size() - 2 - ending.size(), 0xff));
    return rsa_pkcs1_verify(key.own, sha256, digest, key.sign_encoding(joined(start, ending)));
  };
  const char* const proper = "00 3031 300d 0609608648016503040201 0500 0420";
  CHECK_OK(verify(proper, {}));
  CHECK_EQ(verify(proper, Buffer(60, 0x55)), Status::signature_mismatch);
  for (const char* header : {"00 302f 300b 0609608648016503040201 0420",
                             "00 3033 300f 0609608648016503040201 0502abcd 0420",
                             "00 308131 300d 0609608648016503040201 0500 0420", "00"}) {
    CHECK_EQ(verify(header, {}), Status::signature_mismatch);
  }
}

TEST_CASE("PSS holds the salt to the length asked for, and takes another hash for the mask") {
  const TestKey key{2048};
  const Buffer digest(32, 7);
  for (const std::size_t size : {0U, 20U, 32U, 222U}) {
    const Buffer signature = key.sign(digest, pss(sha256, std::to_string(size)));
    const auto verify = [&](PssOptions options) {
      return rsa_pss_verify(key.own, sha256, digest, signature, options);
    };
    CHECK_OK(verify({.salt_size = size}));
    CHECK_OK(verify({.salt_size = PssOptions::any_salt}));
    CHECK_EQ(verify({.salt_size = size + 1}), Status::signature_mismatch);
    CHECK_EQ(verify({}), size == digest.size() ? Status::ok : Status::signature_mismatch);
  }

  OpensslKey::Options mixed = pss(sha256);
  mixed.emplace_back("rsa_mgf1_md", "sha512");
  const Buffer signature = key.sign(digest, mixed);
  CHECK_OK(rsa_pss_verify(key.own, sha256, digest, signature, {.mask_hash = &sha512}));
  CHECK_EQ(rsa_pss_verify(key.own, sha256, digest, signature), Status::signature_mismatch);
}

TEST_CASE("A signature must be as long as the modulus, and below it") {
  const TestKey key{1025};
  const Buffer digest(32, 7);
  const Buffer signature = key.sign(digest, pkcs1(sha256));
  const auto verify = [&](Bytes bytes) { return rsa_pkcs1_verify(key.own, sha256, digest, bytes); };
  CHECK_OK(verify(signature));
  CHECK_EQ(verify(big_endian(Integer::from_bytes(signature) + Integer::from_bytes(key.modulus))),
           Status::signature_mismatch);
  CHECK_EQ(verify(key.modulus), Status::signature_mismatch);
  CHECK_EQ(verify(Buffer(signature.size())), Status::signature_mismatch);
  CHECK_EQ(verify(joined({0}, signature)), Status::wrong_signature_size);
  CHECK_EQ(verify(Bytes{signature}.subspan(1)), Status::wrong_signature_size);
  CHECK_EQ(verify({}), Status::wrong_signature_size);
  CHECK_EQ(rsa_pkcs1_verify(key.own, sha384, digest, signature), Status::wrong_digest_size);
  CHECK_EQ(rsa_pss_verify(RsaPublicKey{}, sha256, digest, signature), Status::key_not_set);
}

TEST_CASE("A bad RSA key is named, and only the legacy type takes a short one") {
  const auto modulus_of = [](std::size_t bits) { return big_endian(power_of_two(bits) - 1, 600); };
  const Buffer modulus = modulus_of(2048);
  const Buffer three{0, 3};
  RsaPublicKey key{modulus, three};
  REQUIRE_OK(key.status());
  CHECK_EQ(key.signature_size(), 256);
  CHECK_EQ(key.exponent().size(), 1);

  CHECK_EQ(key.set(modulus_of(2047), three), Status::rsa_key_too_short);
  CHECK(key.modulus().empty());
  CHECK_EQ(rsa_pkcs1_verify(key, sha256, Buffer(32), Buffer(256)), Status::rsa_key_too_short);
  CHECK_EQ(key.set({}, three), Status::rsa_key_too_short);
  CHECK_EQ(key.set(modulus_of(4097), three), Status::rsa_key_too_long);
  CHECK_EQ(key.set(Buffer(256, 0xfe), three), Status::rsa_modulus_even);
  for (const Buffer& bad : {Buffer{}, Buffer{0}, Buffer{1}, Buffer{1, 0}, Buffer(33, 1)}) {
    CHECK_EQ(key.set(modulus, bad), Status::rsa_exponent_invalid);
  }
  CHECK_OK(key.set(modulus, Buffer(32, 0xff)));

  CHECK_OK(legacy::RsaPublicKey(modulus_of(1024), three).status());
  CHECK_EQ(legacy::RsaPublicKey(modulus_of(1023), three).status(), Status::rsa_key_too_short);
}

}  // namespace
}  // namespace ferrule::test
