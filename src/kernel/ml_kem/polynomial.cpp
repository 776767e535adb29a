#include "kernel/ml_kem/polynomial.hpp"

#include "base/constant_time.hpp"
#include "base/memory.hpp"
#include "kernel/keccak/keccak.hpp"
#include "kernel/lattice/bits.hpp"
#include "kernel/lattice/scratch.hpp"
#include "kernel/ml_kem/field.hpp"

namespace ferrule::kernel::ml_kem {
namespace {

// Four coefficients come from Eta bytes. `bytes` has room for a word to be read at its end.
template <unsigned Eta>
void count_bits(Polynomial& noise, const std::uint8_t* bytes) {
  constexpr std::uint32_t lowest_bits = Eta == 2 ? 0x5555 : 0x249249, field = (1 << Eta) - 1;
  for (std::size_t i = 0; i < noise.size(); i += 4, bytes += Eta) {
    const std::uint32_t bits = load_le32(bytes);
    std::uint32_t counts = (bits & lowest_bits) + (bits >> 1 & lowest_bits);
    if constexpr (Eta == 3) counts += bits >> 2 & lowest_bits;
#pragma GCC unroll 4
    for (std::size_t j = 0; j < 4; ++j) {
      noise[i + j] = static_cast<std::int16_t>((counts & field) - (counts >> Eta & field));
      counts >>= 2 * Eta;
    }
  }
}

}  // namespace

void sample_uniform(Polynomial& entry, Bytes rho, std::uint8_t row, std::uint8_t column) {
  ct::declassify(rho);  // It is part of the public key.
  const std::uint8_t place[] = {column, row};
  Shake128 stream;
  stream.absorb(rho);
  stream.absorb(place);

  std::uint8_t block[Shake128::rate + 1];
  block[Shake128::rate] = 0;
  std::int16_t* next = entry.data();
  for (const std::int16_t* const end = next + entry.size();;) {
    stream.squeeze({block, Shake128::rate});
    std::size_t at = 0;
    // Eight candidates at a time, while they cannot fill the entry.
    for (; at < Shake128::rate && next < end - 8; at += 12) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 12; i += 3) {
        const std::uint32_t bits = load_le32(block + at + i);
        for (const std::uint32_t candidate : {bits & 0xfff, bits >> 12 & 0xfff}) {
          if (candidate < q) *next++ = static_cast<std::int16_t>(candidate);
        }
      }
    }
    for (; at < Shake128::rate; at += 3) {
      const std::uint32_t bits = load_le32(block + at);
      const auto first = static_cast<std::int16_t>(bits & 0xfff);
      const auto second = static_cast<std::int16_t>(bits >> 12 & 0xfff);
      if (first < q) {
        *next++ = first;
        if (next == end) return;
      }
      if (second < q) {
        *next++ = second;
        if (next == end) return;
      }
    }
  }
}

void sample_noise(Polynomial& noise, unsigned eta, Bytes seed, std::uint8_t counter) {
  lattice::Scratch<64 * 3 + 16> bytes;
  store_le32(&bytes[64 * eta], 0);
  Shake256::of({seed, {&counter, 1}}, {bytes.data(), 64 * eta});
  eta == 2 ? count_bits<2>(noise, bytes.data()) : count_bits<3>(noise, bytes.data());
}

void encode(const Polynomial& polynomial, std::uint8_t* bytes) {
  const Field field;
  for (std::size_t i = 0; i < polynomial.size(); i += 2, bytes += 3) {
    const std::uint32_t low = field.canonical(polynomial[i]);
    const std::uint32_t pair = low | field.canonical(polynomial[i + 1]) << 12;
    bytes[0] = static_cast<std::uint8_t>(pair);
    bytes[1] = static_cast<std::uint8_t>(pair >> 8);
    bytes[2] = static_cast<std::uint8_t>(pair >> 16);
  }
}

void decode(Polynomial& polynomial, const std::uint8_t* bytes) {
  for (std::size_t i = 0; i < polynomial.size(); i += 4, bytes += 6) {
    const std::uint32_t front = load_le32(bytes), back = load_le32(bytes + 2);
    polynomial[i] = static_cast<std::int16_t>(front & 0xfff);
    polynomial[i + 1] = static_cast<std::int16_t>(front >> 12 & 0xfff);
    polynomial[i + 2] = static_cast<std::int16_t>(back >> 8 & 0xfff);
    polynomial[i + 3] = static_cast<std::int16_t>(back >> 20);
  }
}

void encode_compressed(const Polynomial& polynomial, unsigned bits, std::uint8_t* bytes) {
  lattice::BitPacker packer{bytes, bits};
  for (const std::int16_t value : polynomial) packer.put(compress(value, bits));
}

void decode_compressed(Polynomial& polynomial, unsigned bits, const std::uint8_t* bytes) {
  lattice::BitUnpacker unpacker{bytes, bits};
  for (std::int16_t& value : polynomial) {
    value = static_cast<std::int16_t>(decompress(unpacker.take(), bits));
  }
}

}  // namespace ferrule::kernel::ml_kem
