// Sockets that never block once they are set up. Errors in the set-up are thrown as Failure.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ferrule/base/bytes.hpp"

namespace ferrule::tool {

struct Endpoint {
  // HOST:PORT, with an IPv6 address in brackets. Throws UsageError.
  static Endpoint parse(const std::string& text);
  std::string text() const;

  std::string host;
  std::string port;
};

enum class Transport { stream, datagram };

// A sockaddr, as bytes.
using Address = std::vector<std::uint8_t>;
Endpoint endpoint_at(Bytes address);

class Socket {
 public:
  static Socket connect(const Endpoint& to, double timeout_seconds);
  // One for each of the host's addresses, since only an answer can tell which is right.
  static std::vector<Socket> connect_datagrams(const Endpoint& to);
  static Socket listen(const Endpoint& at, Transport transport);

  Socket(Socket&& other) noexcept : descriptor_{std::exchange(other.descriptor_, -1)} {}
  Socket& operator=(Socket&&) = delete;
  ~Socket();

  // None if no client is waiting, or none can be taken now.
  std::optional<Socket> accept() const;

  // The count, which is zero if the call would have to wait; none if the stream has ended.
  std::optional<std::size_t> send(Bytes data) const;
  std::optional<std::size_t> receive(MutableBytes buffer) const;
  void stop_sending() const;

  struct Arrival {
    std::size_t size = 0;  // Zero if nothing is waiting.
    Address from{};
  };
  // These give none, or false, if the peer's host has said that nothing listens there. A datagram
  // that cannot be sent for any other reason is lost. `to` is empty on a connected socket.
  std::optional<Arrival> receive_datagram(MutableBytes buffer) const;
  bool send_datagram(Bytes datagram, Bytes to = {}) const;

  int descriptor() const { return descriptor_; }
  Endpoint local() const;
  Endpoint peer() const;

 private:
  explicit Socket(int descriptor) : descriptor_{descriptor} {}

  template <class SetUp>
  static std::vector<Socket> open(const Endpoint& endpoint, Transport transport,
                                  const std::string& action, std::size_t most, SetUp set_up);

  int descriptor_;
};

}  // namespace ferrule::tool
