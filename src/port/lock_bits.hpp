// The engines' locks, for a port that has a critical section. They are bits and not an OS's
// mutexes, since an interrupt may try one, and a thread may release what another took.
#pragma once

#include "ferrule/port/port.hpp"

namespace ferrule::port {

class LockBits {
 public:
  bool try_lock(EngineId engine) {
    const CriticalSection section;
    const bool was_free = (taken_ & bit(engine)) == 0;
    taken_ |= bit(engine);
    return was_free;
  }

  void unlock(EngineId engine) {
    const CriticalSection section;
    taken_ &= ~bit(engine);
  }

 private:
  static std::uint32_t bit(EngineId engine) {
    return std::uint32_t{1} << static_cast<unsigned>(engine);
  }

  std::uint32_t taken_ = 0;
};

}  // namespace ferrule::port
