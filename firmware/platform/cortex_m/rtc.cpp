// Reads the STM32 calendar, which someone has set to UTC and a battery keeps running.
#include <chrono>

#include "firmware/platform/cortex_m/part.hpp"
#include "firmware/platform/platform.hpp"

namespace ferrule::platform {
namespace {

constexpr std::uintptr_t rtc_time = 0x00;
constexpr std::uintptr_t rtc_date = 0x04;
constexpr std::uintptr_t rtc_status = 0x0c;
constexpr std::uint32_t status_set_and_synchronised = 0b11U << 4;

// A binary-coded decimal field.
unsigned field(std::uint32_t word, unsigned shift, unsigned width) {
  const std::uint32_t digits = word >> shift & ((1U << width) - 1);
  return digits / 16 * 10 + digits % 16;
}

}  // namespace

std::int64_t unix_time() {
  using namespace std::chrono;
  if ((~reg(part.rtc + rtc_status) & status_set_and_synchronised) != 0) return 0;

  // Reading the time freezes the date until that is read too.
  const std::uint32_t time = reg(part.rtc + rtc_time);
  const std::uint32_t date = reg(part.rtc + rtc_date);
  const sys_days today = year{2000 + static_cast<int>(field(date, 16, 8))} /
                         month{field(date, 8, 5)} / day{field(date, 0, 6)};
  const seconds now = today.time_since_epoch() + hours{field(time, 16, 6)} +
                      minutes{field(time, 8, 7)} + seconds{field(time, 0, 7)};
  return now.count();
}

}  // namespace ferrule::platform
