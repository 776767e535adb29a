// The operating system's generator, as a host board's noise source.
#pragma once

#include "ferrule/job/entropy_job.hpp"
#include "ferrule/port/port.hpp"

namespace ferrule::engine {

struct SystemEntropy {
  static constexpr EngineId id = EngineId::system_entropy;
  static constexpr const char* name = "system-entropy";

  static job::Outcome run(job::ReadEntropy& job) {
    return port::read_system_entropy(job.output) ? job::Outcome::done : job::Outcome::fault;
  }
};

}  // namespace ferrule::engine
