// Between Unix time and the calendar.
#pragma once

#include "base/reader.hpp"
#include "ferrule/pki/time.hpp"

namespace ferrule::pki {

// A UTCTime or GeneralizedTime (RFC 5280, 4.1.2.5).
UnixTime read_time(Reader& reader);

// time_malformed outside the years 0 to 9999.
Result<CalendarTime> calendar_time(UnixTime time);

}  // namespace ferrule::pki
