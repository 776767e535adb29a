// The traffic keys of version 1.3, and the messages that may follow its handshake (RFC 8446, 4.6).
#pragma once

#include "tls/handshake/traffic.hpp"
#include "tls/v13/key_schedule.hpp"

namespace ferrule::tls::detail::v13 {

extern const TrafficCode traffic_code;

KeySchedule schedule_of(const Traffic& traffic);

// From the traffic's present secrets.
Status install_read_keys(Traffic& traffic);
Status install_write_keys(Traffic& traffic);

}  // namespace ferrule::tls::detail::v13
