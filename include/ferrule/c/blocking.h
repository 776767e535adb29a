/* The loop of tls.h over two callbacks that wait, for a thread that has one connection to serve.
 * These calls keep no state, so they can be mixed with the others. */
#ifndef FERRULE_C_BLOCKING_H
#define FERRULE_C_BLOCKING_H

#include "ferrule/c/tls.h"

FERRULE_BEGIN_C

/* A timeout without a limit. */
#define FERRULE_FOREVER UINT32_MAX
/* What `receive` returns if nothing came in time. No socket's error has this value. */
#define FERRULE_TIMED_OUT PTRDIFF_MIN

/* Both callbacks return what send() and recv() do: a count, or below zero if the transport has
 * broken. Zero is the end of a stream; in DTLS it is a datagram that was empty or dropped. */
typedef struct ferrule_transport {
  /* Waits until it has taken at least one byte, or in DTLS the whole datagram. */
  ptrdiff_t (*send)(void* context, const uint8_t* data, size_t size);
  /* Waits up to `timeout` for at least one byte, or in DTLS one datagram. */
  ptrdiff_t (*receive)(void* context, uint8_t* buffer, size_t size, ferrule_milliseconds_t timeout);
  /* Only DTLS needs it. */
  ferrule_milliseconds_t (*now)(void* context);
  void* context;
  /* The longest wait for the peer: in TLS for its next bytes, in DTLS for the whole call. Then the
   * status is ferrule_status_transport_timed_out, and the call can be repeated. Zero is no limit.
   */
  ferrule_milliseconds_t timeout;
} ferrule_transport_t;

/* Each of the first four finishes the handshake first. */

ferrule_status_t ferrule_blocking_handshake(ferrule_tls_t* tls,
                                            const ferrule_transport_t* transport);

/* Returns once all of it has gone to the transport; in DTLS, as one datagram. After a timeout, none
 * of it has. */
ferrule_status_t ferrule_blocking_write(ferrule_tls_t* tls, const ferrule_transport_t* transport,
                                        const void* data, size_t size);

/* Waits for at least one byte. FERRULE_OK with a count of zero means that the peer has closed
 * properly. In DTLS, the rest of a datagram that does not fit is left for the next call. */
ferrule_status_t ferrule_blocking_read(ferrule_tls_t* tls, const ferrule_transport_t* transport,
                                       void* output, size_t size, size_t* count);

/* Gives each piece to `sink`, without a copy, until the peer closes. FERRULE_OK means that nothing
 * was cut off. Any other status from `sink` ends the call, and leaves that piece unread. */
typedef ferrule_status_t (*ferrule_sink_t)(void* context, const uint8_t* data, size_t size);
ferrule_status_t ferrule_blocking_read_to_end(ferrule_tls_t* tls,
                                              const ferrule_transport_t* transport,
                                              ferrule_sink_t sink, void* context);

/* Sends close_notify, and does not wait for the peer's. */
ferrule_status_t ferrule_blocking_close(ferrule_tls_t* tls, const ferrule_transport_t* transport);

FERRULE_END_C

#endif
