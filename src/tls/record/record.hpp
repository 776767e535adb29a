// The record format (RFC 8446, 5.1).
#pragma once

#include "ferrule/base/bytes.hpp"

namespace ferrule::tls::detail {

enum class ContentType : std::uint8_t {
  change_cipher_spec = 20,
  alert = 21,
  handshake = 22,
  application_data = 23,
};

inline constexpr std::uint16_t legacy_version = 0x0303;
inline constexpr std::size_t record_header_size = 5;
inline constexpr std::size_t max_fragment_size = 16384;
inline constexpr std::size_t max_protected_size = max_fragment_size + 256;

struct Record {
  ContentType type{};
  bool was_protected = false;
  Bytes fragment{};
};

}  // namespace ferrule::tls::detail
