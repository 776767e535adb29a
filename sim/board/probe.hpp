// Serves ferrule_probe_begin() and ferrule_probe_end() of firmware/platform/platform.hpp, as a
// debugger would: it stops there, and writes what it measured into the firmware's memory.
#pragma once

#include <vector>

#include "sim/core/machine.hpp"

namespace ferrule::sim {

class Probe {
 public:
  // Does nothing for firmware that has no probes.
  Probe(Machine& machine, Range flash, bool print_profiles);
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;

 private:
  void begin();
  void end();
  void mark(Range range);
  std::uint32_t flash_used();

  Machine& machine_;
  Range flash_;
  bool print_profiles_;
  Range free_stack_;
  std::uint32_t caller_ = 0;
  std::vector<std::uint8_t> touched_;  // For each byte of flash.
};

}  // namespace ferrule::sim
