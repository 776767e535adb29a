// The software engine's GHASH job against OpenSSL's GCM, given a stand-in for the block cipher so
// that the subkey can be chosen.
#include <openssl/modes.h>

#include <array>

#include "base/memory.hpp"
#include "engine/software/cipher_runs.hpp"
#include "support/testing.hpp"

namespace ferrule::test {
namespace {

// Maps the zero block to the subkey and all others to zero, which makes the tag the bare hash.
void subkey_or_zero(const unsigned char* input, unsigned char* output, const void* subkey) {
  const Buffer zero(16);
  std::memcpy(output, same_bytes({input, 16}, zero) ? subkey : zero.data(), 16);
}

Buffer openssl_ghash(Buffer subkey, Bytes associated, Buffer text) {
  const Buffer nonce(12);
  Buffer hash(16);
  GCM128_CONTEXT* context = CRYPTO_gcm128_new(subkey.data(), subkey_or_zero);
  CRYPTO_gcm128_setiv(context, nonce.data(), nonce.size());
  REQUIRE(CRYPTO_gcm128_aad(context, associated.data(), associated.size()) == 0);
  REQUIRE(CRYPTO_gcm128_decrypt(context, text.data(), text.data(), text.size()) == 0);
  CRYPTO_gcm128_tag(context, hash.data(), hash.size());
  CRYPTO_gcm128_release(context);
  return hash;
}

void check_ghash(const Buffer& subkey, const Buffer& associated, const Buffer& text) {
  Buffer lengths(16);
  store_be64(lengths.data(), 8 * associated.size());
  store_be64(&lengths[8], 8 * text.size());
  const std::array<Bytes, 3> parts{associated, text, lengths};
  Buffer state(16);
  job::Ghash job{{}, FixedBytes<16>{subkey}, MutableFixedBytes<16>{state}, parts};
  CHECK(engine::CipherRuns::run(job) == job::Outcome::done);
  CHECK_EQ(state, openssl_ghash(subkey, associated, text));
}

TEST_CASE("GHASH pads each part and agrees with OpenSSL") {
  Seeded seeded{1};
  for (std::size_t size = 0; size <= 200; ++size) {
    CAPTURE(size);
    check_ghash(seeded.bytes(16), seeded.bytes(size % 35), seeded.bytes(size));
  }
}

TEST_CASE("dense factors, whose integer products carry most, hash correctly") {
  const std::array<std::uint8_t, 6> fills{0x00, 0xff, 0x11, 0x88, 0x55, 0xfe};
  for (const std::uint8_t subkey : fills) {
    for (const std::uint8_t data : fills) {
      check_ghash(Buffer(16, subkey), {}, Buffer(32, data));
      Buffer half_empty(16, subkey);
      store_be64(half_empty.data(), 0);
      check_ghash(half_empty, {}, Buffer(32, data));
    }
  }
}

}  // namespace
}  // namespace ferrule::test
