// ECB, CBC and CTR against OpenSSL.
#include "ferrule/crypto/block_modes.hpp"

#include "support/reference.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

using Block = std::array<std::uint8_t, 16>;

Block block_of(const Buffer& bytes) {
  Block block{};
  std::copy(bytes.begin(), bytes.end(), block.begin());
  return block;
}

}  // namespace

TEST_CASE("ECB and CBC match OpenSSL both ways, in place, with the chain split anywhere") {
  Seeded seeded{1};
  for (std::size_t round = 0; round < 60; ++round) {
    const Buffer secret = seeded.bytes(16 + round % 3 * 8),
                 plaintext = seeded.bytes(round / 3 * 16);
    const Block first_iv = block_of(seeded.bytes(16));
    const AesKey key{secret};
    Buffer data = plaintext;
    CHECK_OK(ecb_encrypt(key, data, data));
    CHECK(data == reference::aes("ECB", secret, {}, plaintext));
    CHECK_OK(ecb_decrypt(key, data, data));
    CHECK(data == plaintext);

    const std::size_t split = seeded.below(data.size() / 16 + 1) * 16;
    const std::array pieces{MutableBytes{data}.first(split), MutableBytes{data}.subspan(split)};
    Block iv = first_iv;
    for (const MutableBytes piece : pieces) CHECK_OK(cbc_encrypt(key, iv, piece, piece));
    CHECK(data == reference::aes("CBC", secret, first_iv, plaintext));
    iv = first_iv;
    for (const MutableBytes piece : pieces) CHECK_OK(cbc_decrypt(key, iv, piece, piece));
    CHECK(data == plaintext);
  }
}

TEST_CASE("CTR matches OpenSSL in any pieces, carrying past 32 bits") {
  Seeded seeded{2};
  for (std::size_t round = 0; round < 120; ++round) {
    const Buffer secret = seeded.bytes(16 + round % 3 * 8), plaintext = seeded.bytes(2 * round);
    Block counter = block_of(seeded.bytes(16));
    std::fill(counter.end() - static_cast<int>(round % 14), counter.end(), 0xff);
    counter[15] = static_cast<std::uint8_t>(0xff - seeded.below(6));
    const AesKey key{secret};
    CtrStream stream{key, counter};
    Buffer data = plaintext;
    for (MutableBytes rest = data; !rest.empty();) {
      const MutableBytes piece = rest.first(seeded.below(rest.size() + 1));
      CHECK_OK(stream.crypt(piece, piece));
      rest = rest.subspan(piece.size());
    }
    CHECK(data == reference::aes("CTR", secret, counter, plaintext));
  }
}

TEST_CASE("CTR uses its last counter, then refuses to wrap") {
  const Buffer secret(16, 1);
  const AesKey key{secret};
  const Block counter = block_of(from_hex("fffffffffffffffffffffffffffffffe"));
  Buffer data(33);
  CHECK(ctr_crypt(key, counter, data, data) == Status::counter_exhausted);
  CHECK(data == Buffer(33));

  CtrStream stream{key, counter};
  const MutableBytes view{data};
  CHECK_OK(stream.crypt(view.first(20), view));
  CHECK_OK(stream.crypt(view.subspan(20, 12), view.subspan(20)));
  CHECK(stream.crypt(view.last(1), view.last(1)) == Status::counter_exhausted);
  CHECK(buffer_of(view.first(32)) == reference::aes("CTR", secret, counter, Buffer(32)));
}

TEST_CASE("bad arguments to a mode are named and leave the output alone") {
  AesKey key{Buffer(16)};
  Buffer data(48, 0x77);
  const MutableBytes view{data};
  Block iv{};
  CHECK(ecb_encrypt(key, view.first(17), view) == Status::partial_block);
  CHECK(cbc_decrypt(key, iv, view.first(15), view) == Status::partial_block);
  CHECK(cbc_encrypt(key, view.first<16>(), view, view) == Status::buffers_overlap);
  CHECK(ecb_encrypt(key, view, view.first(32)) == Status::output_too_small);
  CHECK(ctr_crypt(key, iv, view.first(32), view.subspan(1)) == Status::buffers_overlap);
  CHECK(ecb_encrypt(AesKey{}, view, view) == Status::key_not_set);
  CHECK(key.set(Buffer(20)) == Status::wrong_key_size);
  CHECK(ctr_crypt(key, iv, view, view) == Status::wrong_key_size);
  CHECK(data == Buffer(48, 0x77));
}
