/* A TLS connection, and all that DTLS shares with it. It does no I/O and never waits: poll it, do
 * what the events ask for, and poll again. blocking.h has that loop. See docs/tls.md. */
#ifndef FERRULE_C_TLS_H
#define FERRULE_C_TLS_H

#include "ferrule/c/tls_config.h"

FERRULE_BEGIN_C

/* A connection of any kind: the member `tls` of a client or a server. One thread uses it at a time.
 * One that is all zero, destroyed, or failed in its init function is closed, and says why. */
typedef struct ferrule_tls {
  FERRULE_OPAQUE(FERRULE_DETAIL_TLS_SIZE);
} ferrule_tls_t;

typedef struct ferrule_tls_client {
  ferrule_tls_t tls;
  FERRULE_OPAQUE(FERRULE_DETAIL_TLS_CLIENT_SIZE);
} ferrule_tls_client_t;

typedef struct ferrule_tls_server {
  ferrule_tls_t tls;
  FERRULE_OPAQUE(FERRULE_DETAIL_TLS_CLIENT_SIZE + FERRULE_DETAIL_SERVER_EXTRA);
} ferrule_tls_server_t;

/* A receive buffer of this size holds any record. */
#define FERRULE_TLS_FULL_RECORD_SIZE (5 + 16384 + 256)
/* What a smaller one needs beyond the longest plaintext. */
#define FERRULE_TLS_RECORD_OVERHEAD 29
#define FERRULE_TLS_MIN_SEND_SIZE 64
/* Enough with any list. Most need far less, and a connection that has too little says how much. */
#define FERRULE_TLS_CLIENT_SCRATCH_SIZE (12 * 1024)
#define FERRULE_TLS_SERVER_SCRATCH_SIZE (16 * 1024)

/* The connection's memory, at any alignment. */
typedef struct ferrule_tls_buffers {
  /* One record, or in DTLS one datagram. If it is short, the peer is asked to keep to it. */
  ferrule_buffer_t receive;
  ferrule_buffer_t send;    /* Its size sets the size of the records sent. */
  ferrule_buffer_t scratch; /* Wiped and free again once the handshake is over. */
  /* Only for DTLS: see dtls.h. */
  ferrule_buffer_t flight;
  ferrule_buffer_t reordering;
} ferrule_tls_buffers_t;

/* Initialises it with three arrays. */
#define FERRULE_TLS_BUFFERS(receive, send, scratch) \
  { FERRULE_ARRAY(receive), FERRULE_ARRAY(send), FERRULE_ARRAY(scratch), {NULL, 0}, {NULL, 0}, }

/* The certificate must be for `server`, a DNS name or an IP address, which may be NULL without
 * trust. It and `random` must last until the handshake ends. With `session`, which may be NULL, the
 * client resumes if it can, and saves a session for next time. */
#define ferrule_tls_client_init FERRULE_LINK_NAME(ferrule_tls_client_init)
ferrule_status_t ferrule_tls_client_init(ferrule_tls_client_t* client,
                                         const ferrule_tls_config_t* config, const char* server,
                                         ferrule_random_t* random,
                                         const ferrule_tls_buffers_t* buffers,
                                         ferrule_session_t* session);
#define ferrule_tls_server_init FERRULE_LINK_NAME(ferrule_tls_server_init)
ferrule_status_t ferrule_tls_server_init(ferrule_tls_server_t* server,
                                         const ferrule_tls_config_t* config,
                                         ferrule_random_t* random,
                                         const ferrule_tls_buffers_t* buffers);

/* Wipes the keys and frees any engine. It sends nothing. Call it after every init, even one that
 * failed, and before the next; a second call does nothing. */
void ferrule_tls_destroy(ferrule_tls_t* tls);

/* A reading of any steady clock. It may wrap. */
typedef uint32_t ferrule_milliseconds_t;

/* What a connection can do now. Several may be set; handle any or all, then poll again. */
enum {
  FERRULE_TLS_SEND = 1 << 0,     /* ferrule_tls_outgoing() has bytes for the transport. */
  FERRULE_TLS_RECEIVE = 1 << 1,  /* ferrule_tls_incoming() has room for bytes from it. */
  FERRULE_TLS_DATA = 1 << 2,     /* ferrule_tls_data() has authenticated bytes from the peer. */
  FERRULE_TLS_WRITABLE = 1 << 3, /* ferrule_tls_write() will take at least one byte. */
  FERRULE_TLS_WORKING = 1 << 4,  /* An engine has a job, or the budget ran out: poll again soon. */
  FERRULE_TLS_TIMER = 1 << 5,    /* Poll again by ferrule_dtls_deadline(), whatever happens. */
  FERRULE_TLS_CLOSED = 1 << 6 /* It is over, and nothing else is set. See ferrule_tls_status(). */
};

/* Does all that can be done without waiting, and returns the events. Only DTLS reads the time. */
unsigned ferrule_tls_poll(ferrule_tls_t* tls, ferrule_milliseconds_t now);

/* The transport's side. The bytes stay where they are until they are counted, so both can be given
 * to DMA. In TLS a count may be smaller than the size, or zero; in DTLS it is a whole datagram. */
ferrule_bytes_t ferrule_tls_outgoing(const ferrule_tls_t* tls);
void ferrule_tls_sent(ferrule_tls_t* tls, size_t count);
ferrule_buffer_t ferrule_tls_incoming(ferrule_tls_t* tls);
void ferrule_tls_received(ferrule_tls_t* tls, size_t count);
/* The transport has ended or broken. Unless the peer has closed properly, that is a failure. */
void ferrule_tls_transport_closed(ferrule_tls_t* tls);

/* The application's side. No more is received until all of the data has been consumed. */
ferrule_bytes_t ferrule_tls_data(const ferrule_tls_t* tls);
void ferrule_tls_consumed(ferrule_tls_t* tls, size_t count);
/* Copies from the data, consumes that, and returns the count, which is zero if there is none. */
size_t ferrule_tls_read(ferrule_tls_t* tls, void* output, size_t size);
/* Encrypts as much as there is room and budget for, and returns the count, which may be zero. In
 * DTLS that makes one datagram, which is sent once and may be lost. */
size_t ferrule_tls_write(ferrule_tls_t* tls, const void* data, size_t size);
/* What one record would take now. */
size_t ferrule_tls_write_room(const ferrule_tls_t* tls);

/* Queues close_notify after what has been written; go on polling to send it. During the handshake
 * this gives up, with ferrule_status_cancelled. */
void ferrule_tls_close(ferrule_tls_t* tls);

/* Changes the sending key, and asks the peer to change its own. Only version 1.3 can. */
ferrule_status_t ferrule_tls_update_keys(ferrule_tls_t* tls);
/* A secret that the peer can derive too (RFC 8446, 7.5, and RFC 5705). A `context` that is NULL
 * differs from an empty one in version 1.2. */
FERRULE_MUST_CHECK ferrule_status_t ferrule_tls_export_keys(const ferrule_tls_t* tls,
                                                            const char* label, const void* context,
                                                            size_t context_size, void* output,
                                                            size_t size);

/* True from the end of the handshake on, unless the connection has failed. */
bool ferrule_tls_is_established(const ferrule_tls_t* tls);
/* FERRULE_OK, unless it has failed. */
ferrule_status_t ferrule_tls_status(const ferrule_tls_t* tls);
/* One line: the step, what is wrong, what to change, what was expected and found, and the alert.
 * FERRULE_DESCRIPTION_SIZE holds any. */
const char* ferrule_tls_describe(const ferrule_tls_t* tls, char* text, size_t size);
/* The number of the peer's alert if the status is ferrule_status_alert_received; otherwise of the
 * one queued for the peer, or -1. */
int ferrule_tls_alert(const ferrule_tls_t* tls);

/* As on the wire. */
enum {
  FERRULE_TLS_1_2 = 0x0303,
  FERRULE_TLS_1_3 = 0x0304,
  FERRULE_DTLS_1_2 = 0xfefd,
  FERRULE_DTLS_1_3 = 0xfefc
};

/* What was agreed: zero or "" until then, or if there is none. Names are as IANA has them. */
unsigned ferrule_tls_version(const ferrule_tls_t* tls);
const char* ferrule_tls_version_name(const ferrule_tls_t* tls);
const char* ferrule_tls_suite_name(const ferrule_tls_t* tls);
const char* ferrule_tls_group_name(const ferrule_tls_t* tls);
const char* ferrule_tls_alpn(const ferrule_tls_t* tls);
bool ferrule_tls_is_resumed(const ferrule_tls_t* tls);
/* Whether this side showed a certificate in this handshake. */
bool ferrule_tls_has_shown_certificate(const ferrule_tls_t* tls);

/* Who a server's client is, after a resumption too. They give "" or NULL unless the connection is
 * an established server's and the client gave one. The fingerprint is its certificate's SHA-256. */
const char* ferrule_tls_requested_name(const ferrule_tls_t* tls);
const uint8_t* ferrule_tls_client_fingerprint(const ferrule_tls_t* tls);
const ferrule_psk_t* ferrule_tls_client_psk(const ferrule_tls_t* tls);

FERRULE_END_C

#endif
