// ChaCha20, ARC4 and Poly1305 against OpenSSL.
#include "base/memory.hpp"
#include "crypto/symmetric/cipher_reference.hpp"
#include "ferrule/crypto/arc4.hpp"
#include "ferrule/crypto/chacha20.hpp"
#include "ferrule/crypto/poly1305.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

Buffer reference_chacha20(Bytes secret, Bytes nonce, std::uint32_t counter, Bytes input) {
  Buffer iv(16);
  store_le32(iv.data(), counter);
  copy_bytes(nonce, MutableBytes{iv}.last(12));
  return reference::encrypt("ChaCha20", secret, iv, input);
}

}  // namespace

TEST_CASE("ChaCha20 and ARC4 match OpenSSL in any pieces") {
  Seeded seeded{1};
  for (std::size_t round = 0; round < 256; ++round) {
    const Buffer secret = seeded.bytes(32), nonce = seeded.bytes(12), text = seeded.bytes(round);
    const auto counter = static_cast<std::uint32_t>(seeded.below(1U << 31));
    const ChaCha20Key key{secret};
    ChaCha20Stream chacha{key, nonce, counter};
    Buffer data = text;
    seeded.split(MutableBytes{data}, [&](auto piece) { CHECK_OK(chacha.crypt(piece, piece)); });
    CHECK(data == reference_chacha20(secret, nonce, counter, text));
    Buffer back(round);
    CHECK_OK(chacha20_crypt(key, nonce, counter, data, back));
    CHECK(back == text);

    const Buffer arc4_key = seeded.bytes(round + 1);
    legacy::Arc4Stream arc4{arc4_key};
    seeded.split(MutableBytes{back}, [&](auto piece) { CHECK_OK(arc4.crypt(piece, piece)); });
    CHECK(back == reference::encrypt("RC4", arc4_key, {}, text));
  }
}

TEST_CASE("ChaCha20 uses its last counter, then refuses to wrap") {
  const Buffer secret(32, 1), nonce(12, 2);
  const ChaCha20Key key{secret};
  Buffer data(129);
  CHECK(chacha20_crypt(key, nonce, 0xfffffffe, data, data) == Status::counter_exhausted);
  CHECK(data == Buffer(129));

  ChaCha20Stream stream{key, nonce, 0xfffffffe};
  const MutableBytes view{data};
  CHECK_OK(stream.crypt(view.first(70), view));
  CHECK_OK(stream.crypt(view.subspan(70, 58), view.subspan(70)));
  CHECK(stream.crypt(view.last(1), view.last(1)) == Status::counter_exhausted);
  CHECK(buffer_of(view.first(128)) == reference_chacha20(secret, nonce, 0xfffffffe, Buffer(128)));
}

TEST_CASE("Poly1305 matches OpenSSL in any pieces, and makes one tag only") {
  Seeded seeded{2};
  for (std::size_t size = 0; size < 100; ++size) {
    const Buffer secret = seeded.bytes(32), message = seeded.bytes(size);
    Poly1305 running{secret};
    seeded.split(Bytes{message}, [&](Bytes piece) { running.update(piece); });
    Buffer tag(16);
    CHECK_OK(running.finish(tag));
    CHECK(running.finish(tag) == Status::wrong_state);
    CHECK(tag == reference::mac("POLY1305", "", secret, message));
    CHECK_OK(poly1305_verify(secret, message, tag));
    tag[size % 16] ^= 1;
    CHECK(poly1305_verify(secret, message, tag) == Status::tag_mismatch);
  }
}

TEST_CASE("bad arguments to a stream cipher or Poly1305 are named and leave the output alone") {
  const ChaCha20Key key{Buffer(32)};
  const Buffer nonce(12);
  Buffer data(16, 0x77);
  const MutableBytes view{data};
  CHECK(chacha20_crypt(key, Buffer(8), 0, data, data) == Status::wrong_nonce_size);
  CHECK(chacha20_crypt(key, nonce, 0, data, view.first(15)) == Status::output_too_small);
  CHECK(chacha20_crypt(key, nonce, 0, view.first(8), view.last(15)) == Status::buffers_overlap);
  CHECK(legacy::Arc4Stream{Buffer{}}.crypt(data, data) == Status::wrong_key_size);
  CHECK(legacy::Arc4Stream{Buffer(257)}.crypt(data, data) == Status::wrong_key_size);
  CHECK(legacy::Arc4Stream{nonce}.crypt(data, view.first(15)) == Status::output_too_small);
  CHECK(poly1305(Buffer(31), nonce, data) == Status::wrong_key_size);
  CHECK(poly1305(Buffer(32), nonce, view.first(15)) == Status::wrong_tag_size);
  CHECK(poly1305_verify(Buffer(32), nonce, {}) == Status::wrong_tag_size);
  CHECK(data == Buffer(16, 0x77));
}
