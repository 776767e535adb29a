// The known-answer tests of any block cipher's modes, on messages of up to 64 bytes.
#pragma once

#include "ferrule/crypto/block_modes.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {

using ModeOutput = std::array<std::uint8_t, 64>;

template <class Cipher>
Status check_ecb(const BlockKey<Cipher>& key, Bytes input, Bytes answer) {
  ModeOutput output{};
  FERRULE_TRY(ecb_encrypt(key, input, output));
  FERRULE_TRY(expect(output, answer));
  FERRULE_TRY(ecb_decrypt(key, answer, output));
  return expect(output, input);
}

template <class Cipher>
Status check_cbc(const BlockKey<Cipher>& key,
                 const std::array<std::uint8_t, Cipher::block_size>& iv, Bytes input,
                 Bytes answer) {
  ModeOutput output{};
  auto chain = iv;
  FERRULE_TRY(cbc_encrypt(key, chain, input, output));
  FERRULE_TRY(expect(output, answer));
  chain = iv;
  FERRULE_TRY(cbc_decrypt(key, chain, answer, output));
  return expect(output, input);
}

template <class Cipher>
Status check_ctr(const BlockKey<Cipher>& key, FixedBytes<Cipher::block_size> counter, Bytes input,
                 Bytes answer) {
  ModeOutput output{};
  FERRULE_TRY(ctr_crypt(key, counter, input, output));
  FERRULE_TRY(expect(output, answer));
  const std::size_t with_partial_block = answer.size() - 11;
  FERRULE_TRY(ctr_crypt(key, counter, answer.first(with_partial_block), output));
  return expect(output, input.first(with_partial_block));
}

}  // namespace ferrule::selftest
