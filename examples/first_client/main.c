/* Runs fetch.c on a PC. */
#include <stdio.h>
#include <string.h>

#include "posix.h"

ferrule_status_t fetch(const char* name, ferrule_bytes_t roots, ferrule_time_t now,
                       ferrule_bytes_t ask, const ferrule_transport_t* io, ferrule_sink_t sink);

static ferrule_status_t print(void* context, const uint8_t* data, size_t size) {
  (void)context;
  return fwrite(data, 1, size, stdout) == size ? FERRULE_OK : ferrule_status_cancelled;
}

int main(int argc, char** argv) {
  if (argc != 5) {
    fprintf(stderr, "Usage: %s ADDRESS PORT NAME CA_FILE\n", argv[0]);
    return 2;
  }
  const ferrule_bytes_t roots = read_certificates(argv[4]);
  int socket = tcp_connect(argv[1], argv[2]);
  const ferrule_transport_t io = {
      .send = socket_send, .receive = socket_receive, .context = &socket, .timeout = 30000};
  const char* const ask = "GET / HTTP/1.0\r\n\r\n";

  const ferrule_status_t status =
      fetch(argv[3], roots, unix_time(), ferrule_bytes(ask, strlen(ask)), &io, print);
  if (status == FERRULE_OK) return 0;
  fprintf(stderr, "%s\n", ferrule_status_message(status));
  return 1;
}
