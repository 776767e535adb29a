#include "ferrule/crypto/rsa_signing.hpp"

#include "crypto/modular/rsa_numbers.hpp"
#include "firmware/apps/bench/modular_inputs.hpp"

namespace ferrule::test {
namespace {

// A v1.5 signature has one right value. OpenSSL can only verify one with a salt.
void check_both_schemes(const RsaNumbers& numbers, const HashAlgorithm& hash,
                        SeededRandom& source) {
  INFO(numbers.size(), " bytes, ", std::string{hash.name});
  const legacy::RsaPrivateKey key{numbers.components()};
  const OpensslKey other = openssl_key(numbers.components());
  const Buffer digest = source.seeded.bytes(hash.digest_size);
  const std::size_t offset = source.seeded.below(4);
  Buffer storage = untouched(offset + numbers.size() + 1);
  const MutableBytes room = MutableBytes{storage}.subspan(offset);
  const Bytes signature = room.first(numbers.size());

  REQUIRE_OK(rsa_pkcs1_sign(key, hash, digest, source.random, room));
  CHECK_EQ(buffer_of(signature), other.sign(digest, {{"digest", hash.name}}));
  CHECK_OK(rsa_pkcs1_verify(key.public_key(), hash, digest, signature));

  REQUIRE_OK(rsa_pss_sign(key, hash, digest, source.random, room));
  CHECK(other.verify(
      digest, signature,
      {{"digest", hash.name}, {"rsa_padding_mode", "pss"}, {"rsa_pss_saltlen", "digest"}}));
  CHECK_OK(rsa_pss_verify(key.public_key(), hash, digest, signature));
  CHECK_EQ(storage.back(), 0xa5);
}

TEST_CASE_FIXTURE(SeededRandom,
                  "RSA signatures match OpenSSL's for every hash that PKCS #1 names") {
  const RsaNumbers numbers = RsaNumbers::seeded(528, 528);
  for (const HashAlgorithm* hash :
       {&legacy::md5, &legacy::sha1, &sha224, &sha256, &sha384, &sha512, &sha512_224, &sha512_256,
        &sha3_224, &sha3_256, &sha3_384, &sha3_512}) {
    check_both_schemes(numbers, *hash, *this);
  }
}

TEST_CASE_FIXTURE(SeededRandom, "RSA signatures match OpenSSL's for each size and shape of key") {
  using namespace app::bench;
  for (const RsaNumbers& numbers :
       {RsaNumbers::stored(rsa1024_key), RsaNumbers::stored(rsa2048_key),
        RsaNumbers::stored(rsa3072_key), RsaNumbers::stored(rsa4096_key),
        RsaNumbers::seeded(513, 512, 3), RsaNumbers::seeded(513, 514, 17),
        RsaNumbers::seeded(300, 800), RsaNumbers::seeded(801, 230, power_of_two(255) - 19)}) {
    check_both_schemes(numbers, sha256, *this);
  }
}

TEST_CASE_FIXTURE(SeededRandom, "PSS signs with the salt and the mask asked for") {
  const RsaNumbers numbers = RsaNumbers::stored(app::bench::rsa1024_key);
  const legacy::RsaPrivateKey key{numbers.components()};
  const Buffer digest = seeded.bytes(32);
  Buffer signature(128);
  for (const std::size_t size :
       {std::size_t{0}, std::size_t{1}, std::size_t{94}, PssOptions::any_salt}) {
    REQUIRE_OK(rsa_pss_sign(key, sha256, digest, random, signature, {size, &sha384}));
    CHECK(openssl_key(numbers.components())
              .verify(digest, signature,
                      {{"digest", "sha256"},
                       {"rsa_padding_mode", "pss"},
                       {"rsa_mgf1_md", "sha384"},
                       {"rsa_pss_saltlen", std::to_string(size > 94 ? 94 : size)}}));
  }
  Buffer again(128);
  REQUIRE_OK(rsa_pss_sign(key, sha256, digest, random, signature));
  REQUIRE_OK(rsa_pss_sign(key, sha256, digest, random, again));
  CHECK_NE(signature, again);
}

TEST_CASE_FIXTURE(SeededRandom, "RSA signing names a bad argument, and writes nothing") {
  const legacy::RsaPrivateKey key{RsaNumbers::stored(app::bench::rsa1024_key).components()};
  const Buffer digest(32, 7);
  Buffer signature = untouched(128);
  const MutableBytes too_short = MutableBytes{signature}.first(127);
  Random dead{dead_entropy};
  const auto check_both = [](Status expected, auto&&... arguments) {
    CHECK_EQ(rsa_pkcs1_sign(arguments...), expected);
    CHECK_EQ(rsa_pss_sign(arguments...), expected);
  };
  check_both(Status::key_not_set, RsaPrivateKey{}, sha256, digest, random, signature);
  check_both(Status::wrong_digest_size, key, sha384, digest, random, signature);
  check_both(Status::output_too_small, key, sha256, digest, random, too_short);
  check_both(Status::entropy_failed, key, sha256, digest, dead, signature);
  CHECK_EQ(rsa_pkcs1_sign(key, sm3, digest, random, signature), Status::rsa_hash_unsupported);
  CHECK_EQ(rsa_pkcs1_verify(key.public_key(), sm3, digest, signature),
           Status::rsa_hash_unsupported);
  CHECK_EQ(rsa_pss_sign(key, sha256, digest, random, signature, {95}), Status::input_too_long);
  CHECK_EQ(rsa_pss_sign(key, sha512, Buffer(64), random, signature), Status::input_too_long);
  CHECK_EQ(signature, untouched(128));
}

// Such a signature would give the primes away (Boneh, DeMillo and Lipton, 1997).
TEST_CASE_FIXTURE(SeededRandom, "A bit that flips in a key's memory releases no RSA signature") {
  const RsaNumbers numbers = RsaNumbers::stored(app::bench::rsa1024_key);
  for (const auto member :
       {&RsaComponents::prime1, &RsaComponents::prime2, &RsaComponents::exponent1,
        &RsaComponents::exponent2, &RsaComponents::coefficient}) {
    legacy::RsaPrivateKey key{numbers.components()};
    const_cast<std::uint8_t&>((key.job_key().*member)[20]) ^= 4;
    Buffer signature = untouched(128);
    CHECK_EQ(rsa_pkcs1_sign(key, sha256, Buffer(32), random, signature),
             Status::result_check_failed);
    CHECK_EQ(signature, untouched(128));
  }
}

}  // namespace
}  // namespace ferrule::test
