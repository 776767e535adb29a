// Deadlines, and waiting for descriptors.
#pragma once

#include <poll.h>

#include <chrono>
#include <span>
#include <string>

#include "ferrule/pki/time.hpp"
#include "ferrule/tls/connection.hpp"

namespace ferrule::tool {

using Clock = std::chrono::steady_clock;
inline constexpr Clock::time_point never = Clock::time_point::max();
Clock::time_point after(double seconds);

// The clocks that the library reads.
tls::Milliseconds milliseconds_now();
pki::UnixTime unix_now();

// When the connection must be polled again, whatever the transport does.
Clock::time_point deadline_of(const tls::Connection& connection);

// Waits until a descriptor is ready or the deadline has passed.
void wait_for(std::span<pollfd> descriptors, Clock::time_point deadline);

// Throws UsageError unless `seconds` is a usable span of time.
void check_seconds(const std::string& option, double seconds);

}  // namespace ferrule::tool
