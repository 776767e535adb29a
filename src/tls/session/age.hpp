// How old a session, a ticket or a key is.
#pragma once

#include "ferrule/pki/time.hpp"

namespace ferrule::tls::detail {

// A clock that has gone back makes everything very old.
constexpr std::uint64_t seconds_between(pki::UnixTime since, pki::UnixTime now) {
  return static_cast<std::uint64_t>(now) - static_cast<std::uint64_t>(since);
}

}  // namespace ferrule::tls::detail
