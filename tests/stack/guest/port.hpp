// How the guest talks to the test: it fills in these words of a device, the event last.
#pragma once

#include <cstdint>

namespace ferrule::test::guest {

inline constexpr std::uint32_t port_address = 0x40000000;

enum class Word : std::uint8_t { name, data, size, event, count };

enum class Event : std::uint8_t {
  call_begins,  // The stack below sp is the library's from here.
  call_ends,
  public_value,
  secret_value,
  entropy_wanted,  // The test fills the data.
};

}  // namespace ferrule::test::guest
