// How the code that finds a fault adds what it expected and found to the connection's Failure.
#pragma once

#include <optional>

#include "ferrule/base/status.hpp"

namespace ferrule::tls::detail {

struct Findings {
  std::optional<std::uint32_t> expected;
  std::optional<std::uint32_t> found;

  // Each returns `status`, for the caller to pass up.
  Status wanted(Status status, std::size_t value) {
    expected = static_cast<std::uint32_t>(value);
    return status;
  }
  Status met(Status status, std::size_t value) {
    found = static_cast<std::uint32_t>(value);
    return status;
  }
  Status mismatch(Status status, std::size_t wanted_value, std::size_t met_value) {
    return met(wanted(status, wanted_value), met_value);
  }
};

}  // namespace ferrule::tls::detail
