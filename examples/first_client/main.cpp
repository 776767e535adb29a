// Runs fetch.cpp on a PC.
#include <cstdio>
#include <ferrule/tls/tls.hpp>

#include "posix.h"

using namespace ferrule;

Status fetch(const char* name, pki::TrustAnchors roots, pki::UnixTime now, Bytes ask,
             const tls::Transport& io, Status (*sink)(Bytes));

static Status print(Bytes piece) {
  const bool is_whole = std::fwrite(piece.data(), 1, piece.size(), stdout) == piece.size();
  return is_whole ? Status::ok : Status::cancelled;
}

int main(int argc, char** argv) {
  if (argc != 5) {
    std::fprintf(stderr, "Usage: %s ADDRESS PORT NAME CA_FILE\n", argv[0]);
    return 2;
  }
  const ferrule_bytes_t bundle = read_certificates(argv[4]);
  const pki::TrustAnchors roots{Bytes{bundle.data, bundle.size}};
  int socket = tcp_connect(argv[1], argv[2]);
  const tls::Transport io{
      .send = socket_send, .receive = socket_receive, .context = &socket, .timeout = 30000};

  const Status status =
      fetch(argv[3], roots, unix_time(), bytes_of("GET / HTTP/1.0\r\n\r\n"), io, print);
  if (status == Status::ok) return 0;
  std::fprintf(stderr, "%s\n", message(status));
  return 1;
}
