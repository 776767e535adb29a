#include "constant_time/guest/inputs.hpp"

namespace ferrule::timing {
namespace {

constexpr void fill_from(std::uint32_t& state, MutableBytes bytes) {
  for (std::uint8_t& byte : bytes) {
    state = state * 1664525 + 1013904223;
    byte = static_cast<std::uint8_t>(state >> 24);
  }
}

}  // namespace

Bytes public_bytes(std::size_t size) {
  static constexpr auto bytes = [] {
    std::array<std::uint8_t, 128> made{};
    std::uint32_t state = 0;
    fill_from(state, made);
    return made;
  }();
  return Bytes{bytes}.first(size);
}

void fill_arbitrarily(MutableBytes bytes) {
  auto state = static_cast<std::uint32_t>(bytes.size());
  fill_from(state, bytes);
  bytes.front() = 1;
}

Result<std::size_t> SecretRandom::read(void* state, MutableBytes output) {
  fill_from(*static_cast<std::uint32_t*>(state), output);
  conceal(output);
  return output.size();
}

RsaComponents rsa_numbers_in(Bytes stored) {
  static constexpr std::uint8_t exponent[] = {1, 0, 1};
  const std::size_t size = stored.size() / 3;
  return {stored.first(size), exponent, stored.subspan(size, size),
          stored.subspan(2 * size, size / 2), stored.last(size / 2)};
}

GroupNumbers group_numbers_in(Bytes stored, std::size_t prime_size) {
  return {stored.first(prime_size), stored.subspan(2 * prime_size),
          stored.subspan(prime_size, prime_size)};
}

const Operation* operation_at(std::size_t index) {
  for (const Operations part :
       {cipher_operations, hash_operations, curve_operations, modular_operations,
        lattice_operations, key_file_operations, tls_operations}) {
    if (index < part.size()) return &part[index];
    index -= part.size();
  }
  return nullptr;
}

}  // namespace ferrule::timing
