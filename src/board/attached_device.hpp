// Puts the device of ferrule/c/device.h before a board's engines. A board header of the
// application's own includes the part's header, and then this one.
#pragma once

#include "c/attached_device.hpp"

namespace ferrule::job {

template <class... Engine>
Engines<c::AttachedDevice, Engine...> with_attached_device(Engines<Engine...> board);

// The jobs are bound in this namespace, so they find this before the part's own list.
using Board = decltype(with_attached_device(ferrule::Board{}));

}  // namespace ferrule::job
