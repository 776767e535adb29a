// Puts the device of ferrule/c/device.h before the board's engines.
#pragma once

#include FERRULE_BOARD_HEADER
#include "c/attached_device.hpp"

namespace ferrule::job {

template <class... Engine>
Engines<c::AttachedDevice, Engine...> with_attached_device(Engines<Engine...> board);

// The jobs are bound in this namespace, so they find this before the part's own list.
using Board = decltype(with_attached_device(ferrule::Board{}));

}  // namespace ferrule::job
