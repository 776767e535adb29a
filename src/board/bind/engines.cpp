#include "ferrule/job/engines.hpp"

#include "board/bind/bind.hpp"
#include "ferrule/job/entropy_job.hpp"

namespace ferrule {

using job::BoardDispatcher;

std::span<const EngineInfo> engines() { return BoardDispatcher::infos; }

Status set_engine_enabled(EngineId engine, JobKind kind, bool enabled) {
  auto* const ledger = BoardDispatcher::ledger(engine);
  if (ledger == nullptr || !may_have_devices) return Status::unknown_engine;
  ledger->switches.set(kind, enabled);
  return Status::ok;
}

Status set_engine_enabled(EngineId engine, bool enabled) {
  for (unsigned kind = 0; kind < job_kind_count; ++kind) {
    FERRULE_TRY(set_engine_enabled(engine, static_cast<JobKind>(kind), enabled));
  }
  return Status::ok;
}

bool has_job_counters() { return job::BoardCounting::enabled; }

JobCounts job_counts(EngineId engine, JobKind kind) {
  const auto* const ledger = BoardDispatcher::ledger(engine);
  return ledger == nullptr ? JobCounts{} : ledger->counters.read(kind);
}

std::uint32_t hardware_job_count(JobKind kind) {
  std::uint32_t total = 0;
  for (const EngineInfo& engine : engines()) {
    if (is_device(engine.id)) total += job_counts(engine.id, kind).done;
  }
  return total;
}

void reset_job_counts() {
  for (const EngineInfo& engine : engines()) BoardDispatcher::ledger(engine.id)->counters.reset();
}

// Not in entropy.cpp, which the linker must be able to leave out.
Status job::read_board_noise(MutableBytes output) {
  ReadEntropy read{Route::any(), output};
  return complete(read);
}

}  // namespace ferrule
