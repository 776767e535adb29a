// What `connect` and `serve` share: their options, and carrying a connection over a socket.
#pragma once

#include <poll.h>

#include <chrono>

#include "ferrule/tls/connection.hpp"
#include "tool/command.hpp"
#include "tool/socket.hpp"

namespace ferrule::tool {

using Clock = std::chrono::steady_clock;
Clock::time_point after(double seconds);

// Waits until a descriptor is ready or the deadline has passed.
void wait_for(std::span<pollfd> descriptors, Clock::time_point deadline);

// Throws UsageError unless `seconds` is a usable span of time.
void check_seconds(const std::string& option, double seconds);

class TlsOptions {
 public:
  explicit TlsOptions(CommandLine& line);
  // After the line is parsed. Throws UsageError.
  void resolve();

  std::vector<const tls::CipherSuite*> suites;
  std::vector<const tls::Group*> groups;
  std::vector<std::string_view> alpn;
  double handshake_seconds = 30;

 private:
  std::string version_ = "1.3";
  std::vector<std::string> suite_names_, group_names_, alpn_names_;
};

// A socket, and the memory for the connection that runs over it.
class TlsLink {
 public:
  explicit TlsLink(Socket socket);

  tls::Buffers buffers();

  // Moves what the events ask for, without waiting. Returns whether anything changed.
  bool carry(tls::Connection& connection, const tls::Events& events);
  // What to wait for when nothing did.
  pollfd interest(const tls::Events& events) const;

  // After the connection has closed: true until the peer has closed its socket too. Closing ours
  // with its bytes unread would reset the stream, and could cost the peer our last alert.
  bool lingers();

  const Socket& socket() const { return socket_; }

 private:
  Socket socket_;
  std::vector<std::uint8_t> receive_, send_, scratch_;
};

// Such as "TLS 1.3, TLS_AES_128_GCM_SHA256, x25519".
std::string summary(const tls::Connection& connection);
std::string describe(const tls::Failure& failure);

}  // namespace ferrule::tool
