#include "engine/job_steps.hpp"

namespace ferrule::engine {

job::Outcome JobSteps::outcome(job::Outcome at_end) {
  job_budget_ = budget();
  room_.bookmark = bookmark();
  if (has_stopped()) return job::Outcome::pending;
  room_.clear();
  return at_end;
}

}  // namespace ferrule::engine
