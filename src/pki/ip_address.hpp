// IP addresses between text and the bytes that certificates hold.
#pragma once

#include <array>

#include "base/text.hpp"

namespace ferrule::pki {

struct IpAddress {
  // Dotted decimal without leading zeros, or RFC 4291, 2.2. Anything else gives no bytes.
  static IpAddress parse(Bytes text);

  Bytes bytes() const { return {storage.data(), size}; }

  std::array<std::uint8_t, 16> storage{};
  std::size_t size = 0;
};

// IPv6 as RFC 5952, 4 has it.
void add_ip_address(Text& text, Bytes address);

}  // namespace ferrule::pki
