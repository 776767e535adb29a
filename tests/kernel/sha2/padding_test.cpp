#include <cstring>

#include "engine/software/merkle_damgard.hpp"
#include "support/testing.hpp"

namespace ferrule::test {
namespace {

// Keeps the end of the last block instead of hashing, so that a huge message takes no time.
void keep_length_field(std::uint32_t* chain, const std::uint8_t* blocks, std::size_t count) {
  std::memcpy(chain, blocks + 64 * count - 8, 8);
}

// The chaining value is written out in the hash's byte order, as the length is.
Buffer digest_of_five_gibibytes_and_a_byte(bool big_endian) {
  const std::uint32_t initial_chain[2]{};
  const engine::MerkleDamgard hash{keep_length_field, initial_chain, 2, 64, big_endian};
  const Buffer mebibyte(1 << 20);
  std::vector<Bytes> parts(5 << 10, mebibyte);
  parts.push_back(Bytes{mebibyte}.first(1));
  Buffer digest(8);
  REQUIRE(hash.run(job::HashMessageFields{{}, HashAlgorithm{}, parts, digest}) ==
          job::Outcome::done);
  return digest;
}

TEST_CASE("padding counts past 32 bits of length, in either byte order") {
  // 0x0000000a00000008 bits. The big-endian digest reverses each of the field's words again.
  CHECK_EQ(digest_of_five_gibibytes_and_a_byte(false), from_hex("08000000 0a000000"));
  CHECK_EQ(digest_of_five_gibibytes_and_a_byte(true), from_hex("0a000000 08000000"));
}

}  // namespace
}  // namespace ferrule::test
