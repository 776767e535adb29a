// What rows work on, and how they check what comes out.
#pragma once

#include <array>
#include <cstdint>

#include "ferrule/base/bytes.hpp"
#include "ferrule/base/status.hpp"

namespace ferrule::app::bench {

inline constexpr std::size_t message_size = 1024;
inline constexpr std::size_t associated_data_size = 13;  // As in a TLS 1.2 record.
inline constexpr std::uint32_t public_key_inputs = 8;

// Input number `index` of its kind.
enum class Input : std::uint8_t { key = 1, nonce, associated_data, message };
void fill(MutableBytes output, Input kind, std::uint32_t index = 0);

// Not random at all, so that every run takes the same path. Hedging costs the same.
Result<std::size_t> repeatable_noise(void* draws, MutableBytes output);

template <std::size_t Size>
struct alignas(std::uint32_t) Buffer : std::array<std::uint8_t, Size> {
  Buffer() : std::array<std::uint8_t, Size>{} {}
  explicit Buffer(Input kind, std::uint32_t index = 0) { fill(*this, kind, index); }
};

// FNV-1a, 32 bits.
class Checksum {
 public:
  Checksum& add(Bytes bytes);
  // Status::self_test_failed if it differs.
  Status expect(std::uint32_t expected) const;

 private:
  std::uint32_t value_ = 0x811c9dc5;
};

}  // namespace ferrule::app::bench
