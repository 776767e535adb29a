// Each derivation's stream, a block at a time.
#include <initializer_list>

#include "ferrule/crypto/cmac.hpp"
#include "ferrule/crypto/hmac.hpp"
#include "ferrule/crypto/pbkdf2.hpp"
#include "psa/block_ciphers.hpp"
#include "psa/derivation.hpp"

namespace ferrule::psa {
namespace {

std::array<std::uint8_t, 4> big_endian(std::uint32_t number) {
  std::array<std::uint8_t, 4> bytes{};
  store_be32(bytes.data(), number);
  return bytes;
}

// The output may be one of the parts.
template <class Mac>
Status mac_of(Mac& mac, std::initializer_list<Bytes> parts, MutableBytes output) {
  for (const Bytes part : parts) mac.update(part);
  return mac.finish(output);
}

template <class Mac>
Status make_block_with(Derivation& state, Mac& mac) {
  const MutableBytes block{state.block, state.block_size}, chain{state.chain, state.block_size};
  const Bytes first = state.text().first(state.first_size),
              second = state.text().subspan(state.first_size);
  const bool is_first = state.blocks_made == 1;
  const auto count = big_endian(state.blocks_made);

  if (state.is<Kdf::hkdf, Kdf::hkdf_expand>()) {  // RFC 5869, 2.3.
    return mac_of(mac, {is_first ? Bytes{} : block, state.text(), Bytes{count}.last(1)}, block);
  }
  if (state.is<Kdf::tls12_prf, Kdf::tls12_psk_to_ms>()) {  // RFC 5246, section 5.
    FERRULE_TRY(is_first ? mac_of(mac, {second, first}, chain) : mac_of(mac, {chain}, chain));
    return mac_of(mac, {chain, second, first}, block);
  }
  if (state.is<Kdf::pbkdf2_hmac, Kdf::pbkdf2_cmac>()) {  // RFC 8018, 5.2.
    FERRULE_TRY(mac_of(mac, {state.text(), count}, chain));
    copy_bytes(chain, block);
    for (std::uint32_t done = 1; done < state.parameter; ++done) {
      FERRULE_TRY(mac_of(mac, {chain}, chain));
      xor_bytes(block, chain, block);
    }
  }
  if (state.is<Kdf::counter_hmac, Kdf::counter_cmac>()) {  // SP 800-108, 4.1.
    const std::array<std::uint8_t, 1> zero{};
    const auto length = big_endian(state.parameter);
    const bool is_cmac = state.is<Kdf::counter_cmac>();
    if (is_cmac && is_first) FERRULE_TRY(mac_of(mac, {first, zero, second, length}, chain));
    return mac_of(mac, {count, first, zero, second, length, is_cmac ? chain : Bytes{}}, block);
  }
  return Status::ok;
}

template <class Cipher>
[[gnu::noinline]] psa_status_t make_cmac_block(Derivation& state) {
  const BlockKey<Cipher> key{state.key()};
  Cmac<Cipher> mac{key};
  return to_psa(make_block_with(state, mac));
}

psa_status_t make_block(Derivation& state) {
  ++state.blocks_made;
  if (state.is<Kdf::hkdf_extract>()) {
    copy_bytes(state.key(), state.block);
    return PSA_SUCCESS;
  }
  if (state.is<Kdf::pbkdf2_cmac, Kdf::counter_cmac>()) {
    return with_wide_cipher(state.cipher,
                            [&]<class Cipher>(Cipher) { return make_cmac_block<Cipher>(state); });
  }
  // Most keys are one block, and this way is twice as quick, or runs in a device.
  if (state.is<Kdf::pbkdf2_hmac>() && state.blocks_made == 1) {
    return to_psa(pbkdf2(*state.hash, state.key(), state.text(), state.parameter,
                         {state.block, state.block_size}));
  }
  Hmac mac{*state.hash, state.key()};
  return to_psa(make_block_with(state, mac));
}

}  // namespace

psa_status_t Derivation::check_capacity(std::size_t size) {
  if (size <= capacity) return PSA_SUCCESS;
  capacity = 0;
  return PSA_ERROR_INSUFFICIENT_DATA;
}

psa_status_t Derivation::read(MutableBytes output) {
  FERRULE_PSA_TRY(check_capacity(output.size()));
  if (is<Kdf::counter_hmac, Kdf::counter_cmac>() && blocks_made == 0)
    parameter = static_cast<std::uint32_t>(8 * capacity);
  capacity -= output.size();
  for (MutableBytes left = output; !left.empty();) {
    if (block_left == 0) {
      if (const psa_status_t status = make_block(*this); status != PSA_SUCCESS)
        return wipe(output), status;
      block_left = block_size;
    }
    const std::size_t size = left.size() < block_left ? left.size() : block_left;
    copy_bytes({block + (block_size - block_left), size}, left);
    block_left = static_cast<std::uint8_t>(block_left - size);
    left = left.subspan(size);
  }
  return PSA_SUCCESS;
}

}  // namespace ferrule::psa
