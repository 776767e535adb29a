#include "ferrule/pki/time.hpp"

namespace ferrule::pki {

TimePolicy::Reading TimePolicy::read() const {
  if (kind_ == Kind::unchecked) return {Status::ok, INT64_MIN, INT64_MAX};
  const UnixTime time = clock_ != nullptr ? clock_() : time_;
  const UnixTime least = kind_ == Kind::clock ? earliest_clock_reading : earliest_given_time;
  if (time < least) return {Status::clock_not_set, least, time};
  return {Status::ok, time, kind_ == Kind::bound ? INT64_MAX : time};
}

}  // namespace ferrule::pki
