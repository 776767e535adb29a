// Times, and what a device that may have no clock does about certificates' dates.
#pragma once

#include "ferrule/base/bytes.hpp"
#include "ferrule/base/status.hpp"

namespace ferrule::pki {

// Seconds since 1970-01-01T00:00:00Z, without leap seconds.
using UnixTime = std::int64_t;

// There is no default: the application says which it means.
class TimePolicy {
 public:
  using Clock = UnixTime (*)();

  // Real-time clocks wake up in 1970 or 2000, so one that reads before 2020 is not set.
  static constexpr UnixTime earliest_clock_reading = 1577836800;
  // A time given outright is refused only in 1970, where it is an uptime.
  static constexpr UnixTime earliest_given_time = 31536000;

  // Reads the clock once for each chain.
  static constexpr TimePolicy clock(Clock source) { return {Kind::clock, source, 0}; }
  static constexpr TimePolicy at(UnixTime now) { return {Kind::fixed, nullptr, now}; }
  // For a device that knows only a time that has passed, such as its build date. It refuses what
  // had expired by then, and takes what starts later.
  static constexpr TimePolicy at_least(UnixTime passed) { return {Kind::bound, nullptr, passed}; }
  // Accepts certificates however long ago they expired.
  static constexpr TimePolicy unchecked() { return {Kind::unchecked, nullptr, 0}; }

  // The present lies from `earliest` to `latest`. If the time is unset, `status` is clock_not_set,
  // `latest` is what was read and `earliest` the least that would do.
  struct Reading {
    Status status = Status::ok;
    UnixTime earliest = 0;
    UnixTime latest = 0;
  };
  Reading read() const;

 private:
  enum class Kind : std::uint8_t { clock, fixed, bound, unchecked };
  constexpr TimePolicy(Kind kind, Clock source, UnixTime time)
      : kind_{kind}, clock_{source}, time_{time} {}

  Kind kind_;
  Clock clock_;
  UnixTime time_;
};

// A time in UTC, by the Gregorian calendar.
struct CalendarTime {
  unsigned year = 1970;  // 0 to 9999.
  unsigned month = 1;    // From 1.
  unsigned day = 1;      // From 1.
  unsigned hour = 0;
  unsigned minute = 0;
  unsigned second = 0;
};

// time_malformed if there is no such time.
Result<UnixTime> unix_time(const CalendarTime& time);

}  // namespace ferrule::pki
