#include "firmware/apps/apps.hpp"
#include "firmware/apps/bench/output.hpp"
#include "firmware/apps/bench/row.hpp"
#include "firmware/apps/common/hardware_jobs.hpp"

namespace ferrule::app {
namespace {

using namespace bench;

constexpr std::span<const Row> (*families[])() = {
    aes_rows,   chacha20_rows, other_cipher_rows, table_cipher_rows, hash_rows,
    curve_rows, edwards_rows,  lattice_rows,      rsa_rows,          modular_rows};

// Cycles repeat exactly, but a host's time needs many calls to settle.
Status measure(const Row& row, Meter& meter) {
  const std::uint64_t enough = platform::tick() == platform::Tick::nanosecond ? 20'000'000 : 0;
  do {
    FERRULE_TRY(row.run(meter, row.expected));
  } while (meter.total_ticks() < enough);
  return Status::ok;
}

void run_row(const Row& row, Output& output) {
  Meter software{row.name, Route::software_only()};
  if (const Status status = measure(row, software); status != Status::ok) {
    return output.add_failure(row, "software", status);
  }

  Meter hardware{row.name, Route::prefer_hardware()};
  const Status status = board_has_hardware() ? measure(row, hardware) : Status::no_engine;
  if (status != Status::ok && status != Status::no_engine) {
    return output.add_failure(row, "hardware", status);
  }
  output.add(row, software, status == Status::ok ? &hardware : nullptr);
}

}  // namespace

int run_bench(Format format, std::string_view prefix, RowSet set) {
  Output output{format};
  for (const auto family : families) {
    for (const Row& row : family()) {
      if (row.set <= set && std::string_view{row.name}.starts_with(prefix)) run_row(row, output);
    }
  }
  return output.finish();
}

}  // namespace ferrule::app
