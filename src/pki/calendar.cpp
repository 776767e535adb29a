#include "pki/calendar.hpp"

#include "base/der.hpp"

namespace ferrule::pki {
namespace {

constexpr unsigned last_year = 9999;
constexpr std::int32_t seconds_per_day = 86400;

constexpr bool is_leap(unsigned year) {
  return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

constexpr unsigned days_in(unsigned month, unsigned year) {
  if (month == 2) return is_leap(year) ? 29 : 28;
  return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
}

// Counted from the start of year 0, which is a leap year.
constexpr unsigned days_before(unsigned year) {
  return 365 * year + (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400;
}

constexpr UnixTime start_of_year_0 = -UnixTime{days_before(1970)} * seconds_per_day;
constexpr UnixTime end_of_last_year =
    start_of_year_0 + UnixTime{days_before(last_year + 1)} * seconds_per_day;

unsigned read_digits(Reader& text, std::size_t count) {
  unsigned value = 0;
  for (const std::uint8_t digit : text.take(count)) {
    if (digit < '0' || digit > '9') text.fail(Status::time_malformed);
    value = 10 * value + (digit & 0x0fU);
  }
  return value;
}

}  // namespace

Result<UnixTime> unix_time(const CalendarTime& time) {
  if (time.year > last_year || time.month < 1 || time.month > 12 || time.day < 1 ||
      time.day > days_in(time.month, time.year) || time.hour > 23 || time.minute > 59 ||
      time.second > 59) {
    return Status::time_malformed;
  }
  unsigned days = days_before(time.year) + time.day - 1;
  for (unsigned month = 1; month < time.month; ++month) days += days_in(month, time.year);
  const unsigned seconds = (time.hour * 60 + time.minute) * 60 + time.second;
  return start_of_year_0 + UnixTime{days} * seconds_per_day + seconds;
}

Result<CalendarTime> calendar_time(UnixTime time) {
  if (time < start_of_year_0 || time >= end_of_last_year) return Status::time_malformed;
  // A day is 675 units of 128 seconds, and their count fits 32 bits: no 64-bit division is linked.
  const UnixTime elapsed = time - start_of_year_0;
  unsigned days = static_cast<std::uint32_t>(elapsed >> 7) / (seconds_per_day >> 7);
  const auto seconds = static_cast<unsigned>(elapsed - UnixTime{days} * seconds_per_day);

  unsigned year = days / 366;
  while (days_before(year + 1) <= days) ++year;
  days -= days_before(year);
  unsigned month = 1;
  for (; days >= days_in(month, year); ++month) days -= days_in(month, year);
  return CalendarTime{year, month, days + 1, seconds / 3600, seconds / 60 % 60, seconds % 60};
}

UnixTime read_time(Reader& reader) {
  const bool has_century = !der::next_is(reader, der::Tag::utc_time);
  der::Nested text{reader, has_century ? der::Tag::generalized_time : der::Tag::utc_time};
  CalendarTime fields{read_digits(text, has_century ? 4 : 2)};
  if (!has_century) fields.year += fields.year < 50 ? 2000 : 1900;
  for (unsigned* field :
       {&fields.month, &fields.day, &fields.hour, &fields.minute, &fields.second}) {
    *field = read_digits(text, 2);
  }
  const Result<UnixTime> time = unix_time(fields);
  if (text.u8() != 'Z' || !time) text.fail(Status::time_malformed);
  return time.value();
}

}  // namespace ferrule::pki
