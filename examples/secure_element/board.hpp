// The library's engines: the part's own, here a PC's, and before them the device that C attaches.
#pragma once

#include "board/host.hpp"

// It must come second.
#include "board/attached_device.hpp"
