// The benchmark's results, as a table or as JSON.
#pragma once

#include "firmware/apps/bench/row.hpp"
#include "firmware/apps/common/format.hpp"

namespace ferrule::app::bench {

class Output {
 public:
  // Prints the heading.
  explicit Output(Format format);

  // `hardware` is null if no device takes part in the row.
  void add(const Row& row, const Meter& software, const Meter* hardware);
  void add_failure(const Row& row, const char* where, Status status);

  // Returns the exit status: 0 if there were rows and none failed.
  int finish() const;

 private:
  void start_json_row(const Row& row) const;

  Format format_;
  std::uint32_t rows_ = 0;
  bool failed_ = false;
};

}  // namespace ferrule::app::bench
