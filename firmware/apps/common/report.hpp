// The output of an application that runs checks. As text, it is a line for each check, then the
// jobs that each engine ran, then the totals. As JSON, it is only
//   {"passed": N, "failed": N, "hardware": {"aes-gcm": JOBS, ...}}
#pragma once

#include <cstdint>
#include <string_view>

#include "ferrule/base/status.hpp"
#include "firmware/apps/common/console.hpp"
#include "firmware/apps/common/format.hpp"

namespace ferrule::app {

class Report {
 public:
  // Resets the job counters.
  explicit Report(Format format = chosen_format());

  // Prints like app::print(), unless the format is JSON.
  template <class... Item>
  void say(const Item&... items) const {
    if (format_ == Format::text) print(items...);
  }

  // Each returns whether the check passed.
  bool check(std::string_view name, bool passed, std::string_view remark = {});
  bool check(std::string_view name, Status status);

  // Returns the exit status: 0 if there were checks and all passed.
  int finish() const;

 private:
  Format format_;
  std::uint32_t passed_ = 0;
  std::uint32_t failed_ = 0;
};

}  // namespace ferrule::app
