// One engine's run-time switches and counters.
#pragma once

#include <array>
#include <atomic>

#include "ferrule/job/engines.hpp"

namespace ferrule::job {

// Zero means on, so that the switches need no start-up code.
class Switches {
 public:
  bool is_on(JobKind kind) const {
    return (off_[index(kind)].load(std::memory_order_relaxed) & bit(kind)) == 0;
  }
  void set(JobKind kind, bool enabled);

 private:
  static constexpr unsigned index(JobKind kind) { return static_cast<unsigned>(kind) / 32; }
  static constexpr std::uint32_t bit(JobKind kind) {
    return std::uint32_t{1} << static_cast<unsigned>(kind) % 32;
  }

  std::array<std::atomic<std::uint32_t>, (job_kind_count + 31) / 32> off_{};
};

class Counters {
 public:
  static constexpr bool enabled = true;

  void count(JobKind kind, Outcome outcome);
  JobCounts read(JobKind kind) const;
  void reset();

 private:
  std::array<JobCounts, job_kind_count> counts_{};
};

struct NoCounters {
  static constexpr bool enabled = false;

  void count(JobKind /*kind*/, Outcome /*outcome*/) {}
  JobCounts read(JobKind /*kind*/) const { return {}; }
  void reset() {}
};

template <class Counting>
struct Ledger {
  Switches switches;
  [[no_unique_address]] Counting counters;
};

}  // namespace ferrule::job
