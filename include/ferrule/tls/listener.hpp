// Takes a DTLS server's datagrams that belong to no connection. It answers a first ClientHello with
// a cookie, and keeps nothing until the client has shown that it can receive at its address.
#pragma once

#include "ferrule/tls/server.hpp"

namespace ferrule::tls {

namespace detail {
struct Fragment;
struct Framed;
}  // namespace detail

class FERRULE_CONFIGURED Listener;

// A ClientHello with a good cookie. It points into the datagram, the address and the listener's
// memory, so make the DatagramServer before the next datagram.
class Admission {
 private:
  friend class Listener;
  friend class DatagramServer;
  Admission() = default;

  Bytes hello_;
  Bytes address_;
  std::uint64_t record_number_ = 0;
  std::uint16_t message_number_ = 0;
};

// Room to join the fragments of one client's hello. When all are taken, the stalest is reused.
class HelloAssembly {
 public:
  static constexpr std::size_t max_hello_size = 2560;

 private:
  friend class Listener;

  bool is_for(Bytes address, const detail::Fragment& fragment) const;
  void begin(Bytes address, const detail::Fragment& fragment);
  // Gives the whole hello with its last fragment, and is then free.
  Bytes add(const detail::Fragment& fragment, Milliseconds now);

  Milliseconds touched_ = 0;
  std::uint16_t size_ = 0, missing_ = 0, message_number_ = 0;
  std::uint8_t address_size_ = 0;
  std::array<std::uint8_t, max_address_size> address_{};
  std::array<std::uint8_t, max_hello_size / 8> has_byte_{};
  std::array<std::uint8_t, max_hello_size> hello_{};
};

class FERRULE_CONFIGURED Listener {
 public:
  static constexpr Milliseconds cookie_lifetime = 30 * 60 * 1000;

  // All three outlive it. Without `assemblies` it takes only hellos that fit one datagram, which
  // those with X25519MLKEM768 do not. It draws the cookies' secret; if that fails, take() tries
  // again.
  Listener(const ServerConfig& config, Random& random, std::span<HelloAssembly> assemblies = {});
  Listener(const ServerConfig&&, Random&, std::span<HelloAssembly> = {}) = delete;
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  struct Verdict {
    Bytes reply{};  // If not empty, a datagram to send back. It lasts until the next call.
    std::optional<Admission> admission{};
    Status status = Status::ok;  // Why the datagram was refused, for a log.
  };
  Verdict take(Bytes datagram, Bytes from, Milliseconds now);

 private:
  Result<Bytes> assemble(const detail::Fragment& fragment, Bytes from, Milliseconds now);
  Status take_record(const detail::Framed& record, Bytes from, Milliseconds now, Verdict& verdict);
  Status judge(const Admission& hello, Milliseconds now, Verdict& verdict);
  void refuse(const Admission& hello, Verdict& verdict);

  const ServerConfig& config_;
  Random& random_;
  std::span<HelloAssembly> assemblies_;
  bool has_secret_ = false;
  Secret<32> secret_;
  std::array<std::uint8_t, 160> reply_{};
};

// Whether a datagram starts with a ClientHello. One from an established connection's address means
// that the client may have restarted: give it to the listener, and drop the old connection only
// when the new one is established (RFC 9147, 5.11).
bool is_client_hello(Bytes datagram);

}  // namespace ferrule::tls
