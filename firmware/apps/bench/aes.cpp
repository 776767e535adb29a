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

// Of a 32-byte secret. `expected` is that of wrapping.
template <std::size_t KeySize, bool TimesUnwrapping>
Status wrap(Meter& meter, std::uint32_t expected) {
  const AesKey key{Buffer<KeySize>{Input::key}, meter.route()};
  const Buffer<32> secret{Input::message};
  Buffer<wrapped_key_size(32)> wrapped;
  Buffer<32> unwrapped;
  const auto forward = [&] { return key_wrap(key, secret, wrapped).status(); };
  const auto back = [&] { return key_unwrap(key, wrapped, unwrapped).status(); };
  FERRULE_TRY(TimesUnwrapping ? forward() : meter.time(forward));
  FERRULE_TRY(TimesUnwrapping ? meter.time(back) : back());
  return unwrapped == secret ? Checksum{}.add(wrapped).expect(expected) : Status::self_test_failed;
}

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
    {"aes192-ccm", message_size, aead_seal<Ccm<Aes, 24>>, 0x25bf3c6f},
    {"aes192-ccm-open", message_size, aead_open<Ccm<Aes, 24>>, 0x25bf3c6f},
    {"aes192-cmac", message_size, authenticate<24>, 0x8a85fc1e},
    {"aes192-kw", 0, wrap<24, false>, 0x9a8b8012},
    {"aes192-kw-unwrap", 0, wrap<24, true>, 0x9a8b8012},
    {"aes256-ccm", message_size, aead_seal<Ccm<Aes, 32>>, 0x9d7244e0},
    {"aes256-ccm-open", message_size, aead_open<Ccm<Aes, 32>>, 0x9d7244e0},
    {"aes256-cmac", message_size, authenticate<32>, 0xa0afece6},
    {"aes256-kw", 0, wrap<32, false>, 0x420822dd},
    {"aes256-kw-unwrap", 0, wrap<32, true>, 0x420822dd},
    {"ctr-drbg-aes128", message_size, generate<16>, 0x62e3013e},
    {"ctr-drbg-aes256", message_size, generate<32>, 0x2851010d},
};

}  // namespace

std::span<const Row> aes_rows() { return rows; }

}  // namespace ferrule::app::bench
