/* What a TLS or DTLS connection is to do. See docs/tls.md. */
#ifndef FERRULE_C_TLS_CONFIG_H
#define FERRULE_C_TLS_CONFIG_H

#include "ferrule/c/keys.h"
#include "ferrule/c/tls_algorithms.h"
#include "ferrule/c/trust.h"

FERRULE_BEGIN_C

/* Set it up before its first connection. Then it is only read, by any number of connections and
 * threads, and must outlive them. It holds no secret, and needs no destroying.
 *
 * It keeps its first mistake. Every later call returns that, and its connections fail with it, so
 * checking one status is enough. */
typedef struct ferrule_tls_config {
  FERRULE_OPAQUE(FERRULE_DETAIL_CONFIG_SIZE);
} ferrule_tls_config_t;

/* A client sends a key share for its first group. `groups` may be NULL with a pre-shared key. A
 * client needs trust or a pre-shared key, and a server an identity or a pre-shared key. */
#define ferrule_tls_config_init_client FERRULE_LINK_NAME(ferrule_tls_config_init_client)
ferrule_status_t ferrule_tls_config_init_client(ferrule_tls_config_t* config,
                                                const ferrule_client_version_t* const* versions,
                                                const ferrule_suite_t* const* suites,
                                                const ferrule_group_t* const* groups);
#define ferrule_tls_config_init_server FERRULE_LINK_NAME(ferrule_tls_config_init_server)
ferrule_status_t ferrule_tls_config_init_server(ferrule_tls_config_t* config,
                                                const ferrule_server_version_t* const* versions,
                                                const ferrule_suite_t* const* suites,
                                                const ferrule_group_t* const* groups);

/* The peers' certificates that are accepted. A server then demands one of each client that has no
 * pre-shared key. Without this call, no chain is taken and no verifier is linked. */
#define ferrule_tls_config_set_trust FERRULE_LINK_NAME(ferrule_tls_config_set_trust)
ferrule_status_t ferrule_tls_config_set_trust(ferrule_tls_config_t* config,
                                              const ferrule_trust_t* trust);
/* Server: lets a client go without a certificate, though one that it shows must still pass. */
ferrule_status_t ferrule_tls_config_allow_anonymous_clients(ferrule_tls_config_t* config);
/* Client: also offers the curves of its ECDSA schemes as groups, as many TLS 1.2 servers want. */
ferrule_status_t ferrule_tls_config_list_certificate_curves(ferrule_tls_config_t* config);

/* Adds a chain, leaf first, and the leaf's key, which must be set already and outlive `config`.
 * There is room for four. A server takes the first that is for the name which the client asks for,
 * or else the first; a client the first whose signature the server accepts. */
ferrule_status_t ferrule_tls_config_add_identity(ferrule_tls_config_t* config,
                                                 ferrule_bytes_t chain, const ferrule_key_t* key);

/* A key that both sides were given beforehand. Make it at least 16 random bytes. The identity
 * travels in the clear. TLS 1.3 uses it only with suites of SHA-256, or of SHA-384. Unlike other
 * opaque structs, it may be copied. */
typedef struct ferrule_psk {
  union {
    unsigned char bytes[5 * sizeof(void*)];
    void* alignment;
  } opaque;
} ferrule_psk_t;
#define ferrule_psk_init FERRULE_LINK_NAME(ferrule_psk_init)
void ferrule_psk_init(ferrule_psk_t* psk, ferrule_bytes_t identity, ferrule_bytes_t key);
#define ferrule_psk_init_sha384 FERRULE_LINK_NAME(ferrule_psk_init_sha384)
void ferrule_psk_init_sha384(ferrule_psk_t* psk, ferrule_bytes_t identity, ferrule_bytes_t key);

/* An array that outlives `config`. A client has one key, and a server any number. */
ferrule_status_t ferrule_tls_config_set_psks(ferrule_tls_config_t* config,
                                             const ferrule_psk_t* psks, size_t count);

/* A list of up to four protocols, such as "http/1.1". The texts must outlive `config`. */
ferrule_status_t ferrule_tls_config_set_alpn(ferrule_tls_config_t* config,
                                             const char* const* protocols);
/* The longest plaintext to ask the peer for. The default is what the receive buffer holds. */
ferrule_status_t ferrule_tls_config_set_record_limit(ferrule_tls_config_t* config, size_t limit);
/* For all of a connection's cryptography but its own key's. */
ferrule_status_t ferrule_tls_config_set_route(ferrule_tls_config_t* config, ferrule_route_t route);
/* Each poll or write returns after about this many Cortex-M4 cycles of work, or after one step of
 * about 120,000 if that is more. Zero, the default, is no limit. */
ferrule_status_t ferrule_tls_config_set_budget(ferrule_tls_config_t* config, uint32_t cycles);

/* Shown each of the peer's certificates as it arrives, the leaf at position 0. They are not yet
 * verified, and the bytes last only for the call. NULL turns it off. */
typedef void (*ferrule_tls_observer_t)(void* context, size_t position, const uint8_t* der,
                                       size_t size);
ferrule_status_t ferrule_tls_config_set_observer(ferrule_tls_config_t* config,
                                                 ferrule_tls_observer_t observer, void* context);

/* Given the secrets as lines of an SSLKEYLOGFILE, with no newline or NUL, so that Wireshark can
 * decrypt the connection. So can anyone else who reads them. NULL turns it off. */
typedef void (*ferrule_tls_key_log_t)(void* context, const char* line, size_t size);
ferrule_status_t ferrule_tls_config_set_key_log(ferrule_tls_config_t* config,
                                                ferrule_tls_key_log_t log, void* context);

/* The keys with which a server seals its tickets. They are random, stay in RAM, and are replaced
 * once each lifetime. One thread at a time may poll the connections that share them. */
typedef struct ferrule_tickets {
  FERRULE_OPAQUE(FERRULE_DETAIL_TICKETS_SIZE);
} ferrule_tickets_t;

/* The clock counts seconds from any origin. A lifetime of zero is one day. */
#define ferrule_tickets_init FERRULE_LINK_NAME(ferrule_tickets_init)
ferrule_status_t ferrule_tickets_init(ferrule_tickets_t* tickets, ferrule_clock_t clock,
                                      uint32_t lifetime);
/* Wipes the keys, so that no ticket issued so far is taken. New ones are still issued. */
void ferrule_tickets_revoke_all(ferrule_tickets_t* tickets);
/* Wipes it, after the last use of its configuration. */
void ferrule_tickets_destroy(ferrule_tickets_t* tickets);
/* Server: lets clients resume. Give each configuration its own, which outlive it. */
ferrule_status_t ferrule_tls_config_set_tickets(ferrule_tls_config_t* config,
                                                ferrule_tickets_t* tickets);

/* A client's saved session. One connection uses it at a time, and it outlives that. */
typedef struct ferrule_session {
  FERRULE_OPAQUE(FERRULE_DETAIL_SESSION_SIZE);
} ferrule_session_t;

/* A session takes this much and the server's ticket, which usually has 100 to 300 bytes. */
#define FERRULE_SESSION_OVERHEAD 96

typedef struct ferrule_session_settings {
  /* It can be kept through sleep, or copied to flash and back, and is as secret as a key. Anything
   * but a good session in it just gives a full handshake. */
  ferrule_buffer_t memory;
  ferrule_clock_t clock; /* Seconds from any origin. It must keep counting through sleep. */
  uint32_t max_age;      /* From the last full handshake. Zero is seven days. */
  /* Change it whenever the trust changes, since a resumed connection checks no certificate. */
  ferrule_bytes_t context;
} ferrule_session_settings_t;

#define ferrule_session_init FERRULE_LINK_NAME(ferrule_session_init)
ferrule_status_t ferrule_session_init(ferrule_session_t* session,
                                      const ferrule_session_settings_t* settings);
/* The start of the memory that is worth keeping; empty if none. In TLS 1.3 a session arrives just
 * after the handshake, so save it when the connection is over. */
ferrule_bytes_t ferrule_session_saved(const ferrule_session_t* session);
void ferrule_session_forget(ferrule_session_t* session);

FERRULE_END_C

#endif
