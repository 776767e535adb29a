// PBKDF2 and the TLS 1.2 PRF against OpenSSL.
#include <openssl/evp.h>
#include <openssl/kdf.h>

#include "ferrule/crypto/pbkdf2.hpp"
#include "ferrule/crypto/tls12_prf.hpp"
#include "support/testing.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

int size_of(Bytes bytes) { return static_cast<int>(bytes.size()); }

// Calls `check` for each hash that OpenSSL has, with output sizes around a digest's.
template <class Check>
void for_each_hash_and_size(Check check) {
  for (const HashAlgorithm* algorithm : all_hashes()) {
    if (algorithm == &ascon_hash256) continue;
    INFO(std::string{algorithm->name});
    const std::size_t digest = algorithm->digest_size;
    for (const std::size_t size : {std::size_t{1}, digest, digest + 1, 3 * digest + 7}) {
      check(*algorithm, EVP_get_digestbyname(algorithm->name), size);
    }
  }
}

}  // namespace

TEST_CASE("PBKDF2 matches OpenSSL") {
  Seeded seeded{1};
  for_each_hash_and_size(
      [&](const HashAlgorithm& algorithm, const EVP_MD* digest, std::size_t size) {
        const Buffer password = seeded.bytes(seeded.below(4) * 55),
                     salt = seeded.bytes(seeded.below(4) * 61);
        const auto iterations = static_cast<std::uint8_t>(1 + seeded.below(9));
        Buffer output(size, 0xee), expected(size);
        REQUIRE(PKCS5_PBKDF2_HMAC(text_of(password).data(), size_of(password), salt.data(),
                                  size_of(salt), iterations, digest, size_of(expected),
                                  expected.data()) == 1);
        CHECK_OK(pbkdf2(algorithm, password, salt, iterations, output));
        CHECK(output == expected);
      });
}

TEST_CASE("the TLS 1.2 PRF matches OpenSSL") {
  Seeded seeded{2};
  for_each_hash_and_size([&](const HashAlgorithm& algorithm, const EVP_MD* digest,
                             std::size_t size) {
    const Buffer secret = seeded.bytes(1 + seeded.below(200)),
                 seed = seeded.bytes(1 + seeded.below(99));
    const std::size_t label_size = seeded.below(seed.size() + 1);
    Buffer output(size), expected(size);
    EVP_PKEY_CTX* context = EVP_PKEY_CTX_new_id(EVP_PKEY_TLS1_PRF, nullptr);
    const bool derived =
        EVP_PKEY_derive_init(context) == 1 && EVP_PKEY_CTX_set_tls1_prf_md(context, digest) == 1 &&
        EVP_PKEY_CTX_set1_tls1_prf_secret(context, secret.data(), size_of(secret)) == 1 &&
        EVP_PKEY_CTX_add1_tls1_prf_seed(context, seed.data(), size_of(seed)) == 1 &&
        EVP_PKEY_derive(context, expected.data(), &size) == 1;
    EVP_PKEY_CTX_free(context);
    REQUIRE(derived);
    CHECK_OK(tls12_prf(algorithm, secret, text_of(seed).substr(0, label_size),
                       Bytes{seed}.subspan(label_size), output));
    CHECK(output == expected);
  });
}

TEST_CASE("PBKDF2 and the TLS 1.2 PRF name what is wrong, and write nothing") {
  Buffer output(32, 0xee);
  CHECK(pbkdf2(sha256, {}, {}, 0, output) == Status::zero_iterations);
  CHECK(pbkdf2(sha256, output, {}, 1, output) == Status::buffers_overlap);
  CHECK(pbkdf2(sha256, {}, output, 1, output) == Status::buffers_overlap);
  CHECK(tls12_prf(sha256, output, "label", {}, output) == Status::buffers_overlap);
  CHECK(tls12_prf(sha256, {}, "label", output, output) == Status::buffers_overlap);
  CHECK(output == Buffer(32, 0xee));
}
