// A TLS server that sends back what it gets. One thread serves several clients and waits for none
// of them, as a main loop without an RTOS would.
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <ferrule/pki/key_files.hpp>
#include <ferrule/tls/tls.hpp>

#include "posix.h"

using namespace ferrule;

namespace {

constexpr std::array versions{&tls::tls13_server, &tls::tls12_server};
constexpr std::array suites{&tls::tls13_aes128_gcm_sha256, &tls::ecdhe_ecdsa_aes128_gcm_sha256};
constexpr std::array groups{&tls::x25519, &tls::secp256r1};
constexpr std::uint32_t idle_limit = 60000;  // Milliseconds. A silent client gives up its seat.

struct Seat {
  std::optional<tls::Server> connection;
  int socket = -1;
  std::uint32_t last_heard = 0;
  std::uint8_t receive[tls::full_record_size]{}, send[2048]{}, scratch[tls::server_scratch_size]{};
};
std::array<Seat, 4> seats;

// Does all that it can now. Returns the socket's events to wait for, or none when it is over.
short serve(tls::Server& connection, int socket) {
  for (;;) {
    const tls::Events events = connection.poll();
    if (events.closed) return 0;
    if (events.data && events.writable) {
      connection.consumed(connection.write(connection.data()));
    } else if (events.send) {
      const Bytes out = connection.outgoing();
      const ssize_t count = send(socket, out.data(), out.size(), MSG_NOSIGNAL);
      if (count < 0 && errno == EAGAIN) return POLLOUT;
      count > 0 ? connection.sent(static_cast<std::size_t>(count)) : connection.transport_closed();
    } else if (events.receive) {
      const MutableBytes room = connection.incoming();
      const ssize_t count = recv(socket, room.data(), room.size(), 0);
      if (count < 0 && errno == EAGAIN) return POLLIN;
      count > 0 ? connection.received(static_cast<std::size_t>(count))
                : connection.transport_closed();
    } else if (!events.working) {
      return 0;
    }
  }
}

void vacate(Seat& seat) {
  std::array<char, tls::Failure::description_size> text{};
  if (seat.connection->status() != Status::ok) {
    std::fprintf(stderr, "%s\n", seat.connection->failure().describe(text).data());
  }
  seat.connection.reset();
  close(std::exchange(seat.socket, -1));
}

[[noreturn]] void run(const tls::ServerConfig& config, int listener) {
  Random random{board_entropy};
  std::array<pollfd, seats.size() + 1> waits{};
  for (;;) {
    const std::uint32_t now = steady_milliseconds(nullptr);
    bool has_free_seat = false;
    for (std::size_t i = 0; i < seats.size(); ++i) {
      Seat& seat = seats[i];
      if (!seat.connection && (seat.socket = accept(listener, nullptr, nullptr)) >= 0) {
        fcntl(seat.socket, F_SETFL, O_NONBLOCK);
        seat.connection.emplace(config, random,
                                tls::Buffers{seat.receive, seat.send, seat.scratch});
        seat.last_heard = now;
      }
      if (waits[i].revents != 0) seat.last_heard = now;
      short wanted = 0;
      if (seat.connection) {
        wanted = serve(*seat.connection, seat.socket);
        if (wanted == 0 || now - seat.last_heard > idle_limit) vacate(seat);
      }
      waits[i] = {seat.socket, wanted, 0};
      has_free_seat |= !seat.connection;
    }
    waits.back() = {has_free_seat ? listener : -1, POLLIN, 0};
    poll(waits.data(), waits.size(), 1000);
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 5) {
    std::fprintf(stderr, "Usage: %s ADDRESS PORT CERTIFICATE_FILE P256_KEY_FILE\n", argv[0]);
    return 2;
  }
  const ferrule_bytes_t chain = read_certificates(argv[3]);
  const ferrule_buffer_t key_file = read_file(argv[4]);
  EcPrivateKey<P256> key;
  Status status = pki::read_private_key({key_file.data, key_file.size}, key);
  wipe(key_file.data, key_file.size);

  const std::array identities{tls::Identity{pki::Bundle{{chain.data, chain.size}}, key}};
  if (status == Status::ok) status = identities[0].check();
  if (status != Status::ok) {
    std::fprintf(stderr, "%s: %s\n", argv[4], message(status));
    return 1;
  }
  const int listener = tcp_listen(argv[1], argv[2]);
  fcntl(listener, F_SETFL, O_NONBLOCK);
  run({.versions = versions, .suites = suites, .groups = groups, .identities = identities},
      listener);
}
