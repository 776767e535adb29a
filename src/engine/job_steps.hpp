// Runs a kernel's steps under a job's budget, with their state in the job's room.
#pragma once

#include <new>

#include "ferrule/job/job.hpp"
#include "ferrule/job/room.hpp"
#include "kernel/steps.hpp"

namespace ferrule::engine {

class JobSteps : public kernel::Steps {
 public:
  JobSteps(job::Room& room, WorkBudget& budget)
      : Steps{room.bookmark, budget}, room_{room}, job_budget_{budget} {}
  template <class Job>
  explicit JobSteps(Job& job) : JobSteps{job.room, job.progress.budget} {}

  // The room as a State, which has no constructor.
  template <class State>
  State& state() const {
    return *std::launder(reinterpret_cast<State*>(room_.memory.data()));
  }

  template <class Element>
  Element* array() const {
    return &state<Element>();
  }

  // `pending` if steps are left. Otherwise it wipes the room, and gives `at_end`.
  job::Outcome outcome(job::Outcome at_end = job::Outcome::done);

 private:
  job::Room& room_;
  WorkBudget& job_budget_;
};

// For a static_assert.
template <class State, class Job>
inline constexpr bool fits_room_of = sizeof(State) <= sizeof(Job::room) - sizeof(job::Room) &&
                                     std::is_trivially_default_constructible_v<State>;

}  // namespace ferrule::engine
