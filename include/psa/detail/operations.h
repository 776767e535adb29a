/* The objects of multi-part operations. Each is room for the library's own types, which it checks
 * against these sizes when it is compiled. An active one must not be copied or moved. */
#ifndef FERRULE_PSA_DETAIL_OPERATIONS_H
#define FERRULE_PSA_DETAIL_OPERATIONS_H

#include "psa/detail/sizes.h"

#define FERRULE_PSA_ROOM(bytes, pointers) ((size_t)(bytes) + (size_t)(pointers) * sizeof(void*))
#define FERRULE_PSA_ROOM_IF(wanted, room) ((wanted) ? (room) : (size_t)0)

/* A cipher's key with its schedule, and with a copy of what a device wrapped. */
#define FERRULE_PSA_KEY_ROOM(bytes) FERRULE_PSA_ROOM((bytes) + (FERRULE_DEVICES ? 116 : 16), 6)
#define FERRULE_PSA_BLOCK_KEY_ROOM                                             \
  FERRULE_PSA_KEY_ROOM(FERRULE_PSA_WANTS(KEY_TYPE_AES) && !FERRULE_SMALL ? 512 \
                       : FERRULE_PSA_WANTS(KEY_TYPE_DES)                 ? 408 \
                       : FERRULE_PSA_WANTS(KEY_TYPE_AES)                 ? 272 \
                                                                         : 144)

#define FERRULE_PSA_HASH_ROOM FERRULE_PSA_ROOM((FERRULE_HASH_STATE_BYTES + 7) / 8 * 8 + 8, 4)
#define FERRULE_PSA_MAC_ROOM                                        \
  FERRULE_PSA_MAX(FERRULE_PSA_HASH_ROOM + FERRULE_PSA_ROOM(160, 2), \
                  FERRULE_PSA_ROOM_IF(FERRULE_PSA_WANTS(ALG_CMAC),  \
                                      FERRULE_PSA_BLOCK_KEY_ROOM + FERRULE_PSA_ROOM(64, 8)))
#define FERRULE_PSA_CIPHER_ROOM                             \
  FERRULE_PSA_MAX(                                          \
      FERRULE_PSA_BLOCK_KEY_ROOM + FERRULE_PSA_ROOM(72, 6), \
      FERRULE_PSA_ROOM_IF(FERRULE_PSA_WANTS(ALG_STREAM_CIPHER), FERRULE_PSA_ROOM(320, 10)))
#define FERRULE_PSA_AEAD_ROOM                                                   \
  FERRULE_PSA_MAX(FERRULE_PSA_BLOCK_KEY_ROOM + FERRULE_PSA_ROOM(320, 22),       \
                  FERRULE_PSA_ROOM_IF(FERRULE_PSA_WANTS(ALG_CHACHA20_POLY1305), \
                                      FERRULE_PSA_KEY_ROOM(32) + FERRULE_PSA_ROOM(512, 22)))
#define FERRULE_PSA_DERIVATION_ROOM                                                                \
  FERRULE_PSA_ROOM(168 + 2 * PSA_HASH_MAX_SIZE + (FERRULE_PSA_DERIVATION_INPUT_BYTES + 7) / 8 * 8, \
                   8)

#define FERRULE_PSA_OPERATION(name, size)                                    \
  typedef struct psa_##name##_operation_s {                                  \
    uint64_t kind; /* 0 while it is inactive. */                             \
    unsigned char room[size];                                                \
  } psa_##name##_operation_t;                                                \
  static inline psa_##name##_operation_t psa_##name##_operation_init(void) { \
    const psa_##name##_operation_t inactive = FERRULE_PSA_INACTIVE;          \
    return inactive;                                                         \
  }
#define FERRULE_PSA_INACTIVE \
  {                          \
    0, { 0 }                 \
  }

FERRULE_PSA_OPERATION(hash, FERRULE_PSA_HASH_ROOM)
FERRULE_PSA_OPERATION(mac, FERRULE_PSA_MAC_ROOM)
FERRULE_PSA_OPERATION(cipher, FERRULE_PSA_CIPHER_ROOM)
FERRULE_PSA_OPERATION(aead, FERRULE_PSA_AEAD_ROOM)
FERRULE_PSA_OPERATION(key_derivation, FERRULE_PSA_DERIVATION_ROOM)

#define PSA_HASH_OPERATION_INIT FERRULE_PSA_INACTIVE
#define PSA_MAC_OPERATION_INIT FERRULE_PSA_INACTIVE
#define PSA_CIPHER_OPERATION_INIT FERRULE_PSA_INACTIVE
#define PSA_AEAD_OPERATION_INIT FERRULE_PSA_INACTIVE
#define PSA_KEY_DERIVATION_OPERATION_INIT FERRULE_PSA_INACTIVE

#endif
