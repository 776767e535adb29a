/* A client and a server joined in memory. Only one pair lives at a time. */
#ifndef TESTS_C_PAIR_H
#define TESTS_C_PAIR_H

#include "harness.h"

extern ferrule_tls_config_t client_config, server_config;
extern ferrule_tls_t *client, *server;
extern ferrule_tls_buffers_t client_buffers, server_buffers;
extern ferrule_dtls_client_t dtls_client;
extern ferrule_dtls_server_t dtls_server;
extern ferrule_dtls_listener_t listener;
extern ferrule_milliseconds_t pair_time;

/* Everything listed, for the root `ca`. */
ferrule_trust_t trust_in_ca(void);
/* Starts both configurations afresh with all algorithms, or the one version given. The client
 * trusts `ca`. */
void configure_anonymous(const ferrule_client_version_t* version);
/* The same, and the server is `p256`. */
void configure(const ferrule_client_version_t* version);

/* Each destroys the last pair. The DTLS server is made when the listener admits a hello. */
void start_tls(const char* name, ferrule_session_t* session);
void start_dtls(const char* name);
/* Moves what `from` has to send. False if nothing moved. */
bool carry(ferrule_tls_t* from, ferrule_tls_t* to);
/* Until neither has anything to send or to work on. */
void settle(void);
/* A TLS connection to "server.example", settled. */
void connect_pair(void);
/* Both are established, and data goes each way. */
void check_conversation(void);

#endif
