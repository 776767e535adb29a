/* The rig's start-up code has done all that is needed. */
static inline void sl_system_init(void) {}
