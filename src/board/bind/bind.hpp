// Joins job::run to the board that the build names. Each file here binds a group of jobs, a line to
// a job; the linker drops those that the firmware does not call.
#pragma once

#include <type_traits>

#include FERRULE_BOARD_HEADER
#include "job/dispatcher.hpp"

#if FERRULE_C_DEVICE
#include "board/bind/attached_device.hpp"
#endif

namespace ferrule::job {

using BoardCounting = std::conditional_t<FERRULE_COUNTERS != 0, Counters, NoCounters>;
using BoardDispatcher = Dispatcher<Board, BoardCounting>;

template <class Job>
Outcome run(Job& job) {
  return BoardDispatcher::run(job);
}

}  // namespace ferrule::job
