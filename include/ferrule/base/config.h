/* Settings that the application and the library must agree on. Valid C and C++. */
#ifndef FERRULE_BASE_CONFIG_H
#define FERRULE_BASE_CONFIG_H

#include "ferrule/base/version.h"

/* Room for a running hash's state, in any engine of the board. The default suits every board that
 * Ferrule ships; the library's build fails if one of its engines needs more. In the small build 104
 * is enough for SHA-256, and firmware that names a hash which needs more fails to link. */
#ifndef FERRULE_HASH_STATE_BYTES
#define FERRULE_HASH_STATE_BYTES 240
#endif

/* 1 for the small build, whose keys, operations and failures take less memory. */
#ifndef FERRULE_SMALL
#define FERRULE_SMALL 0
#endif

/* 0 if the board has only the software and composed engines. The code that waits for a device, and
 * the run-time switches, are then left out. The library's build fails if that is not so. */
#ifndef FERRULE_DEVICES
#define FERRULE_DEVICES 1
#endif

#define FERRULE_DETAIL_QUOTE(text) #text
#define FERRULE_DETAIL_SPELL(value) FERRULE_DETAIL_QUOTE(value)

/* Marks a class whose layout depends on these settings. They become part of its symbols' names, so
 * an application built with other values fails to link instead of corrupting memory. */
#define FERRULE_CONFIGURED \
  [[gnu::abi_tag("hash_state_" FERRULE_DETAIL_SPELL(FERRULE_HASH_STATE_BYTES))]]

/* The same for FERRULE_SMALL and FERRULE_DEVICES. */
#if FERRULE_SMALL || !FERRULE_DEVICES
#define FERRULE_SIZED                                                                           \
  [[gnu::abi_tag("small_" FERRULE_DETAIL_SPELL(FERRULE_SMALL) "_devices_" FERRULE_DETAIL_SPELL( \
      FERRULE_DEVICES))]]
#else
#define FERRULE_SIZED
#endif

#ifdef __cplusplus
namespace ferrule {
inline constexpr bool is_small_build = FERRULE_SMALL != 0;
inline constexpr bool may_have_devices = FERRULE_DEVICES != 0;
}  // namespace ferrule
#endif

#endif
