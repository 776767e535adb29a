// GCM, CCM and ChaCha20-Poly1305 against OpenSSL.
#include "crypto/symmetric/cipher_reference.hpp"
#include "ferrule/crypto/ccm.hpp"
#include "ferrule/crypto/chacha20_poly1305.hpp"
#include "ferrule/crypto/gcm.hpp"
#include "ferrule/crypto/sm4.hpp"
#include "ferrule/crypto/table_ciphers.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

using reference::AeadInputs;

std::string ecb_name(Aes, Bytes key) { return "AES-" + std::to_string(8 * key.size()) + "-ECB"; }
std::string ecb_name(Sm4, Bytes) { return "SM4-ECB"; }

template <class Cipher, std::size_t KeySize = 16>
struct GcmOf {
  using Key = BlockKey<Cipher>;
  static constexpr std::size_t key_size = KeySize;
  static constexpr auto seal = &gcm_seal<Cipher>;
  static constexpr auto open = &gcm_open<Cipher>;
  static auto stream(const Key& key, const AeadInputs& in) { return GcmSealing{key, in.nonce}; }
  static Buffer expected(const AeadInputs& in) {
    return reference::gcm(ecb_name(Cipher{}, in.key), in);
  }
};

template <class Cipher, std::size_t KeySize = 16>
struct CcmOf {
  using Key = BlockKey<Cipher>;
  static constexpr std::size_t key_size = KeySize;
  static constexpr auto seal = &ccm_seal<Cipher>;
  static constexpr auto open = &ccm_open<Cipher>;
  static auto stream(const Key& key, const AeadInputs& in) {
    return CcmSealing{key, in.nonce, {in.associated_data.size(), in.plaintext.size(), in.tag_size}};
  }
  static Buffer expected(const AeadInputs& in) {
    return reference::ccm(ecb_name(Cipher{}, in.key), in);
  }
};

struct ChaChaPoly {
  using Key = ChaCha20Key;
  static constexpr std::size_t key_size = 32;
  static constexpr auto seal = &chacha20_poly1305_seal;
  static constexpr auto open = &chacha20_poly1305_open;
  static auto stream(const Key& key, const AeadInputs& in) {
    return ChaCha20Poly1305Sealing{key, in.nonce};
  }
  static Buffer expected(const AeadInputs& in) {
    return reference::seal("ChaCha20-Poly1305", in.key, in.nonce, in.associated_data, in.plaintext);
  }
};

struct Lengths {
  std::size_t nonce = 12, associated_data = 0, text = 0, tag = 16;
};

// Seals whole, opens in place, and seals again in pieces.
template <class Aead>
void check_against_openssl(Seeded& seeded, const Lengths& lengths) {
  const Buffer secret = seeded.bytes(Aead::key_size), nonce = seeded.bytes(lengths.nonce);
  const Buffer aad = seeded.bytes(lengths.associated_data), plaintext = seeded.bytes(lengths.text);
  const AeadInputs inputs{secret, nonce, aad, plaintext, lengths.tag};
  const Buffer expected = Aead::expected(inputs);
  const typename Aead::Key key{secret};
  Buffer storage(lengths.text % 16 + expected.size());
  const MutableBytes sealed = MutableBytes{storage}.last(expected.size());
  const MutableBytes body = sealed.first(lengths.text), tag = sealed.last(lengths.tag);
  CHECK_OK(Aead::seal(key, nonce, aad, plaintext, body, tag));
  CHECK(buffer_of(sealed) == expected);
  CHECK_OK(Aead::open(key, nonce, aad, body, tag, body));
  CHECK(buffer_of(body) == plaintext);

  wipe(tag);
  auto stream = Aead::stream(key, inputs);
  seeded.split(Bytes{aad}, [&](Bytes piece) { CHECK_OK(stream.add_associated_data(piece)); });
  seeded.split(body, [&](MutableBytes piece) { CHECK_OK(stream.update(piece, piece)); });
  CHECK_OK(stream.finish(tag));
  CHECK(stream.finish(tag) == Status::wrong_state);
  CHECK(buffer_of(sealed) == expected);
}

template <class Aead>
void check_every_size() {
  Seeded seeded{Aead::key_size};
  for (std::size_t size = 0; size <= 200; ++size) {
    check_against_openssl<Aead>(seeded, {.associated_data = seeded.below(81), .text = size});
  }
  check_against_openssl<Aead>(seeded, {});
  check_against_openssl<Aead>(seeded, {.text = 70001});
}

template <class Aead>
void check_every_alteration() {
  const Buffer secret = Seeded{7}.bytes(Aead::key_size), nonce(12, 1), aad(5, 2);
  const typename Aead::Key key{secret};
  Buffer wire = Aead::expected({secret, nonce, aad, Buffer(20, 0x55), 16});
  wire.insert(wire.end(), nonce.begin(), nonce.end());
  wire.insert(wire.end(), aad.begin(), aad.end());
  const Bytes view{wire};
  for (std::uint8_t& byte : wire) {
    byte ^= 0x10;
    Buffer output(20, 0xee);
    CHECK(Aead::open(key, view.subspan(36, 12), view.last(5), view.first(20), view.subspan(20, 16),
                     output) == Status::tag_mismatch);
    CHECK(output == Buffer(20, 0));
    byte ^= 0x10;
  }
}

}  // namespace

TEST_CASE("each AEAD matches OpenSSL at every size and offset, whole or in pieces") {
  check_every_size<GcmOf<Aes, 16>>();
  check_every_size<GcmOf<Aes, 24>>();
  check_every_size<GcmOf<Aes, 32>>();
  check_every_size<GcmOf<Sm4>>();
  check_every_size<CcmOf<Aes, 16>>();
  check_every_size<CcmOf<Aes, 24>>();
  check_every_size<CcmOf<Aes, 32>>();
  check_every_size<CcmOf<Sm4>>();
  check_every_size<ChaChaPoly>();
  check_every_size<GcmOf<TableAes>>();
  check_every_size<GcmOf<TableSm4>>();
  check_every_size<CcmOf<TableAes>>();
  check_every_size<CcmOf<TableSm4>>();
}

TEST_CASE("GCM takes a nonce of any length") {
  Seeded seeded{1};
  for (std::size_t size = 1; size <= 64; ++size) {
    check_against_openssl<GcmOf<Aes>>(seeded, {size, 5, 40});
    check_against_openssl<GcmOf<Sm4>>(seeded, {size, 5, 40});
  }
}

TEST_CASE("CCM takes the approved nonce and tag lengths and no others") {
  Seeded seeded{2};
  const AesKey key{Buffer(16)};
  for (std::size_t nonce = 0; nonce <= 15; ++nonce) {
    for (std::size_t tag = 0; tag <= 18; ++tag) {
      const bool nonce_fits = nonce >= 7 && nonce <= 13;
      if (nonce_fits && tag >= 4 && tag <= 16 && tag % 2 == 0) {
        check_against_openssl<CcmOf<Aes>>(seeded, {nonce, 5, 40, tag});
        continue;
      }
      const Status refusal = nonce_fits ? Status::wrong_tag_size : Status::wrong_nonce_size;
      Buffer data(8, 0x77), output(tag, 0x77);
      CHECK(ccm_seal(key, Buffer(nonce), {}, data, data, output) == refusal);
      CHECK(ccm_open(key, Buffer(nonce), {}, data, output, data) == refusal);
      CHECK(CcmSealing{key, Buffer(nonce), {0, 8, tag}}.update(data, data) == refusal);
      CHECK(data == Buffer(8, 0x77));
      CHECK(output == Buffer(tag, 0x77));
    }
  }
}

TEST_CASE("CCM encodes lengths up to its limits, and refuses a message past them") {
  Seeded seeded{3};
  check_against_openssl<CcmOf<Aes>>(seeded, {13, 0xfeff, 0xffff});
  check_against_openssl<CcmOf<Aes>>(seeded, {13, 0xff00, 1});
  const AesKey key{Buffer(16)};
  Buffer data(0x10000), tag(16);
  CHECK(ccm_seal(key, Buffer(13), {}, data, data, tag) == Status::input_too_long);
  CHECK(data == Buffer(0x10000));
  CHECK_OK(CcmSealing{key, Buffer(12), {0, 0xffffff}}.status());
  CHECK(CcmSealing{key, Buffer(12), {0, 0x1000000}}.status() == Status::input_too_long);
  CHECK(CcmSealing{key, Buffer(7), {0, std::uint64_t{1} << 36}}.status() == Status::input_too_long);
}

TEST_CASE("a stream makes no tag for a message that is not whole, or not as declared") {
  const AesKey key{Buffer(16)};
  const Buffer nonce(12), text(8);
  Buffer output(8), tag(16, 0x77);
  const auto ccm = [&](const CcmSizes& declared) {
    CcmSealing stream{key, nonce, declared};
    (void)stream.add_associated_data(text);
    (void)stream.update(text, output);
    return stream.finish(tag);
  };
  for (const CcmSizes& declared : {CcmSizes{7, 8}, {9, 8}, {8, 7}, {8, 9}, {8, 8, 8}}) {
    CHECK(ccm(declared) == Status::length_not_as_declared);
  }

  GcmSealing lost_piece{key, nonce}, late{key, nonce};
  CHECK(lost_piece.update(nonce, output) == Status::output_too_small);
  CHECK(lost_piece.finish(tag) == Status::output_too_small);
  CHECK_OK(late.update(text, output));
  CHECK(late.add_associated_data(text) == Status::wrong_state);
  CHECK(late.finish(tag) == Status::wrong_state);
  CHECK(GcmSealing{key, nonce}.finish(MutableBytes{tag}.first(11)) == Status::wrong_tag_size);
  CHECK(GcmSealing{key, {}}.finish(tag) == Status::wrong_nonce_size);
  CHECK(tag == Buffer(16, 0x77));
  CHECK_OK(ccm({8, 8}));
}

TEST_CASE("an altered byte anywhere releases no plaintext") {
  check_every_alteration<GcmOf<Aes, 16>>();
  check_every_alteration<CcmOf<Aes>>();
  check_every_alteration<ChaChaPoly>();
}

TEST_CASE("GCM takes the approved tag lengths and no others") {
  const Buffer secret(16, 3), nonce(12, 4);
  const AesKey key{secret};
  const Buffer full_tag = reference::seal("AES-128-GCM", secret, nonce, {}, {});
  for (std::size_t size = 0; size <= 17; ++size) {
    const bool approved = size == 4 || size == 8 || (size >= 12 && size <= 16);
    const Status expected = approved ? Status::ok : Status::wrong_tag_size;
    Buffer tag(size);
    CHECK(gcm_seal(key, nonce, {}, {}, {}, tag) == expected);
    CHECK(gcm_open(key, nonce, {}, {}, tag, {}) == expected);
    if (approved) CHECK(tag == buffer_of(Bytes{full_tag}.first(size)));
  }
}

TEST_CASE("bad arguments to an AEAD are named and leave the output alone") {
  const AesKey aes{Buffer(16)};
  const ChaCha20Key chacha{Buffer(32)};
  Buffer data(40, 0x77), tag(16), nonce(12);
  const MutableBytes view{data};
  CHECK(gcm_seal(aes, {}, {}, data, data, tag) == Status::wrong_nonce_size);
  CHECK(gcm_seal(aes, nonce, {}, data, view.first(39), tag) == Status::output_too_small);
  CHECK(gcm_seal(aes, nonce, view.first(1), data, data, tag) == Status::buffers_overlap);
  CHECK(gcm_open(aes, nonce, {}, data, view.last(16), data) == Status::buffers_overlap);
  CHECK(chacha20_poly1305_seal(chacha, Buffer(8), {}, data, data, tag) == Status::wrong_nonce_size);
  CHECK(chacha20_poly1305_open(chacha, nonce, {}, data, Buffer(12), data) ==
        Status::wrong_tag_size);
  CHECK(chacha20_poly1305_seal(ChaCha20Key{Buffer(16)}, nonce, {}, data, data, tag) ==
        Status::wrong_key_size);
  CHECK(data == Buffer(40, 0x77));
}
