// SM4, DES and the padding checks, as GCC compiles them for a Cortex-M4.
#include "base/block_unpadding.hpp"
#include "kernel/kernel_checks.hpp"
#include "support/reference.hpp"

namespace ferrule::test {
namespace {

TEST_CASE("SM4 shows no secret in its trace or on the stack") {
  check_secrets_stay_hidden([](Rig& rig, const SecretSource& secret) {
    return rig.trace("ferrule_sm4_expand_key", {rig.reserve(128), rig.put(secret(16), 1)});
  });
  // A batch alone, and one followed by a lone block.
  for (const std::size_t blocks : {3U, 9U}) {
    check_secrets_stay_hidden([&](Rig& rig, const SecretSource& secret) {
      const Range text = rig.put(secret(16 * blocks), 3);
      return rig.trace("ferrule_sm4_crypt",
                       {rig.put(secret(128)), blocks == 3, text, text, blocks});
    });
  }
}

TEST_CASE("DES shows no secret in its trace or on the stack") {
  check_secrets_stay_hidden([](Rig& rig, const SecretSource& secret) {
    return rig.trace("ferrule_des_expand_key", {rig.reserve(384), 3, rig.put(secret(24), 1), 24});
  });
  for (const bool decrypts : {false, true}) {
    check_secrets_stay_hidden([&](Rig& rig, const SecretSource& secret) {
      const Range text = rig.put(secret(16), 3);
      return rig.trace("ferrule_des_crypt", {rig.put(secret(384)), 3, decrypts, text, text, 2});
    });
  }
}

TEST_CASE("every PKCS #7 padding, good or bad, takes the same path") {
  Rig rig;
  const auto check_block = [&](const Buffer& block) {
    rig.reset();
    return rig.trace("ferrule_pkcs7_unpad", {rig.put(block), 16});
  };
  const std::uint64_t trace = check_block(Buffer(16)).trace;
  for (std::uint32_t count = 0; count < 256; ++count) {
    Buffer block(16, static_cast<std::uint8_t>(count));
    const Call whole = check_block(block);
    CHECK_EQ(whole.result, count >= 1 && count <= 16 ? 16 - count : ct::bad_padding);
    CHECK_EQ(whole.trace, trace);
    block[count % 15] ^= 0x80;
    CHECK_EQ(check_block(block).trace, trace);
  }
}

TEST_CASE("through the API, every bad PKCS #7 padding has one result and one trace") {
  Seeded seeded{1};
  const Buffer secret = seeded.bytes(16), iv = seeded.bytes(16);
  Rig rig{FERRULE_DECRYPTING_GUEST};
  const auto decrypt = [&](const Buffer& padded, Status expected) {
    rig.reset();
    rig.put(Buffer(4096));  // The guest is linked to have its variables here.
    const Call call = rig.call("decrypt_cbc", {rig.put(secret), rig.put(iv),
                                               rig.put(reference::aes("CBC", secret, iv, padded))});
    CHECK_EQ(Status(call.result), expected);
    return call.trace;
  };
  const std::uint64_t good = decrypt(Buffer(32, 1), Status::ok);
  const std::uint64_t bad = decrypt(Buffer(32, 0), Status::decryption_failed);
  CHECK_NE(good, bad);  // The verdict is public, and shows that traces can differ.
  for (const int count : {17, 32, 255}) {
    CHECK_EQ(decrypt(Buffer(32, std::uint8_t(count)), Status::decryption_failed), bad);
  }
  for (std::uint8_t count = 2; count <= 16; ++count) {
    Buffer padded(32, count);
    CHECK_EQ(decrypt(padded, Status::ok), good);
    padded[30 - seeded.below(count - 1U)] ^= 1;
    CHECK_EQ(decrypt(padded, Status::decryption_failed), bad);
  }
}

TEST_CASE("every KWP padding, good or bad, takes the same path") {
  Rig rig;
  const auto check_header = [&](std::uint32_t constant, std::uint32_t size, std::uint8_t filler) {
    Buffer header(8);
    store_be32(header.data(), constant);
    store_be32(&header[4], size);
    rig.reset();
    return rig.trace("ferrule_kwp_unpad", {rig.put(header), rig.put(Buffer(16, filler)), 16});
  };
  const std::uint64_t trace = check_header(0, 0, 0).trace;
  for (std::uint32_t size = 0; size < 26; ++size) {
    const Call zeros = check_header(ct::kwp_constant, size, 0);
    CHECK_EQ(zeros.result, size > 8 && size <= 16 ? size : 0);
    CHECK_EQ(zeros.trace, trace);
    CHECK_EQ(check_header(ct::kwp_constant, size, 1).trace, trace);
  }
}

}  // namespace
}  // namespace ferrule::test
