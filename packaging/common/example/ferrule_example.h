/* A first program for any board. It needs no network, and prints with puts(). */
#ifndef FERRULE_EXAMPLE_H
#define FERRULE_EXAMPLE_H

#include "ferrule/c/random.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Runs a few self-tests, and then TLS 1.3 between a client and a server in memory. It takes about
 * 24 KB of static RAM, and is given 8 KB of stack. */
ferrule_status_t ferrule_example(const ferrule_entropy_t* entropy);

#ifdef __cplusplus
}
#endif

#endif
