/* What is special to DTLS. Its connections take all the calls of tls.h. See docs/dtls.md. */
#ifndef FERRULE_C_DTLS_H
#define FERRULE_C_DTLS_H

#include "ferrule/c/tls.h"

FERRULE_BEGIN_C

typedef struct ferrule_dtls_settings {
  /* The longest datagram to send, without the IP and UDP headers: from 256. Zero is 1200. */
  uint16_t mtu;
  /* The wait for an answer doubles from the first to the longest. Zero is 1 and 60 seconds. */
  ferrule_milliseconds_t first_timeout;
  ferrule_milliseconds_t longest_timeout;
  /* After this many waits in vain, the status is ferrule_status_peer_silent. Zero is 20. */
  uint8_t max_retransmissions;
  /* Negotiates Connection ID (RFC 9146), and asks the peer to put one of this size in its records.
   * A client whose own address may change needs only size zero, and its server 8. */
  bool use_connection_id;
  uint8_t connection_id_size;
  /* DTLS 1.3 passes over the CCM-8 suite unless this says how many forged records to bear. */
  uint32_t ccm8_forgery_limit;
} ferrule_dtls_settings_t;

#define ferrule_tls_config_set_dtls FERRULE_LINK_NAME(ferrule_tls_config_set_dtls)
ferrule_status_t ferrule_tls_config_set_dtls(ferrule_tls_config_t* config,
                                             const ferrule_dtls_settings_t* settings);

typedef struct ferrule_dtls_client {
  ferrule_tls_t tls;
  FERRULE_OPAQUE(FERRULE_DETAIL_DTLS_CLIENT_SIZE);
} ferrule_dtls_client_t;

typedef struct ferrule_dtls_server {
  ferrule_tls_t tls;
  FERRULE_OPAQUE(FERRULE_DETAIL_DTLS_CLIENT_SIZE + FERRULE_DETAIL_SERVER_EXTRA);
} ferrule_dtls_server_t;

/* The `flight` buffer holds the messages that may have to be sent again. This much suits any list;
 * DTLS 1.2 with a pre-shared key needs 256. The `reordering` buffer is optional. */
#define FERRULE_DTLS_FLIGHT_SIZE 3584

/* Initialises a ferrule_tls_buffers_t with four arrays. */
#define FERRULE_DTLS_BUFFERS(receive, send, scratch, flight)                                    \
  {                                                                                             \
    FERRULE_ARRAY(receive), FERRULE_ARRAY(send), FERRULE_ARRAY(scratch), FERRULE_ARRAY(flight), \
        {NULL, 0},                                                                              \
  }

/* As ferrule_tls_client_init(). */
#define ferrule_dtls_client_init FERRULE_LINK_NAME(ferrule_dtls_client_init)
ferrule_status_t ferrule_dtls_client_init(ferrule_dtls_client_t* client,
                                          const ferrule_tls_config_t* config, const char* server,
                                          ferrule_random_t* random,
                                          const ferrule_tls_buffers_t* buffers,
                                          ferrule_session_t* session);

/* With FERRULE_TLS_TIMER, sets the time by which to poll again. Otherwise it returns false. */
bool ferrule_dtls_deadline(const ferrule_tls_t* tls, ferrule_milliseconds_t* deadline);
/* For when the path changes. */
void ferrule_dtls_set_mtu(ferrule_tls_t* tls, size_t mtu);

/* An address is any bytes that the application uses for one, such as a sockaddr with its padding
 * zeroed. */
#define FERRULE_DTLS_MAX_ADDRESS_SIZE 32

/* As ferrule_tls_received(). With Connection ID, a record from another address changes the peer's,
 * if it is authentic and the newest so far. */
void ferrule_dtls_received_from(ferrule_tls_t* tls, size_t count, const void* address,
                                size_t address_size);
/* Where a server is to send. */
ferrule_bytes_t ferrule_dtls_peer_address(const ferrule_tls_t* tls);
/* The ID that the peer puts in its records; empty unless one was agreed. */
ferrule_bytes_t ferrule_dtls_connection_id(const ferrule_tls_t* tls);
/* The ID in a datagram, to find its connection by; empty if it has none. */
ferrule_bytes_t ferrule_dtls_connection_id_in(ferrule_bytes_t datagram, size_t connection_id_size);
/* A hello goes to the listener, even from an established connection's address. */
bool ferrule_dtls_is_client_hello(const void* datagram, size_t size);

/* Takes a server's datagrams that belong to no connection. It answers with a cookie, and keeps
 * nothing until the client has shown that it can receive at its address. */
typedef struct ferrule_dtls_listener {
  FERRULE_OPAQUE(FERRULE_DETAIL_LISTENER_SIZE);
} ferrule_dtls_listener_t;

/* Room to join one hello that comes in fragments, as those with X25519MLKEM768 do. */
#define FERRULE_DTLS_ASSEMBLY_SIZE 2944

/* `config` and `random` outlive it. `assemblies` is empty, or has FERRULE_DTLS_ASSEMBLY_SIZE bytes
 * for each hello that may be on its way. */
#define ferrule_dtls_listener_init FERRULE_LINK_NAME(ferrule_dtls_listener_init)
ferrule_status_t ferrule_dtls_listener_init(ferrule_dtls_listener_t* listener,
                                            const ferrule_tls_config_t* config,
                                            ferrule_random_t* random, ferrule_buffer_t assemblies);
/* Wipes the cookies' secret. Its servers go on. */
void ferrule_dtls_listener_destroy(ferrule_dtls_listener_t* listener);

/* Sets `reply` to a datagram to send back, or empty; it lasts until the next call. A status other
 * than FERRULE_OK says why the datagram was refused, for a log, and harms nothing. */
ferrule_status_t ferrule_dtls_listener_take(ferrule_dtls_listener_t* listener,
                                            ferrule_bytes_t datagram, ferrule_bytes_t address,
                                            ferrule_milliseconds_t now, ferrule_bytes_t* reply);
/* Whether the last datagram was a hello with a good cookie. If so, keep it and its address
 * unchanged for the next two calls. */
bool ferrule_dtls_listener_has_admitted(const ferrule_dtls_listener_t* listener);
/* Whether that hello is a late copy of this server's own, and not from a client that restarted. */
bool ferrule_dtls_server_began_with(const ferrule_dtls_server_t* server,
                                    const ferrule_dtls_listener_t* listener);
/* Makes the connection for that hello, with the listener's configuration. A hello makes only one;
 * without any, the status is ferrule_status_wrong_state. */
#define ferrule_dtls_server_init FERRULE_LINK_NAME(ferrule_dtls_server_init)
ferrule_status_t ferrule_dtls_server_init(ferrule_dtls_server_t* server,
                                          ferrule_dtls_listener_t* listener,
                                          ferrule_random_t* random,
                                          const ferrule_tls_buffers_t* buffers);

FERRULE_END_C

#endif
