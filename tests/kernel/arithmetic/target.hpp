// One build of guest/routines.cpp: the host's, or a preset's in the simulator.
#pragma once

#include "kernel/arithmetic/question.hpp"
#include "sim/core/machine.hpp"

namespace ferrule::test {

class Target {
 public:
  Target() = default;
  explicit Target(const std::string& preset);

  Buffer answer(const Question& question);
  // Null on the host.
  sim::Machine* machine() const { return machine_.get(); }

 private:
  std::unique_ptr<sim::Machine> machine_;
};

}  // namespace ferrule::test
