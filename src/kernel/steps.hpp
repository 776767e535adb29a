// Lets straight-line code stop when a budget is spent, and go on in a later call.
//
// Each call runs the function from its top, and passes over the steps that are done. So what one
// step leaves for another is in the caller's memory, code outside the steps is cheap and undoes
// none of that, and every call meets the same steps in the same order. No secret decides which, nor
// what they cost. Costs are estimates, in cycles of a Cortex-M4.
#pragma once

#include <cstddef>

#include "ferrule/base/work_budget.hpp"

namespace ferrule::kernel {

class Steps {
 public:
  // All in one call.
  constexpr Steps() = default;
  // Goes on from the bookmark() of the last call, or from zero.
  constexpr Steps(std::uint32_t bookmark, WorkBudget budget) : budget_{budget}, done_{bookmark} {}

  // Whether to do the next step now.
  [[nodiscard]] bool due(std::size_t cycles);

  // For steps in a row, of one cost: calls step(index) for each that is due.
  template <class Step>
  void repeat(std::size_t count, std::size_t cycles, const Step& step) {
    std::size_t index = pass(count);
    for (const std::size_t end = index + take(count - index, cycles); index != end; ++index) {
      step(index);
    }
  }

  // Passes over those of the next `count` steps that are done, and says how many they are.
  std::size_t pass(std::size_t count);

  // Runs `body`, with the code outside its steps, only in calls that reach it and until it is done.
  // So later stages may reuse its memory. They nest two deep, and an inner one has 65,535 steps.
  template <class Body>
  void stage(const Body& body) {
    if (const std::uint32_t end = enter_stage(); end != 0) {
      body();
      leave_stage(end);
    }
  }

  // Whether a step had to be left for another call. If so, no later one is due either.
  bool has_stopped() const { return has_stopped_; }
  std::uint32_t bookmark() const { return done_; }
  WorkBudget budget() const { return budget_; }

 private:
  // Takes as many of the next `count` steps as are due.
  std::size_t take(std::size_t count, std::size_t cycles);
  // Where the stage ends, or zero if it is not to run.
  std::uint32_t enter_stage();
  void leave_stage(std::uint32_t end);

  WorkBudget budget_;
  std::uint32_t done_ = 0;  // Steps are numbered, with a gap after each stage.
  std::uint32_t next_ = 0;
  std::uint32_t spent_ = 0;  // In this call.
  std::uint8_t stage_bits_ = 24;
  bool has_stopped_ = false;
};

}  // namespace ferrule::kernel
