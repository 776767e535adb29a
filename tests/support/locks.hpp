// Whether an engine has been left locked.
#pragma once

#include "ferrule/port/port.hpp"

namespace ferrule::test {

inline bool is_free(EngineId engine) {
  if (!port::try_lock(engine)) return false;
  port::unlock(engine);
  return true;
}

}  // namespace ferrule::test
