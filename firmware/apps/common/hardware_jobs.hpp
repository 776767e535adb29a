// Tells where work really ran. A right answer alone does not, since software stands in silently.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "ferrule/job/engines.hpp"

namespace ferrule::app {

inline constexpr auto job_kinds = [] {
  std::array<JobKind, job_kind_count> kinds{};
  for (unsigned i = 0; i < job_kind_count; ++i) kinds[i] = static_cast<JobKind>(i);
  return kinds;
}();

// Whether the board lists any peripheral among its engines.
bool board_has_hardware();

// Watches the counters from its construction on.
class HardwareJobs {
 public:
  HardwareJobs();

  // The kinds of job that devices have finished since, as in "aes-ctr, aes-ecb". Empty if none.
  std::string_view kinds(std::span<char> buffer) const;

 private:
  std::array<std::uint32_t, job_kind_count> before_{};
};

}  // namespace ferrule::app
