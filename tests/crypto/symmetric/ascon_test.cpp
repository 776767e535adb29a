// Neither OpenSSL 3.0 nor Botan 2 has Ascon. So these tests compare with a plain transcription of
// SP 800-232, on 64-bit words and the S-box's table, which the designers' known answers anchor.
#include "ferrule/crypto/ascon.hpp"

#include <bit>

#include "ferrule/crypto/hkdf.hpp"
#include "ferrule/crypto/hmac.hpp"
#include "support/testing.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

struct Model {
  std::uint64_t words[5];

  MutableBytes bytes() { return {reinterpret_cast<std::uint8_t*>(words), sizeof words}; }

  void add(std::size_t offset, Bytes data) {
    for (const std::uint8_t byte : data) bytes()[offset++] ^= byte;
  }

  void permute(unsigned rounds) {
    static constexpr unsigned sbox[32] = {4,  11, 31, 20, 26, 21, 9,  2,  27, 5, 8,
                                          18, 29, 3,  6,  28, 30, 19, 7,  14, 0, 13,
                                          17, 24, 16, 12, 1,  25, 22, 10, 15, 23};
    static constexpr int distances[5][2] = {{19, 28}, {61, 39}, {1, 6}, {10, 17}, {7, 41}};
    for (unsigned round = 12 - rounds; round < 12; ++round) {
      words[2] ^= (15 - round) << 4 | round;
      std::uint64_t mixed[5]{};
      for (unsigned entry = 0; entry < 32; ++entry) {
        std::uint64_t columns = ~std::uint64_t{0};  // Those that hold `entry`.
        for (unsigned i = 0; i < 5; ++i) columns &= (entry & 16 >> i) != 0 ? words[i] : ~words[i];
        for (unsigned i = 0; i < 5; ++i) mixed[i] |= (sbox[entry] & 16 >> i) != 0 ? columns : 0;
      }
      for (unsigned i = 0; i < 5; ++i) {
        words[i] =
            mixed[i] ^ std::rotr(mixed[i], distances[i][0]) ^ std::rotr(mixed[i], distances[i][1]);
      }
    }
  }

  // Absorbs and pads, and gives the state's bytes as each one is changed.
  Buffer duplex(Bytes input, std::size_t rate, unsigned rounds) {
    Buffer output;
    for (const std::uint8_t byte : input) {
      output.push_back(bytes()[output.size() % rate] ^= byte);
      if (output.size() % rate == 0) permute(rounds);
    }
    bytes()[output.size() % rate] ^= 1;
    return output;
  }
};

Buffer joined(Buffer first, Bytes second) {
  for (const std::uint8_t byte : second) first.push_back(byte);
  return first;
}

Buffer model_hash(Bytes message) {
  Model state{{0x0000080100cc0002}};
  state.permute(12);
  state.duplex(message, 8, 12);
  Buffer digest;
  while (digest.size() < 32) {
    state.permute(12);
    digest = joined(digest, state.bytes().first(8));
  }
  return digest;
}

// The ciphertext, then the tag.
Buffer model_seal(Bytes key, Bytes nonce, Bytes associated_data, Bytes plaintext) {
  Model state{{0x00001000808c0001}};
  state.add(8, key);
  state.add(24, nonce);
  state.permute(12);
  state.add(24, key);
  if (!associated_data.empty()) {
    state.duplex(associated_data, 16, 8);
    state.permute(8);
  }
  state.bytes().back() ^= 0x80;
  const Buffer ciphertext = state.duplex(plaintext, 16, 8);
  state.add(16, key);
  state.permute(12);
  state.add(24, key);
  return joined(ciphertext, state.bytes().last(16));
}

}  // namespace

TEST_CASE("the model of Ascon gives the designers' answers") {
  CHECK(to_hex(model_hash(from_hex("000102"))) ==
        "265ab89a609f5a05dca57e83fbba700f9a2d2c4211ba4cc9f0a1a369e17b915c");
  CHECK(to_hex(model_seal(from_hex("000102030405060708090a0b0c0d0e0f"),
                          from_hex("101112131415161718191a1b1c1d1e1f"), from_hex("3031"), {})) ==
        "f65b191550c4df9cfdd4460ebbcca782");
}

TEST_CASE("Ascon-Hash256 matches the model whole and in pieces") {
  Seeded seeded{1};
  Hash running{ascon_hash256};
  for (std::size_t size = 0; size < 50; ++size) {
    const Buffer message = seeded.bytes(size), expected = model_hash(message);
    Buffer digest(32), streamed(32);
    CHECK_OK(hash(ascon_hash256, message, digest));
    seeded.split(Bytes{message}, [&](Bytes piece) { running.update(piece); });
    CHECK_OK(running.finish(streamed));
    CHECK(digest == expected);
    CHECK(streamed == expected);
  }
}

TEST_CASE("HMAC and HKDF over Ascon-Hash256 use a 64-byte block") {
  Seeded seeded{2};
  for (const std::size_t key_size : {32U, 64U, 65U}) {
    const Buffer key = seeded.bytes(key_size), message{1};
    const auto padded = [&](std::uint8_t pad) {
      Buffer block = key_size > 64 ? model_hash(key) : key;
      block.resize(64);
      for (std::uint8_t& byte : block) byte ^= pad;
      return block;
    };
    const Buffer expected =
        model_hash(joined(padded(0x5c), model_hash(joined(padded(0x36), message))));
    Buffer tag(32), expanded(32);
    CHECK_OK(hmac(ascon_hash256, key, message, tag));
    CHECK_OK(hkdf_expand(ascon_hash256, key, {}, expanded));
    CHECK(tag == expected);
    CHECK(expanded == expected);
  }
}

TEST_CASE("Ascon-AEAD128 matches the model whole, in pieces, in place and misaligned") {
  Seeded seeded{3};
  for (std::size_t size = 0; size < 100; ++size) {
    const Buffer secret = seeded.bytes(16), nonce = seeded.bytes(16),
                 plaintext = seeded.bytes(size);
    const Buffer associated_data = seeded.bytes(size * 7 % 35);
    const AsconKey key{secret};
    Buffer ciphertext(size), tag(4 + size % 13);
    Buffer expected = model_seal(secret, nonce, associated_data, plaintext);
    expected.resize(size + tag.size());
    CHECK_OK(ascon_aead128_seal(key, nonce, associated_data, plaintext, ciphertext, tag));
    CHECK(joined(ciphertext, tag) == expected);

    Buffer storage = joined(Buffer(size / 4 % 4), plaintext), streamed_tag(tag.size());
    const MutableBytes text = MutableBytes{storage}.last(size);
    AsconAead128Sealing sealing{key, nonce};
    seeded.split(Bytes{associated_data},
                 [&](Bytes piece) { CHECK_OK(sealing.add_associated_data(piece)); });
    seeded.split(text, [&](MutableBytes piece) { CHECK_OK(sealing.update(piece, piece)); });
    CHECK_OK(sealing.finish(streamed_tag));
    CHECK(joined(buffer_of(text), streamed_tag) == expected);

    CHECK_OK(ascon_aead128_open(key, nonce, associated_data, text, tag, text));
    CHECK(buffer_of(text) == plaintext);
  }
}

TEST_CASE("Ascon-AEAD128 refuses any altered byte, and leaves no plaintext") {
  Seeded seeded{4};
  const AsconKey key{seeded.bytes(16)};
  Buffer nonce = seeded.bytes(16), associated_data = seeded.bytes(5), text = seeded.bytes(20),
         tag(16);
  REQUIRE_OK(ascon_aead128_seal(key, nonce, associated_data, text, text, tag));
  for (Buffer* field : {&nonce, &associated_data, &text, &tag}) {
    for (std::uint8_t& byte : *field) {
      Buffer output(20, 0xee);
      byte ^= 0x80;
      CHECK(ascon_aead128_open(key, nonce, associated_data, text, tag, output) ==
            Status::tag_mismatch);
      CHECK(output == Buffer(20));
      byte ^= 0x80;
    }
  }
}

TEST_CASE("Ascon-AEAD128 names what is wrong with its arguments") {
  const Buffer nonce(16), text(8);
  const AsconKey key{Buffer(16)};
  Buffer output(8, 0xee), small(7), tag(16), short_tag(3), long_tag(17);
  CHECK(ascon_aead128_seal(AsconKey{Buffer(20)}, nonce, {}, text, output, tag) ==
        Status::wrong_key_size);
  CHECK(ascon_aead128_seal(key, Buffer(12), {}, text, output, tag) == Status::wrong_nonce_size);
  CHECK(ascon_aead128_seal(key, nonce, {}, text, output, long_tag) == Status::wrong_tag_size);
  CHECK(ascon_aead128_open(key, nonce, {}, text, short_tag, output) == Status::wrong_tag_size);
  CHECK(ascon_aead128_seal(key, nonce, {}, text, small, tag) == Status::output_too_small);
  CHECK(AsconAead128Sealing{key, Buffer(15)}.update(text, output) == Status::wrong_nonce_size);
  CHECK(AsconAead128Sealing{key, nonce}.finish({}) == Status::wrong_tag_size);

  AsconAead128Sealing lost_piece{key, nonce}, late{key, nonce}, finished{key, nonce};
  CHECK(lost_piece.update(text, small) == Status::output_too_small);
  CHECK(lost_piece.finish(tag) == Status::output_too_small);
  CHECK_OK(late.update(small, small));
  CHECK(late.add_associated_data(text) == Status::wrong_state);
  CHECK_OK(finished.finish(tag));
  CHECK(finished.update(text, output) == Status::wrong_state);
  CHECK(output == Buffer(8, 0xee));
}
