// The software engine's AES jobs against OpenSSL.
#include <openssl/evp.h>

#include <array>

#include "base/memory.hpp"
#include "engine/software/cipher_runs.hpp"
#include "support/testing.hpp"

namespace ferrule::test {
namespace {

using engine::CipherRuns;
using job::Direction;
using job::Outcome;

constexpr std::array<std::size_t, 3> key_sizes{16, 24, 32};

struct ExpandedKey {
  explicit ExpandedKey(Buffer bytes) : secret{std::move(bytes)} {
    job::ExpandKey<Aes> expand{{}, secret, schedule};
    REQUIRE(CipherRuns::run(expand) == Outcome::done);
    key.secret = secret;
    key.schedule = schedule.data();
  }

  Buffer secret;
  std::array<std::uint32_t, Aes::schedule_words> schedule{};
  job::CipherKey key;
};

Buffer openssl_encrypt(const char* mode, Bytes key, Bytes iv, Bytes input) {
  const std::string name = "aes-" + std::to_string(8 * key.size()) + "-" + mode;
  Buffer output(input.size());
  int size = 0;
  EVP_CIPHER_CTX* context = EVP_CIPHER_CTX_new();
  REQUIRE(EVP_EncryptInit(context, EVP_get_cipherbyname(name.c_str()), key.data(), iv.data()) == 1);
  REQUIRE(EVP_EncryptUpdate(context, output.data(), &size, input.data(),
                            static_cast<int>(input.size())) == 1);
  EVP_CIPHER_CTX_free(context);
  return output;
}

// OpenSSL's own CTR carries beyond 32 bits.
Buffer openssl_ctr32(Bytes key, Buffer counter, Buffer data) {
  Buffer counters;
  while (counters.size() < data.size()) {
    counters.insert(counters.end(), counter.begin(), counter.end());
    store_be32(&counter[12], load_be32(&counter[12]) + 1);
  }
  xor_bytes(data, openssl_encrypt("ecb", key, {}, counters), data);
  return data;
}

// Runs the job into a separate, misaligned buffer, and then in place.
template <class Job, class... Iv>
void check_job(const job::CipherKey& key, Buffer input, const Buffer& expected, Iv... iv) {
  Buffer padded(input.size() + 1);
  const MutableBytes output = MutableBytes{padded}.subspan(1);
  Job apart{{}, key, iv..., input, output};
  CHECK(CipherRuns::run(apart) == Outcome::done);
  CHECK_EQ(buffer_of(output), expected);

  Job in_place{{}, key, iv..., input, input};
  CHECK(CipherRuns::run(in_place) == Outcome::done);
  CHECK_EQ(input, expected);
}

template <class Job, class... Iv>
void check_declines(Iv... iv) {
  const Buffer original(16, 0x5a);
  Buffer data = original;
  const job::CipherKey raw_key{{original}};
  Job job{{}, raw_key, iv..., data, data};
  CHECK(CipherRuns::run(job) == Outcome::declined);
  CHECK_EQ(data, original);
}

TEST_CASE("AES gives the example of FIPS 197, appendix B") {
  const ExpandedKey expanded{from_hex("2b7e151628aed2a6abf7158809cf4f3c")};
  check_job<job::Ecb<Aes, Direction::encrypt>>(expanded.key,
                                               from_hex("3243f6a8885a308d313198a2e0370734"),
                                               from_hex("3925841d02dc09fbdc118597196a0b32"));
}

TEST_CASE("ECB and CBC agree with OpenSSL in both directions") {
  Seeded seeded{1};
  for (const std::size_t key_size : key_sizes) {
    for (std::size_t blocks = 1; blocks <= 13; ++blocks) {
      CAPTURE(key_size);
      CAPTURE(blocks);
      const ExpandedKey expanded{seeded.bytes(key_size)};
      const Buffer plain = seeded.bytes(16 * blocks);
      const Buffer ecb = openssl_encrypt("ecb", expanded.secret, {}, plain);
      check_job<job::Ecb<Aes, Direction::encrypt>>(expanded.key, plain, ecb);
      check_job<job::Ecb<Aes, Direction::decrypt>>(expanded.key, ecb, plain);

      const Buffer iv = seeded.bytes(16);
      const Buffer cbc = openssl_encrypt("cbc", expanded.secret, iv, plain);
      check_job<job::Cbc<Aes, Direction::encrypt>>(expanded.key, plain, cbc, FixedBytes<16>{iv});
      check_job<job::Cbc<Aes, Direction::decrypt>>(expanded.key, cbc, plain, FixedBytes<16>{iv});
    }
  }
}

TEST_CASE("CTR agrees with OpenSSL at every length, and wraps after 32 bits") {
  Seeded seeded{2};
  for (const std::size_t key_size : key_sizes) {
    for (std::size_t size = 1; size <= 150; ++size) {
      CAPTURE(key_size);
      CAPTURE(size);
      const ExpandedKey expanded{seeded.bytes(key_size)};
      const Buffer plain = seeded.bytes(size);
      Buffer counter = seeded.bytes(16);
      if (size % 2 == 0) store_be32(&counter[12], ~static_cast<std::uint32_t>(seeded.below(6)));
      check_job<job::Ctr<Aes>>(expanded.key, plain, openssl_ctr32(expanded.secret, counter, plain),
                               FixedBytes<16>{counter});
    }
  }
}

TEST_CASE("a key that was not expanded is declined, and nothing is written") {
  const std::array<std::uint8_t, 16> iv{};
  check_declines<job::Ecb<Aes, Direction::encrypt>>();
  check_declines<job::Ecb<Aes, Direction::decrypt>>();
  check_declines<job::Cbc<Aes, Direction::encrypt>>(iv);
  check_declines<job::Cbc<Aes, Direction::decrypt>>(iv);
  check_declines<job::Ctr<Aes>>(iv);
}

}  // namespace
}  // namespace ferrule::test
