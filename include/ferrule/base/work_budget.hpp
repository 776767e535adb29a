// How much one call may do before it returns Status::pending.
#pragma once

#include <cstdint>

namespace ferrule {

// Counts estimated Cortex-M4 cycles; other cores take their own time over the same work. Work is
// done in steps, and stops after the step that spends the budget. So a call may overrun by a step.
class WorkBudget {
 public:
  // What a step is meant to take at most.
  static constexpr std::uint32_t step_cycles = 120000;

  // No limit.
  constexpr WorkBudget() = default;
  constexpr explicit WorkBudget(std::uint32_t cycles) : left_{cycles == 0 ? 1 : cycles} {}
  // One step a call.
  static constexpr WorkBudget smallest() { return WorkBudget{1}; }

  constexpr bool is_limited() const { return left_ != unlimited; }
  constexpr bool is_spent() const { return left_ == 0; }
  constexpr std::uint32_t left() const { return left_; }
  constexpr void spend(std::uint32_t cycles) {
    if (is_limited()) left_ = cycles < left_ ? left_ - cycles : 0;
  }

 private:
  static constexpr std::uint32_t unlimited = UINT32_MAX;
  std::uint32_t left_ = unlimited;
};

}  // namespace ferrule
