#include <algorithm>

#include "ferrule/crypto/cbc_pkcs7.hpp"
#include "ferrule/crypto/cmac.hpp"
#include "ferrule/crypto/ctr_drbg.hpp"
#include "ferrule/crypto/key_wrap.hpp"
#include "firmware/apps/bench/block_modes.hpp"

namespace ferrule::app::bench {
namespace {

template <std::size_t KeySize>
Status authenticate(Meter& meter, std::uint32_t expected) {
  const AesKey key{Buffer<KeySize>{Input::key}, meter.route()};
  const Buffer<message_size> message{Input::message};
  Buffer<Aes::block_size> tag;
  FERRULE_TRY(meter.time([&] { return cmac(key, message, tag); }));
  return Checksum{}.add(tag).expect(expected);
}

// Times one way of a round trip. `expected` is of what `forward` wrote.
template <std::size_t Size, std::size_t GrownSize, class Forward, class Back>
Status round_trip(Meter& meter, bool times_back, std::uint32_t expected, const Forward& forward,
                  const Back& back) {
  const Buffer<Size> text{Input::message};
  Buffer<GrownSize> grown, returned;
  std::size_t returned_size = 0;
  FERRULE_TRY(meter.time_if(!times_back, [&] { return forward(text, grown).status(); }));
  FERRULE_TRY(meter.time_if(times_back, [&] {
    const Result<std::size_t> size = back(grown, returned);
    returned_size = size.value();
    return size.status();
  }));
  if (!std::ranges::equal(Bytes{returned}.first(returned_size), text))
    return Status::self_test_failed;
  return Checksum{}.add(grown).expect(expected);
}

template <std::size_t KeySize, bool TimesDecryption>
Status padded_cbc(Meter& meter, std::uint32_t expected) {
  const AesKey key{Buffer<KeySize>{Input::key}, meter.route()};
  const Buffer<Aes::block_size> iv{Input::nonce};
  return round_trip<message_size, cbc_pkcs7_size<Aes>(message_size)>(
      meter, TimesDecryption, expected,
      [&](Bytes from, MutableBytes to) { return cbc_pkcs7_encrypt(key, iv, from, to); },
      [&](Bytes from, MutableBytes to) { return cbc_pkcs7_decrypt(key, iv, from, to); });
}

// Of a 32-byte secret.
template <std::size_t KeySize, bool TimesUnwrapping, auto Wrap = key_wrap, auto Unwrap = key_unwrap>
Status wrap(Meter& meter, std::uint32_t expected) {
  const AesKey key{Buffer<KeySize>{Input::key}, meter.route()};
  return round_trip<32, wrapped_key_size(32)>(
      meter, TimesUnwrapping, expected,
      [&](Bytes from, MutableBytes to) { return Wrap(key, from, to); },
      [&](Bytes from, MutableBytes to) { return Unwrap(key, from, to); });
}
template <std::size_t KeySize, bool TimesUnwrapping>
constexpr auto wrap_padded = wrap<KeySize, TimesUnwrapping, key_wrap_padded, key_unwrap_padded>;

template <std::size_t KeySize>
Status generate(Meter& meter, std::uint32_t expected) {
  CtrDrbg drbg{KeySize, CtrDrbg::DerivationFunction::on, meter.route()};
  FERRULE_TRY(drbg.instantiate(Buffer<32>{Input::key}, Buffer<16>{Input::nonce}));
  Buffer<message_size> output;
  FERRULE_TRY(meter.time([&] { return drbg.generate(output); }));
  return Checksum{}.add(output).expect(expected);
}

constexpr Row rows[] = {
    {"aes128-ecb", message_size, mode<Aes, 16, ecb_encrypt<Aes>>, 0x175709be},
    {"aes128-ecb-decrypt", message_size, mode<Aes, 16, ecb_decrypt<Aes>>, 0xb0aaaa03},
    {"aes128-cbc", message_size, mode<Aes, 16, cbc_encrypt<Aes>>, 0xdd73a47a},
    {"aes128-cbc-decrypt", message_size, mode<Aes, 16, cbc_decrypt<Aes>>, 0x0365721e},
    {"aes128-ctr", message_size, mode<Aes, 16, ctr_crypt<Aes>>, 0x6c68f7a7},
    {"aes128-gcm", message_size, aead_seal<Gcm<Aes, 16>>, 0xc9c265d2},
    {"aes128-gcm-open", message_size, aead_open<Gcm<Aes, 16>>, 0xc9c265d2},
    {"aes192-ecb", message_size, mode<Aes, 24, ecb_encrypt<Aes>>, 0xe738ccf9},
    {"aes192-ecb-decrypt", message_size, mode<Aes, 24, ecb_decrypt<Aes>>, 0xcd1a40d2},
    {"aes192-cbc", message_size, mode<Aes, 24, cbc_encrypt<Aes>>, 0x601a7a2c},
    {"aes192-cbc-decrypt", message_size, mode<Aes, 24, cbc_decrypt<Aes>>, 0x9d7b9ce3},
    {"aes192-ctr", message_size, mode<Aes, 24, ctr_crypt<Aes>>, 0x3215e39e},
    {"aes192-gcm", message_size, aead_seal<Gcm<Aes, 24>>, 0x334ff873},
    {"aes192-gcm-open", message_size, aead_open<Gcm<Aes, 24>>, 0x334ff873},
    {"aes256-ecb", message_size, mode<Aes, 32, ecb_encrypt<Aes>>, 0x53f78231},
    {"aes256-ecb-decrypt", message_size, mode<Aes, 32, ecb_decrypt<Aes>>, 0xe1c9823e},
    {"aes256-cbc", message_size, mode<Aes, 32, cbc_encrypt<Aes>>, 0x18075bd2},
    {"aes256-cbc-decrypt", message_size, mode<Aes, 32, cbc_decrypt<Aes>>, 0x91eec3bb},
    {"aes256-ctr", message_size, mode<Aes, 32, ctr_crypt<Aes>>, 0x2de70a76},
    {"aes256-gcm", message_size, aead_seal<Gcm<Aes, 32>>, 0x63779475},
    {"aes256-gcm-open", message_size, aead_open<Gcm<Aes, 32>>, 0x63779475},
    {"aes128-ccm", message_size, aead_seal<Ccm<Aes, 16>>, 0x1a30a50f},
    {"aes128-ccm-open", message_size, aead_open<Ccm<Aes, 16>>, 0x1a30a50f},
    {"aes128-cmac", message_size, authenticate<16>, 0x537c6ab6},
    {"aes128-kw", 0, wrap<16, false>, 0xdb5c56aa},
    {"aes128-kw-unwrap", 0, wrap<16, true>, 0xdb5c56aa},
    {"aes128-kwp", 0, wrap_padded<16, false>, 0x0b635177},
    {"aes128-kwp-unwrap", 0, wrap_padded<16, true>, 0x0b635177},
    {"aes128-cbc-pkcs7", message_size, padded_cbc<16, false>, 0x2ef997d6},
    {"aes128-cbc-pkcs7-decrypt", message_size, padded_cbc<16, true>, 0x2ef997d6},
    {"aes192-ccm", message_size, aead_seal<Ccm<Aes, 24>>, 0x25bf3c6f},
    {"aes192-ccm-open", message_size, aead_open<Ccm<Aes, 24>>, 0x25bf3c6f},
    {"aes192-cmac", message_size, authenticate<24>, 0x8a85fc1e},
    {"aes192-kw", 0, wrap<24, false>, 0x9a8b8012},
    {"aes192-kw-unwrap", 0, wrap<24, true>, 0x9a8b8012},
    {"aes192-kwp", 0, wrap_padded<24, false>, 0x3ec6dc66},
    {"aes192-kwp-unwrap", 0, wrap_padded<24, true>, 0x3ec6dc66},
    {"aes192-cbc-pkcs7", message_size, padded_cbc<24, false>, 0x1fec80b7},
    {"aes192-cbc-pkcs7-decrypt", message_size, padded_cbc<24, true>, 0x1fec80b7},
    {"aes256-ccm", message_size, aead_seal<Ccm<Aes, 32>>, 0x9d7244e0},
    {"aes256-ccm-open", message_size, aead_open<Ccm<Aes, 32>>, 0x9d7244e0},
    {"aes256-cmac", message_size, authenticate<32>, 0xa0afece6},
    {"aes256-kw", 0, wrap<32, false>, 0x420822dd},
    {"aes256-kw-unwrap", 0, wrap<32, true>, 0x420822dd},
    {"aes256-kwp", 0, wrap_padded<32, false>, 0xd99c96b2},
    {"aes256-kwp-unwrap", 0, wrap_padded<32, true>, 0xd99c96b2},
    {"aes256-cbc-pkcs7", message_size, padded_cbc<32, false>, 0xdf270590},
    {"aes256-cbc-pkcs7-decrypt", message_size, padded_cbc<32, true>, 0xdf270590},
    {"ctr-drbg-aes128", message_size, generate<16>, 0x62e3013e},
    {"ctr-drbg-aes256", message_size, generate<32>, 0x2851010d},
};

}  // namespace

std::span<const Row> aes_rows() { return rows; }

}  // namespace ferrule::app::bench
