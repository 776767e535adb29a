/* Settings that the application and the library must agree on. Valid C and C++. */
#ifndef FERRULE_BASE_CONFIG_H
#define FERRULE_BASE_CONFIG_H

/* Room for a running hash's state, in any engine of the board. The default suits every board that
 * Ferrule ships; the library's build fails if one of its engines needs more. */
#ifndef FERRULE_HASH_STATE_BYTES
#define FERRULE_HASH_STATE_BYTES 240
#endif

#define FERRULE_DETAIL_QUOTE(text) #text
#define FERRULE_DETAIL_SPELL(value) FERRULE_DETAIL_QUOTE(value)

/* Marks a class whose layout depends on these settings. They become part of its symbols' names, so
 * an application built with other values fails to link instead of corrupting memory. */
#define FERRULE_CONFIGURED \
  [[gnu::abi_tag("hash_state_" FERRULE_DETAIL_SPELL(FERRULE_HASH_STATE_BYTES))]]

#endif
