#include "ferrule/crypto/chacha20.hpp"
#include "ferrule/crypto/poly1305.hpp"
#include "firmware/apps/bench/aead.hpp"

namespace ferrule::app::bench {
namespace {

struct ChaCha20Poly1305 {
  using Key = ChaCha20Key;
  static constexpr std::size_t key_size = chacha20_key_size;
  static constexpr std::size_t nonce_size = chacha20_poly1305_nonce_size;
  static constexpr std::size_t tag_size = chacha20_poly1305_tag_size;
  static constexpr auto seal = chacha20_poly1305_seal;
  static constexpr auto open = chacha20_poly1305_open;
};

Status crypt(Meter& meter, std::uint32_t expected) {
  const ChaCha20Key key{Buffer<chacha20_key_size>{Input::key}, meter.route()};
  const Buffer<chacha20_nonce_size> nonce{Input::nonce};
  Buffer<message_size> text{Input::message};
  FERRULE_TRY(meter.time([&] { return chacha20_crypt(key, nonce, 0, text, text); }));
  return Checksum{}.add(text).expect(expected);
}

Status authenticate(Meter& meter, std::uint32_t expected) {
  const Buffer<poly1305_key_size> key{Input::key};
  const Buffer<message_size> message{Input::message};
  Buffer<poly1305_tag_size> tag;
  FERRULE_TRY(meter.time([&] { return poly1305(key, message, tag, meter.route()); }));
  return Checksum{}.add(tag).expect(expected);
}

constexpr Row rows[] = {
    {"chacha20", message_size, crypt, 0xc47418aa},
    {"poly1305", message_size, authenticate, 0x01c6a147},
    {"chacha20-poly1305", message_size, aead_seal<ChaCha20Poly1305>, 0x2dee2286},
    {"chacha20-poly1305-open", message_size, aead_open<ChaCha20Poly1305>, 0x2dee2286},
};

}  // namespace

std::span<const Row> chacha20_rows() { return rows; }

}  // namespace ferrule::app::bench
