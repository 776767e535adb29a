#include <openssl/evp.h>

#include "engine/software/hash_runs.hpp"
#include "support/testing.hpp"

namespace ferrule::test {
namespace {

using engine::HashRuns;

const HashAlgorithm algorithms[] = {{HashId::sha224, 28, 64, "sha224", {}},
                                    {HashId::sha256, 32, 64, "sha256", {}},
                                    {HashId::sha384, 48, 128, "sha384", {}},
                                    {HashId::sha512, 64, 128, "sha512", {}}};

Buffer openssl_digest(const HashAlgorithm& algorithm, Bytes message) {
  Buffer digest(algorithm.digest_size);
  REQUIRE(EVP_Digest(message.data(), message.size(), digest.data(), nullptr,
                     EVP_get_digestbyname(algorithm.name), nullptr) == 1);
  return digest;
}

template <template <JobKind> class Job, class Fields>
void run(const Fields& fields) {
  Job<JobKind::sha256> narrow{fields};
  Job<JobKind::sha512> wide{fields};
  const bool is_narrow = fields.algorithm.block_size == 64;
  REQUIRE((is_narrow ? HashRuns::run(narrow) : HashRuns::run(wide)) == job::Outcome::done);
}

Buffer digest_of(const HashAlgorithm& algorithm, std::span<const Bytes> parts) {
  Buffer digest(algorithm.digest_size);
  run<job::HashMessage>(job::HashMessageFields{{}, algorithm, parts, digest});
  return digest;
}

void feed(const HashAlgorithm& algorithm, job::HashState& state, Bytes input,
          MutableBytes digest = {}) {
  run<job::HashStream>(job::HashStreamFields{{}, algorithm, state, SIZE_MAX, input, digest});
  state.engine = EngineId::software;
}

// Some of the parts are empty.
std::vector<Bytes> split(Bytes message, Seeded& seeded) {
  std::vector<Bytes> parts;
  for (std::size_t cuts = seeded.below(6); cuts != 0; --cuts) {
    parts.push_back(message.first(seeded.below(message.size() + 1)));
    message = message.subspan(parts.back().size());
  }
  parts.push_back(message);
  return parts;
}

TEST_CASE("a message of any length, alignment and split has OpenSSL's digest") {
  Seeded seeded{1};
  for (const HashAlgorithm& algorithm : algorithms) {
    for (std::size_t size = 0; size <= 530; ++size) {
      CAPTURE(algorithm.name);
      CAPTURE(size);
      const Buffer memory = seeded.bytes(size + seeded.below(4));
      const Bytes message = Bytes{memory}.last(size);
      const Buffer expected = openssl_digest(algorithm, message);
      const std::vector<Bytes> parts = split(message, seeded);
      CHECK_EQ(digest_of(algorithm, {&message, 1}), expected);
      CHECK_EQ(digest_of(algorithm, parts), expected);

      job::HashState state;
      seeded.fill(state.storage);
      Buffer digest(algorithm.digest_size);
      for (std::size_t i = 0; i + 1 < parts.size(); ++i) feed(algorithm, state, parts[i]);
      feed(algorithm, state, parts.back(), digest);
      CHECK_EQ(digest, expected);
    }
  }
}

TEST_CASE("the digest may overwrite the message") {
  for (const HashAlgorithm& algorithm : algorithms) {
    Buffer memory = Seeded{2}.bytes(algorithm.digest_size);
    const Buffer expected = openssl_digest(algorithm, memory);
    const Bytes message = memory;
    run<job::HashMessage>(job::HashMessageFields{{}, algorithm, {&message, 1}, memory});
    CHECK_EQ(memory, expected);
  }
}

TEST_CASE("a copy of a stream goes on by itself") {
  const Buffer message = Seeded{3}.bytes(300);
  for (const HashAlgorithm& algorithm : algorithms) {
    job::HashState state;
    feed(algorithm, state, Bytes{message}.first(170));
    job::HashState copy = state;
    Buffer digest(algorithm.digest_size);
    feed(algorithm, state, {}, digest);
    CHECK_EQ(digest, openssl_digest(algorithm, Bytes{message}.first(170)));
    feed(algorithm, copy, Bytes{message}.subspan(170), digest);
    CHECK_EQ(digest, openssl_digest(algorithm, message));
  }
}

TEST_CASE("a finished stream keeps only its length") {
  for (const HashAlgorithm& algorithm : algorithms) {
    job::HashState state;
    Buffer digest(algorithm.digest_size);
    feed(algorithm, state, Seeded{4}.bytes(170), digest);
    const Bytes rest = Bytes{state.storage}.subspan(sizeof(std::uint64_t));
    CHECK_EQ(buffer_of(rest), Buffer(rest.size()));
  }
}

}  // namespace
}  // namespace ferrule::test
