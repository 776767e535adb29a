#include "ferrule/crypto/chacha20_poly1305.hpp"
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

constexpr Row rows[] = {
    {"chacha20-poly1305", message_size, aead_seal<ChaCha20Poly1305>, 0x2dee2286},
    {"chacha20-poly1305-open", message_size, aead_open<ChaCha20Poly1305>, 0x2dee2286},
};

}  // namespace

std::span<const Row> chacha20_rows() { return rows; }

}  // namespace ferrule::app::bench
