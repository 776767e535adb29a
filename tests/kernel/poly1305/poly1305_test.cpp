#include "kernel/poly1305/poly1305.hpp"

#include <openssl/evp.h>

#include "kernel/kernel_checks.hpp"

namespace ferrule::test {
namespace {

using kernel::Poly1305;

void check_against_openssl(Bytes key, Bytes message) {
  Buffer expected(16), tag(16);
  REQUIRE(EVP_Q_mac(nullptr, "POLY1305", nullptr, nullptr, nullptr, key.data(), key.size(),
                    message.data(), message.size(), expected.data(), expected.size(),
                    nullptr) != nullptr);
  Poly1305 authenticator{key.first<32>()};
  authenticator.absorb(message, Poly1305::Tail::ends_message);
  authenticator.finish(MutableBytes{tag}.first<16>());
  INFO("key ", to_hex(key), ", message ", to_hex(message));
  CHECK_EQ(tag, expected);
}

TEST_CASE("Poly1305 matches OpenSSL at every length and alignment") {
  Seeded seeded{1};
  for (std::size_t size = 0; size <= 200; ++size) {
    const Buffer memory = seeded.bytes(size + seeded.below(4));
    check_against_openssl(seeded.bytes(32), Bytes{memory}.last(size));
  }
}

TEST_CASE("Poly1305 carries through limbs at their limits") {
  Seeded seeded{2};
  check_against_openssl(Buffer(32, 0xff), Buffer(1024, 0xff));
  for (int trial = 0; trial < 4000; ++trial) {
    Buffer key = edge_limbs(seeded, 8);
    // A one-limb r keeps the message's pattern in the product.
    if (trial % 2 == 0) std::fill_n(&key[4], 12, 0);
    check_against_openssl(key, edge_limbs(seeded, 4 + seeded.below(16)));
  }
}

TEST_CASE("Poly1305 carries the folded bits through every limb") {
  // With r = 1 the fourth block takes the sum past 2^130. Later blocks bring a lost carry down.
  Buffer key(32);
  key[0] = 1;
  for (std::size_t full_limbs = 1; full_limbs <= 4; ++full_limbs) {
    for (std::size_t blocks = 4; blocks <= 8; ++blocks) {
      Buffer message(16 * blocks);
      std::fill_n(message.begin(), 4 * full_limbs, 0xff);
      check_against_openssl(key, message);
    }
  }
}

TEST_CASE("Poly1305 reduces sums on either side of the prime and of 2^130") {
  // With r = 1 these three blocks add up to 2^130 - 16 + excess.
  for (std::uint8_t excess = 0; excess < 32; ++excess) {
    Buffer message(48);
    std::fill_n(message.begin(), 16, 0xff);
    message[0] = 0xf0;
    message[32] = excess;
    Buffer key(32);
    key[0] = 1;
    check_against_openssl(key, message);
    std::fill_n(&key[16], 16, 0xff);
    check_against_openssl(key, message);
  }
}

}  // namespace
}  // namespace ferrule::test
