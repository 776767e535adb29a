// GCM and ChaCha20-Poly1305 against OpenSSL.
#include "ferrule/crypto/chacha20_poly1305.hpp"
#include "ferrule/crypto/gcm.hpp"
#include "support/reference.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

template <std::size_t KeySize>
struct AesGcm {
  using Key = AesKey;
  static constexpr std::size_t key_size = KeySize;
  static constexpr auto seal = &gcm_seal<Aes>;
  static constexpr auto open = &gcm_open<Aes>;
  static std::string name() { return "AES-" + std::to_string(8 * KeySize) + "-GCM"; }
};

struct ChaChaPoly {
  using Key = ChaCha20Key;
  static constexpr std::size_t key_size = 32;
  static constexpr auto seal = &chacha20_poly1305_seal;
  static constexpr auto open = &chacha20_poly1305_open;
  static std::string name() { return "ChaCha20-Poly1305"; }
};

template <class Aead>
void check_against_openssl(Seeded& seeded, std::size_t nonce_size, std::size_t size) {
  const Buffer secret = seeded.bytes(Aead::key_size), nonce = seeded.bytes(nonce_size);
  const Buffer aad = seeded.bytes(seeded.below(81)), plaintext = seeded.bytes(size);
  const typename Aead::Key key{secret};
  Buffer storage(size % 16 + size + 16);
  const MutableBytes sealed = MutableBytes{storage}.last(size + 16), body = sealed.first(size);
  CHECK_OK(Aead::seal(key, nonce, aad, plaintext, body, sealed.last(16)));
  CHECK(buffer_of(sealed) == reference::seal(Aead::name(), secret, nonce, aad, plaintext));
  CHECK_OK(Aead::open(key, nonce, aad, body, sealed.last(16), body));
  CHECK(buffer_of(body) == plaintext);
}

template <class Aead>
void check_every_size() {
  Seeded seeded{Aead::key_size};
  for (std::size_t size = 0; size <= 200; ++size) check_against_openssl<Aead>(seeded, 12, size);
  check_against_openssl<Aead>(seeded, 12, 70001);
}

template <class Aead>
void check_every_alteration() {
  const Buffer secret = Seeded{7}.bytes(Aead::key_size), nonce(12, 1), aad(5, 2);
  const typename Aead::Key key{secret};
  Buffer wire = reference::seal(Aead::name(), secret, nonce, aad, Buffer(20, 0x55));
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

TEST_CASE("each AEAD matches OpenSSL at every size and offset") {
  check_every_size<AesGcm<16>>();
  check_every_size<AesGcm<24>>();
  check_every_size<AesGcm<32>>();
  check_every_size<ChaChaPoly>();
}

TEST_CASE("GCM takes a nonce of any length") {
  Seeded seeded{1};
  for (std::size_t size = 1; size <= 64; ++size)
    check_against_openssl<AesGcm<16>>(seeded, size, 40);
}

TEST_CASE("an altered byte anywhere releases no plaintext") {
  check_every_alteration<AesGcm<16>>();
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
