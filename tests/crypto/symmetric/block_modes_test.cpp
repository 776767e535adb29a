// ECB, CBC, CTR and CMAC, over each block cipher, against OpenSSL.
#include "ferrule/crypto/block_modes.hpp"

#include "base/memory.hpp"
#include "crypto/symmetric/cipher_reference.hpp"
#include "ferrule/crypto/cbc_pkcs7.hpp"
#include "ferrule/crypto/cmac.hpp"
#include "ferrule/crypto/des.hpp"
#include "ferrule/crypto/sm4.hpp"
#include "ferrule/crypto/table_ciphers.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

using Block = std::array<std::uint8_t, 16>;

Block block_of(const Buffer& bytes) {
  Block block{};
  std::copy(bytes.begin(), bytes.end(), block.begin());
  return block;
}

// A random key and IV, and OpenSSL's answers for them.
template <class Cipher>
struct Keyed {
  static constexpr std::size_t block_size = Cipher::block_size;

  Keyed(Seeded& seeded, const char* openssl_name, std::size_t key_size)
      : name{openssl_name}, secret{seeded.bytes(key_size)}, key{secret} {
    seeded.fill(iv);
  }

  Buffer expected(const char* mode, Bytes input, bool pads = false) const {
    return reference::encrypt(name + mode, secret, iv, input, pads);
  }

  std::string name;
  Buffer secret;
  BlockKey<Cipher> key;
  std::array<std::uint8_t, block_size> iv{};
};

// Calls `check(keyed, round)` for every cipher and key size.
template <class Check>
void for_each_cipher(Seeded& seeded, std::size_t rounds, Check check) {
  for (std::size_t round = 0; round < rounds; ++round) {
    CAPTURE(round);
    check(Keyed<Aes>{seeded, "AES-128", 16}, round);
    check(Keyed<Aes>{seeded, "AES-192", 24}, round);
    check(Keyed<Aes>{seeded, "AES-256", 32}, round);
    check(Keyed<Sm4>{seeded, "SM4", 16}, round);
    check(Keyed<legacy::Des>{seeded, "DES", 8}, round);
    check(Keyed<legacy::TripleDes>{seeded, "DES-EDE", 16}, round);
    check(Keyed<legacy::TripleDes>{seeded, "DES-EDE3", 24}, round);
    check(Keyed<TableAes>{seeded, "AES-128", 16}, round);
    check(Keyed<TableAes>{seeded, "AES-192", 24}, round);
    check(Keyed<TableAes>{seeded, "AES-256", 32}, round);
    check(Keyed<TableSm4>{seeded, "SM4", 16}, round);
    check(Keyed<legacy::TableTripleDes>{seeded, "DES-EDE", 16}, round);
    check(Keyed<legacy::TableTripleDes>{seeded, "DES-EDE3", 24}, round);
  }
}

// Each piece is worked on in place, in a buffer of its own.
template <class Stream>
Buffer through_in_pieces(Seeded& seeded, Stream stream, Bytes input) {
  Buffer all, work;
  const auto keep = [&](const Result<std::size_t>& size) {
    CHECK_OK(size.status());
    all.insert(all.end(), work.data(), work.data() + size.value());
  };
  seeded.split(input, [&](Bytes piece) {
    work = buffer_of(piece);
    work.resize(piece.size() + 15);
    keep(stream.update(Bytes{work}.first(piece.size()), work));
  });
  work.resize(16);
  keep(stream.finish(work));
  CHECK(stream.finish(work).status() == Status::wrong_state);
  return all;
}

}  // namespace

TEST_CASE("ECB, CBC and CTR match OpenSSL both ways, in place, with the chain split anywhere") {
  Seeded seeded{1};
  for_each_cipher(seeded, 20, [&](const auto& keyed, std::size_t blocks) {
    const auto& key = keyed.key;
    const std::size_t block_size = keyed.iv.size();
    const Buffer plaintext = seeded.bytes(blocks * block_size);
    Buffer storage(blocks % 4 + plaintext.size());
    const MutableBytes data = MutableBytes{storage}.last(plaintext.size());
    CHECK_OK(ecb_encrypt(key, plaintext, data));
    CHECK(buffer_of(data) == keyed.expected("-ECB", plaintext));
    CHECK_OK(ecb_decrypt(key, data, data));
    CHECK(buffer_of(data) == plaintext);

    const std::size_t split = seeded.below(blocks + 1) * block_size;
    const std::array pieces{data.first(split), data.subspan(split)};
    auto iv = keyed.iv;
    for (const MutableBytes piece : pieces) CHECK_OK(cbc_encrypt(key, iv, piece, piece));
    CHECK(buffer_of(data) == keyed.expected("-CBC", plaintext));
    iv = keyed.iv;
    for (const MutableBytes piece : pieces) CHECK_OK(cbc_decrypt(key, iv, piece, piece));
    CHECK(buffer_of(data) == plaintext);

    // OpenSSL has no CTR for DES, so its ECB makes the key stream. The low 32 bits carry.
    store_be64(&iv[block_size - 8], 0xfffffffd);
    CtrStream stream{key, iv};
    seeded.split(data, [&](MutableBytes piece) { CHECK_OK(stream.crypt(piece, piece)); });
    Buffer counters;
    for (std::size_t i = 0; i < blocks; ++i) {
      store_be64(&iv[block_size - 8], std::uint64_t{0xfffffffd} + i);
      counters.insert(counters.end(), iv.begin(), iv.end());
    }
    xor_bytes(data, keyed.expected("-ECB", counters), data);
    CHECK(buffer_of(data) == plaintext);
  });
}

TEST_CASE("padded CBC matches OpenSSL both ways, whole or in pieces") {
  Seeded seeded{3};
  for_each_cipher(seeded, 70, [&]<class Cipher>(const Keyed<Cipher>& keyed, std::size_t size) {
    const Buffer plaintext = seeded.bytes(size), padded = keyed.expected("-CBC", plaintext, true);
    Buffer data(cbc_pkcs7_size<Cipher>(size));
    CHECK(cbc_pkcs7_encrypt(keyed.key, keyed.iv, plaintext, data).value() == padded.size());
    CHECK(data == padded);
    const Result<std::size_t> back = cbc_pkcs7_decrypt(keyed.key, keyed.iv, data, data);
    CHECK_OK(back.status());
    CHECK(buffer_of(Bytes{data}.first(back.value())) == plaintext);
    CHECK(through_in_pieces(seeded, CbcPkcs7Encryption<Cipher>{keyed.key, keyed.iv}, plaintext) ==
          padded);
    CHECK(through_in_pieces(seeded, CbcPkcs7Decryption<Cipher>{keyed.key, keyed.iv}, padded) ==
          plaintext);
  });
}

TEST_CASE("every bad padding gives one error and only zeros") {
  Seeded seeded{4};
  const Keyed<Aes> keyed{seeded, "AES-128", 16};
  const auto check_bad = [&](const Buffer& text) {
    Buffer data = keyed.expected("-CBC", text);
    CHECK(cbc_pkcs7_decrypt(keyed.key, keyed.iv, data, data).status() == Status::decryption_failed);
    CHECK(data == Buffer(32));
  };
  for (unsigned count = 0; count < 256; ++count) {
    const Buffer text(32, static_cast<std::uint8_t>(count));
    if (count == 0 || count > 16) check_bad(text);
    for (std::size_t back = 1; back < count && count <= 16; ++back) {
      Buffer spoilt = text;
      spoilt[31 - back] ^= 0x80;
      check_bad(spoilt);
    }
  }
}

TEST_CASE("padded CBC names bad lengths, and a stream loses nothing to a short output") {
  Seeded seeded{5};
  const Keyed<Aes> keyed{seeded, "AES-128", 16};
  const Buffer text = seeded.bytes(16);
  Buffer data(32, 0x77);
  const MutableBytes view{data};
  CHECK(cbc_pkcs7_encrypt(keyed.key, keyed.iv, text, view.first(31)).status() ==
        Status::output_too_small);
  CHECK(cbc_pkcs7_decrypt(keyed.key, keyed.iv, text, view.first(15)).status() ==
        Status::output_too_small);
  CHECK(cbc_pkcs7_decrypt(keyed.key, keyed.iv, {}, data).status() == Status::partial_block);
  CHECK(cbc_pkcs7_decrypt(keyed.key, keyed.iv, Buffer(17), data).status() == Status::partial_block);
  const AesKey nowhere{keyed.secret, Route::hardware_only()};
  CHECK(cbc_pkcs7_decrypt(nowhere, keyed.iv, data, data).status() == Status::no_engine);
  CbcPkcs7Decryption<Aes> cut_short{keyed.key, keyed.iv};
  CHECK_OK(cut_short.update(Buffer(15), {}).status());
  CHECK(cut_short.finish(data).status() == Status::partial_block);
  CHECK(data == Buffer(32, 0x77));

  CbcPkcs7Encryption<Aes> stream{keyed.key, keyed.iv};
  CHECK(stream.update(text, view.first(15)).status() == Status::output_too_small);
  CHECK(stream.update(text, view).value() == 16);
  CHECK(stream.finish(view.last(15)).status() == Status::output_too_small);
  CHECK(stream.finish(view.last(16)).value() == 16);
  CHECK(data == keyed.expected("-CBC", text, true));
}

TEST_CASE("CMAC matches OpenSSL, whole or in pieces") {
  Seeded seeded{6};
  for_each_cipher(seeded, 50, [&](const auto& keyed, std::size_t round) {
    const Buffer message = seeded.bytes(round < 40 ? round : 16 * round);
    Buffer expected = reference::mac("CMAC", keyed.name + "-CBC", keyed.secret, message);
    expected.resize(4 + seeded.below(expected.size() - 3));
    Buffer tag(expected.size());
    CHECK_OK(cmac(keyed.key, message, tag));
    CHECK(tag == expected);

    Cmac running{keyed.key};
    for (const Status verdict : {Status::ok, Status::tag_mismatch}) {
      seeded.split(Bytes{message}, [&](Bytes piece) { running.update(piece); });
      CHECK(running.verify(Buffer(3)) == Status::wrong_tag_size);
      CHECK(running.verify(Buffer(keyed.iv.size() + 1)) == Status::wrong_tag_size);
      CHECK(running.verify(tag) == verdict);
      tag.back() ^= 1;
    }
  });
  CHECK(cmac_verify(AesKey{}, {}, Buffer(16)) == Status::key_not_set);
}

TEST_CASE("a 3DES key that amounts to single DES is refused, whatever its parity") {
  const auto status_of = [](std::string_view key) {
    return legacy::TripleDesKey{from_hex(key)}.status();
  };
  CHECK(status_of("0123456789abcdef 0022446688aaccee") == Status::key_is_degenerate);
  CHECK(status_of("1123456789abcdef 0123456789abcdef 0123456789abcdef") ==
        Status::key_is_degenerate);
  CHECK_OK(status_of("0123456789abcdef 0123456789abcded 0123456789abcdef"));
  CHECK(status_of("0123456789abcdef") == Status::wrong_key_size);
}

TEST_CASE("CTR on 8-byte blocks refuses to wrap too") {
  const legacy::DesKey key{Buffer(8)};
  const std::array<std::uint8_t, 8> last{0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff};
  Buffer data(9);
  CHECK(ctr_crypt(key, last, data, data) == Status::counter_exhausted);
  CHECK(data == Buffer(9));
  CHECK_OK(ctr_crypt(key, last, Buffer(8), data));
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
