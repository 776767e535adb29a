/* A whole TLS client: it checks the server's chain, name and dates, sends `ask`, and gives the
 * answer to `sink`. */
#include <ferrule/c/ferrule.h>

ferrule_status_t fetch(const char* name, ferrule_bytes_t roots, ferrule_time_t now,
                       ferrule_bytes_t ask, const ferrule_transport_t* io, ferrule_sink_t sink) {
  static uint8_t in[FERRULE_TLS_FULL_RECORD_SIZE], out[1024], work[FERRULE_TLS_CLIENT_SCRATCH_SIZE];
  const ferrule_tls_buffers_t buffers = FERRULE_TLS_BUFFERS(in, out, work);
  const ferrule_trust_t trust = FERRULE_TRUST(roots, ferrule_all_schemes, FERRULE_TIME_AT(now));
  ferrule_tls_config_t config;
  ferrule_tls_config_init_client(&config, ferrule_all_client_versions, ferrule_all_suites,
                                 ferrule_all_groups);
  ferrule_tls_config_set_trust(&config, &trust);
  ferrule_random_t random;
  ferrule_random_init(&random, &ferrule_board_entropy);
  ferrule_tls_client_t client;
  ferrule_tls_client_init(&client, &config, name, &random, &buffers, NULL);
  ferrule_status_t status = ferrule_blocking_write(&client.tls, io, ask.data, ask.size);
  if (status == FERRULE_OK) status = ferrule_blocking_read_to_end(&client.tls, io, sink, NULL);
  ferrule_tls_destroy(&client.tls);
  ferrule_random_destroy(&random);
  return status;
}
