// The rows of any block cipher's modes.
#pragma once

#include "ferrule/crypto/block_modes.hpp"
#include "ferrule/crypto/ccm.hpp"
#include "ferrule/crypto/gcm.hpp"
#include "firmware/apps/bench/aead.hpp"

namespace ferrule::app::bench {

// `Crypt` is a mode's function, with an IV or without.
template <class Cipher, std::size_t KeySize, auto Crypt>
Status mode(Meter& meter, std::uint32_t expected) {
  const BlockKey<Cipher> key{Buffer<KeySize>{Input::key}, meter.route()};
  Buffer<Cipher::block_size> iv{Input::nonce};
  const Buffer<message_size> input{Input::message};
  Buffer<message_size> output;
  if constexpr (requires { Crypt(key, input, output); }) {
    FERRULE_TRY(meter.time([&] { return Crypt(key, input, output); }));
  } else {
    FERRULE_TRY(meter.time([&] { return Crypt(key, iv, input, output); }));
  }
  return Checksum{}.add(output).expect(expected);
}

template <class Cipher, std::size_t KeySize>
struct Gcm {
  using Key = BlockKey<Cipher>;
  static constexpr std::size_t key_size = KeySize, nonce_size = 12, tag_size = gcm_tag_size;
  static constexpr auto seal = gcm_seal<Cipher>;
  static constexpr auto open = gcm_open<Cipher>;
};

template <class Cipher, std::size_t KeySize>
struct Ccm {
  using Key = BlockKey<Cipher>;
  static constexpr std::size_t key_size = KeySize, nonce_size = 12, tag_size = ccm_tag_size;
  static constexpr auto seal = ccm_seal<Cipher>;
  static constexpr auto open = ccm_open<Cipher>;
};

}  // namespace ferrule::app::bench
