#include "firmware/apps/bench/inputs.hpp"

namespace ferrule::app::bench {

// The top bytes of a linear congruential generator.
void fill(MutableBytes output, Input kind, std::uint32_t index) {
  std::uint32_t state = (static_cast<std::uint32_t>(kind) << 8 | index) * 0x9e3779b9;
  for (std::uint8_t& byte : output) {
    state = state * 1664525 + 1013904223;
    byte = static_cast<std::uint8_t>(state >> 24);
  }
}

Result<std::size_t> repeatable_noise(void* draws, MutableBytes output) {
  fill(output, Input::nonce, (*static_cast<std::uint32_t*>(draws))++);
  return output.size();
}

Checksum& Checksum::add(Bytes bytes) {
  for (const std::uint8_t byte : bytes) value_ = (value_ ^ byte) * 0x01000193;
  return *this;
}

Status Checksum::expect(std::uint32_t expected) const {
  return value_ == expected ? Status::ok : Status::self_test_failed;
}

}  // namespace ferrule::app::bench
