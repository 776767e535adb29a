/* Random bytes for keys and nonces: HMAC_DRBG, fed by a health-tested entropy source. */
#ifndef FERRULE_C_RANDOM_H
#define FERRULE_C_RANDOM_H

#include "ferrule/c/engines.h"

FERRULE_BEGIN_C

typedef struct ferrule_entropy {
  /* Writes up to `size` samples and sets `*written`. It is called again for the rest; none at all
   * is ferrule_status_entropy_unavailable. A status other than FERRULE_OK is passed on. */
  ferrule_status_t (*read)(void* context, uint8_t* output, size_t size, size_t* written);
  void* context;
  /* The min-entropy in each byte, 1 to 8. Claim less when unsure. */
  uint8_t bits_per_byte;
} ferrule_entropy_t;

/* The RNG peripheral, or on a host the operating system. On a board that has neither, using this is
 * a link error. */
extern const ferrule_entropy_t ferrule_board_entropy;

/* One thread uses it at a time. */
typedef struct ferrule_random {
  FERRULE_OPAQUE(FERRULE_DETAIL_RANDOM_SIZE);
} ferrule_random_t;

/* The source is copied. It is first read by the first request, and again after 10,000. */
#define ferrule_random_init FERRULE_LINK_NAME(ferrule_random_init)
void ferrule_random_init(ferrule_random_t* random, const ferrule_entropy_t* source);
/* The same, with a personalization such as a serial number, and a route for the hash. */
#define ferrule_random_init_with FERRULE_LINK_NAME(ferrule_random_init_with)
void ferrule_random_init_with(ferrule_random_t* random, const ferrule_entropy_t* source,
                              ferrule_bytes_t personalization, ferrule_route_t route);
/* Wipes it. */
void ferrule_random_destroy(ferrule_random_t* random);

/* On failure the output is zeroed. */
FERRULE_MUST_CHECK ferrule_status_t ferrule_random_fill(ferrule_random_t* random, void* output,
                                                        size_t size);
/* Mixes in fresh entropy now: after restoring a snapshot or forking, say. */
ferrule_status_t ferrule_random_reseed(ferrule_random_t* random);

FERRULE_END_C

#endif
