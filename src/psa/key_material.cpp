#include "psa/key_material.hpp"

#include "base/constant_time.hpp"
#include "ferrule/job/block_ciphers.hpp"
#include "psa/asymmetric.hpp"

namespace ferrule::psa {
namespace {

psa_status_t check_secret_size(psa_key_type_t type, std::size_t size) {
  const auto check = [](bool is_wanted, bool fits) {
    return is_wanted ? require(fits) : PSA_ERROR_NOT_SUPPORTED;
  };
  switch (type) {
    case PSA_KEY_TYPE_AES:
      return check(FERRULE_PSA_WANTS(KEY_TYPE_AES), size == 16 || size == 24 || size == 32);
    case PSA_KEY_TYPE_SM4: return check(FERRULE_PSA_WANTS(KEY_TYPE_SM4), size == 16);
    case PSA_KEY_TYPE_DES:
      return check(FERRULE_PSA_WANTS(KEY_TYPE_DES), size == 8 || size == 16 || size == 24);
    case PSA_KEY_TYPE_ARC4:
      return check(FERRULE_PSA_WANTS(KEY_TYPE_ARC4), size >= 5 && size <= 256);
    case PSA_KEY_TYPE_CHACHA20: return check(FERRULE_PSA_WANTS(KEY_TYPE_CHACHA20), size == 32);
    case PSA_KEY_TYPE_RAW_DATA:
    case PSA_KEY_TYPE_HMAC:
    case PSA_KEY_TYPE_DERIVE:
    case PSA_KEY_TYPE_PASSWORD:
    case PSA_KEY_TYPE_PASSWORD_HASH:
    case PSA_KEY_TYPE_PEPPER: return check(size <= key_capacity, size != 0);
    default: return PSA_ERROR_NOT_SUPPORTED;
  }
}

psa_status_t measure_key(psa_key_type_t type, Bytes data, std::size_t& bits) {
  if constexpr (FERRULE_PSA_HAS_RSA) {
    if (PSA_KEY_TYPE_IS_RSA(type)) return rsa::measure(type, data, bits);
  }
  if constexpr (FERRULE_PSA_HAS_DH) {
    if (PSA_KEY_TYPE_IS_DH(type)) return ffdh::measure(type, data, bits);
  }
  if (FERRULE_PSA_HAS_ECC && PSA_KEY_TYPE_IS_ECC(type)) return ecc::measure(type, data, bits);
  FERRULE_PSA_TRY(check_secret_size(type, data.size()));
  if (FERRULE_PSA_WANTS(KEY_TYPE_DES) && type == PSA_KEY_TYPE_DES)
    FERRULE_PSA_TRY(require(!legacy::TripleDes::is_degenerate(data)));
  return settle_bits(bits, 8 * data.size());
}

// RFC 7748, section 5.
void clamp(MutableBytes scalar) {
  const bool is_25519 = scalar.size() == 32;
  scalar.front() &= is_25519 ? 0xf8 : 0xfc;
  scalar.back() =
      static_cast<std::uint8_t>(is_25519 ? (scalar.back() & 0x7f) | 0x40 : scalar.back() | 0x80);
}

// The 4 weak and 12 semi-weak keys (SP 800-67, 3.3.2). Each half of one repeats a pair of bytes.
bool is_weak_des_key(Bytes key) {
  constexpr std::uint8_t left[] = {0x01, 0x1f, 0xe0, 0xfe}, right[] = {0x01, 0x0e, 0xf1, 0xfe};
  ct::Mask is_weak = ct::Mask::from_bit(0);
  for (unsigned choice = 0; choice < 16; ++choice) {
    const unsigned a = choice / 4, b = choice % 4;
    const std::uint8_t weak[] = {left[a],  left[b],  left[a],  left[b],
                                 right[a], right[b], right[a], right[b]};
    is_weak = is_weak | ct::equal(key, weak);
  }
  return is_weak.declassify();  // Such a key is never used.
}

psa_status_t draw_des_key(MutableBytes key, ByteSource source) {
  do {
    FERRULE_PSA_TRY(source.read(source.context, key));
    for (std::uint8_t& byte : key) {
      unsigned parity = byte ^ byte >> 4U;
      parity ^= parity >> 2U;
      byte = static_cast<std::uint8_t>(byte ^ (~(parity ^ parity >> 1U) & 1U));
    }
  } while (is_weak_des_key(key));
  return PSA_SUCCESS;
}

// One more than a number of the bound's length, until that is in range (SP 800-56A, 5.6.1.2.2).
psa_status_t draw_private_number(Key& key, MutableBytes number, ByteSource source) {
  // At least half of all candidates pass, so only a broken source comes to the end of this.
  for (int attempt = 0; attempt < 128; ++attempt) {
    FERRULE_PSA_TRY(source.read(source.context, number));
    number.front() &= static_cast<std::uint8_t>(0xff >> (8 * number.size() - key.bits()));
    unsigned carry = 1;
    for (std::size_t i = number.size(); i-- > 0; carry >>= 8U) {
      carry += number[i];
      number[i] = static_cast<std::uint8_t>(carry);
    }
    const psa_status_t status = measure_key(key.type(), number, key.attributes.bits);
    if (status != PSA_ERROR_INVALID_ARGUMENT) return status;
  }
  return PSA_ERROR_INSUFFICIENT_ENTROPY;
}

}  // namespace

psa_status_t import_material(Key& key, Bytes data) {
  FERRULE_PSA_TRY(require(key.type() != PSA_KEY_TYPE_NONE, PSA_ERROR_NOT_SUPPORTED));
  FERRULE_PSA_TRY(measure_key(key.type(), data, key.attributes.bits));
  FERRULE_PSA_TRY(require(data.size() <= key_capacity, PSA_ERROR_NOT_SUPPORTED));
  const MutableBytes material = key.resize(data.size());
  copy_bytes(data, material);
  if (key.type() == PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_MONTGOMERY)) clamp(material);
  return PSA_SUCCESS;
}

psa_status_t check_drawable(psa_key_type_t type, std::size_t bits) {
  FERRULE_PSA_TRY(require(bits != 0 && !PSA_KEY_TYPE_IS_PUBLIC_KEY(type)));
  if constexpr (FERRULE_PSA_HAS_DH) {
    if (PSA_KEY_TYPE_IS_DH(type)) return ffdh::check_group(type, bits);
  }
  if (PSA_KEY_TYPE_IS_ECC(type)) return ecc::check_curve(type, bits);
  FERRULE_PSA_TRY(check_secret_size(type, bits / 8));
  return require(bits % 8 == 0);
}

psa_status_t draw_material(Key& key, ByteSource source) {
  const psa_key_type_t type = key.type();
  FERRULE_PSA_TRY(check_drawable(type, key.bits()));
  const MutableBytes material = key.resize(FERRULE_PSA_PLAIN_BYTES(type, key.bits()));
  if (FERRULE_PSA_WANTS(KEY_TYPE_DES) && type == PSA_KEY_TYPE_DES) {
    for (std::size_t at = 0; at < material.size(); at += 8)
      FERRULE_PSA_TRY(draw_des_key(material.subspan(at, 8), source));
    return PSA_SUCCESS;
  }
  const bool is_montgomery = FERRULE_PSA_IS_CURVE(type, MONTGOMERY);
  if (PSA_KEY_TYPE_IS_KEY_PAIR(type) && !is_montgomery &&
      !FERRULE_PSA_IS_CURVE(type, TWISTED_EDWARDS)) {
    return draw_private_number(key, material, source);
  }
  FERRULE_PSA_TRY(source.read(source.context, material));
  if (is_montgomery) clamp(material);
  return PSA_SUCCESS;
}

}  // namespace ferrule::psa
