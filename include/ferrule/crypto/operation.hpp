// What the operations that run one job have in common. Their contract is in task.hpp.
#pragma once

#include "ferrule/job/job.hpp"

namespace ferrule::detail {

// `Derived` has work(), which gives the job, and finish(), which turns it into the result. A job
// works in its operation's own memory, so the caller's output is untouched unless all went well.
template <class Derived>
class Operation {
 public:
  Operation(const Operation&) = delete;
  Operation& operator=(const Operation&) = delete;

  Status poll() { return status_ == Status::pending ? settle(job::poll(self().work())) : status_; }
  Status poll(WorkBudget& budget) {
    return status_ == Status::pending ? settle(job::poll(self().work(), budget)) : status_;
  }
  Status wait() {
    return status_ == Status::pending ? settle(job::complete(self().work())) : status_;
  }

 protected:
  Operation() = default;
  ~Operation() = default;

  // The job runs only if the checks of the arguments gave Status::ok.
  void begin(Status checks) { status_ = checks == Status::ok ? Status::pending : checks; }

 private:
  Derived& self() { return static_cast<Derived&>(*this); }
  Status settle(Status job) { return status_ = job == Status::ok ? self().finish() : job; }

  Status status_ = Status::wrong_state;
};

// The checks of an operation that makes `size` bytes with a key.
Status check_key_and_output(Status key, Bytes output, std::size_t size);

// Copies `result` to the start of `output`, and wipes it.
Status deliver(MutableBytes result, MutableBytes output);

// For the hashing inside a signature scheme, which an engine for public keys seldom has.
constexpr Route hashing_route(Route route) {
  return route.allows(EngineId::software) ? route : Route::any();
}

}  // namespace ferrule::detail
