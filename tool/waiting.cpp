#include "tool/waiting.hpp"

#include <algorithm>
#include <ctime>

#include "tool/command.hpp"

namespace ferrule::tool {

Clock::time_point after(double seconds) {
  return Clock::now() + std::chrono::milliseconds{static_cast<std::int64_t>(seconds * 1000)};
}

tls::Milliseconds milliseconds_now() {
  const auto now = std::chrono::floor<std::chrono::milliseconds>(Clock::now().time_since_epoch());
  return static_cast<tls::Milliseconds>(now.count());
}

pki::UnixTime unix_now() { return std::time(nullptr); }

Clock::time_point deadline_of(const tls::Connection& connection) {
  const std::optional<tls::Milliseconds> deadline = connection.deadline();
  if (!deadline) return never;
  const auto left = static_cast<std::int32_t>(*deadline - milliseconds_now());
  return Clock::now() + std::chrono::milliseconds{left};
}

void wait_for(std::span<pollfd> descriptors, Clock::time_point deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  const auto milliseconds = std::clamp<std::int64_t>(left.count(), 0, 60000);
  poll(descriptors.data(), descriptors.size(), static_cast<int>(milliseconds));
}

void check_seconds(const std::string& option, double seconds) {
  constexpr double one_day = 24 * 60 * 60;
  if (!(seconds >= 0 && seconds <= one_day)) throw UsageError{option + " takes 0 to 86400 seconds"};
}

}  // namespace ferrule::tool
