#include "ferrule/job/engines.hpp"

#include "c/bridge.hpp"
#include "ferrule/port/port.hpp"

using namespace ferrule;
using c::engine_from_c, c::to_c;

namespace {

static_assert(FERRULE_JOB_KIND_COUNT == job_kind_count);

ferrule_fatal_hook_t c_fatal_hook = nullptr;

void call_fatal_hook(Status reason) { c_fatal_hook(to_c(reason)); }

bool is_job_kind(ferrule_job_kind_t kind) { return static_cast<unsigned>(kind) < job_kind_count; }

}  // namespace

const char* ferrule_job_kind_name(ferrule_job_kind_t kind) {
  return name(static_cast<JobKind>(is_job_kind(kind) ? kind : FERRULE_JOB_KIND_COUNT));
}

ferrule_route_t ferrule_route_any() { return to_c(Route::any()); }
ferrule_route_t ferrule_route_software_only() { return to_c(Route::software_only()); }
ferrule_route_t ferrule_route_prefer_hardware() { return to_c(Route::prefer_hardware()); }
ferrule_route_t ferrule_route_hardware_only() { return to_c(Route::hardware_only()); }

ferrule_route_t ferrule_route_prefer(ferrule_engine_t device) {
  return to_c(Route::prefer(engine_from_c(device)));
}

ferrule_route_t ferrule_route_only(ferrule_engine_t engine) {
  return to_c(Route::only(engine_from_c(engine)));
}

ferrule_engine_t ferrule_engine_at(size_t index) {
  return static_cast<ferrule_engine_t>(index < engines().size() ? engines()[index].id
                                                                : EngineId::none);
}

const char* ferrule_engine_name(ferrule_engine_t engine) {
  for (const EngineInfo& info : engines()) {
    if (info.id == engine_from_c(engine)) return info.name;
  }
  return nullptr;
}

ferrule_status_t ferrule_engine_set_enabled(ferrule_engine_t engine, bool enabled) {
  return to_c(set_engine_enabled(engine_from_c(engine), enabled));
}

ferrule_status_t ferrule_engine_set_job_enabled(ferrule_engine_t engine, ferrule_job_kind_t kind,
                                                bool enabled) {
  if (!is_job_kind(kind)) return ferrule_status_argument_invalid;
  return to_c(set_engine_enabled(engine_from_c(engine), static_cast<JobKind>(kind), enabled));
}

bool ferrule_counters_present() { return has_job_counters(); }

ferrule_counts_t ferrule_counters_read(ferrule_engine_t engine, ferrule_job_kind_t kind) {
  if (!is_job_kind(kind)) return {};
  const JobCounts counts = job_counts(engine_from_c(engine), static_cast<JobKind>(kind));
  return {counts.done, counts.declined, counts.failed};
}

uint32_t ferrule_counters_in_hardware(ferrule_job_kind_t kind) {
  return is_job_kind(kind) ? hardware_job_count(static_cast<JobKind>(kind)) : 0;
}

void ferrule_counters_reset() { reset_job_counts(); }

void ferrule_set_fatal_hook(ferrule_fatal_hook_t hook) {
  c_fatal_hook = hook;
  port::set_fatal_hook(hook != nullptr ? &call_fatal_hook : nullptr);
}
