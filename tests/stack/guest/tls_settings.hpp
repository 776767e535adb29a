// What the test tells one side of a connection, beside its credentials.
#pragma once

#include <cstdint>

namespace ferrule::test::guest {

struct TlsSettings {
  std::uint16_t version = 0, suite = 0;
  std::uint16_t group = 0;  // None if zero.
  std::uint16_t mtu = 0;
  bool is_server = false;
  bool has_budget = false;
};

}  // namespace ferrule::test::guest
