#include "ferrule/crypto/block_modes.hpp"
#include "ferrule/crypto/gcm.hpp"
#include "firmware/apps/bench/aead.hpp"

namespace ferrule::app::bench {
namespace {

// `Crypt` is a mode's function, with an IV or without.
template <std::size_t KeySize, auto Crypt>
Status mode(Meter& meter, std::uint32_t expected) {
  const AesKey key{Buffer<KeySize>{Input::key}, meter.route()};
  Buffer<Aes::block_size> iv{Input::nonce};
  const Buffer<message_size> input{Input::message};
  Buffer<message_size> output;
  if constexpr (requires { Crypt(key, input, output); }) {
    FERRULE_TRY(meter.time([&] { return Crypt(key, input, output); }));
  } else {
    FERRULE_TRY(meter.time([&] { return Crypt(key, iv, input, output); }));
  }
  return Checksum{}.add(output).expect(expected);
}

template <std::size_t KeySize>
struct Gcm {
  using Key = AesKey;
  static constexpr std::size_t key_size = KeySize;
  static constexpr std::size_t nonce_size = gcm_nonce_size;
  static constexpr std::size_t tag_size = gcm_tag_size;
  static constexpr auto seal = gcm_seal<Aes>;
  static constexpr auto open = gcm_open<Aes>;
};

constexpr Row rows[] = {
    {"aes128-ecb", message_size, mode<16, ecb_encrypt<Aes>>, 0x175709be},
    {"aes128-ecb-decrypt", message_size, mode<16, ecb_decrypt<Aes>>, 0xb0aaaa03},
    {"aes128-cbc", message_size, mode<16, cbc_encrypt<Aes>>, 0xdd73a47a},
    {"aes128-cbc-decrypt", message_size, mode<16, cbc_decrypt<Aes>>, 0x0365721e},
    {"aes128-ctr", message_size, mode<16, ctr_crypt<Aes>>, 0x6c68f7a7},
    {"aes128-gcm", message_size, aead_seal<Gcm<16>>, 0xc9c265d2},
    {"aes128-gcm-open", message_size, aead_open<Gcm<16>>, 0xc9c265d2},
    {"aes192-ecb", message_size, mode<24, ecb_encrypt<Aes>>, 0xe738ccf9},
    {"aes192-ecb-decrypt", message_size, mode<24, ecb_decrypt<Aes>>, 0xcd1a40d2},
    {"aes192-cbc", message_size, mode<24, cbc_encrypt<Aes>>, 0x601a7a2c},
    {"aes192-cbc-decrypt", message_size, mode<24, cbc_decrypt<Aes>>, 0x9d7b9ce3},
    {"aes192-ctr", message_size, mode<24, ctr_crypt<Aes>>, 0x3215e39e},
    {"aes192-gcm", message_size, aead_seal<Gcm<24>>, 0x334ff873},
    {"aes192-gcm-open", message_size, aead_open<Gcm<24>>, 0x334ff873},
    {"aes256-ecb", message_size, mode<32, ecb_encrypt<Aes>>, 0x53f78231},
    {"aes256-ecb-decrypt", message_size, mode<32, ecb_decrypt<Aes>>, 0xe1c9823e},
    {"aes256-cbc", message_size, mode<32, cbc_encrypt<Aes>>, 0x18075bd2},
    {"aes256-cbc-decrypt", message_size, mode<32, cbc_decrypt<Aes>>, 0x91eec3bb},
    {"aes256-ctr", message_size, mode<32, ctr_crypt<Aes>>, 0x2de70a76},
    {"aes256-gcm", message_size, aead_seal<Gcm<32>>, 0x63779475},
    {"aes256-gcm-open", message_size, aead_open<Gcm<32>>, 0x63779475},
};

}  // namespace

std::span<const Row> aes_rows() { return rows; }

}  // namespace ferrule::app::bench
