/* Not API. The sizes of the opaque structs, and the link error for an application that has others.
 * src/c asserts that each C++ object fits, on every target. */
#ifndef FERRULE_C_LAYOUT_H
#define FERRULE_C_LAYOUT_H

#include <stdint.h>

#include "ferrule/base/config.h"

/* Raise it with any change of a struct in these headers. */
#define FERRULE_DETAIL_LAYOUT 1

#define FERRULE_DETAIL_SIZE(bytes, pointers) ((bytes) + (pointers) * sizeof(void*))
#define FERRULE_DETAIL_AES_KEY_SIZE (FERRULE_SMALL ? 240 : 480)

#define FERRULE_DETAIL_RANDOM_SIZE FERRULE_DETAIL_SIZE(160, 13)
#define FERRULE_DETAIL_FAILURE_SIZE FERRULE_DETAIL_SIZE(FERRULE_SMALL ? 48 : 144, 0)
#define FERRULE_DETAIL_KEY_SIZE FERRULE_DETAIL_SIZE(96, 12)
#define FERRULE_DETAIL_RSA_KEY_SIZE FERRULE_DETAIL_SIZE(2368, 24)
#define FERRULE_DETAIL_CONFIG_SIZE FERRULE_DETAIL_SIZE(96, 124)
#define FERRULE_DETAIL_TICKETS_SIZE FERRULE_DETAIL_SIZE(128, 2)
#define FERRULE_DETAIL_SESSION_SIZE FERRULE_DETAIL_SIZE(200, 22)
#define FERRULE_DETAIL_TLS_SIZE FERRULE_DETAIL_SIZE(0, 6)
#define FERRULE_DETAIL_TLS_CLIENT_SIZE \
  FERRULE_DETAIL_SIZE(616 + 2 * FERRULE_DETAIL_AES_KEY_SIZE, 78)
#define FERRULE_DETAIL_DTLS_CLIENT_SIZE FERRULE_DETAIL_SIZE(720 + FERRULE_DETAIL_AES_KEY_SIZE, 76)
#define FERRULE_DETAIL_SERVER_EXTRA FERRULE_DETAIL_SIZE(296, 2)
#define FERRULE_DETAIL_LISTENER_SIZE FERRULE_DETAIL_SIZE(240, 10)

/* The symbol of a function that fills in a struct, or reads a plain one that may grow, has the
 * layout and the settings in its name. */
#define FERRULE_LINK_NAME(name)                                                                  \
  FERRULE_DETAIL_LINK_NAME(name, FERRULE_DETAIL_LAYOUT, FERRULE_HASH_STATE_BYTES, FERRULE_SMALL, \
                           FERRULE_DEVICES)
#define FERRULE_DETAIL_LINK_NAME(name, layout, hash_state, small, devices) \
  FERRULE_DETAIL_JOIN(name, layout, hash_state, small, devices)
#define FERRULE_DETAIL_JOIN(name, layout, hash_state, small, devices) \
  name##_v##layout##_hash_state_##hash_state##_small_##small##_devices_##devices

#ifdef __GNUC__
#define FERRULE_MUST_CHECK __attribute__((warn_unused_result))
#define FERRULE_DETAIL_ALIGNED __attribute__((aligned(8))) /* On i386, uint64_t is not. */
#else
#define FERRULE_MUST_CHECK
#define FERRULE_DETAIL_ALIGNED
#endif

#define FERRULE_OPAQUE(size)                   \
  union {                                      \
    unsigned char bytes[size];                 \
    uint64_t alignment FERRULE_DETAIL_ALIGNED; \
  } opaque

#define FERRULE_DETAIL_LIST(type, ...) ((const type* const[]){__VA_ARGS__, NULL})

#ifdef __cplusplus
#define FERRULE_BEGIN_C extern "C" {
#define FERRULE_END_C }
#else
#define FERRULE_BEGIN_C
#define FERRULE_END_C
#endif

#endif
