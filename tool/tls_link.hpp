// Carrying a connection over a socket of its own.
#pragma once

#include <poll.h>

#include "ferrule/tls/connection.hpp"
#include "tool/socket.hpp"

namespace ferrule::tool {

class Link {
 public:
  explicit Link(Socket socket) : socket_{std::move(socket)} {}
  virtual ~Link() = default;

  // Moves what the events ask for, without waiting. Returns whether anything changed.
  virtual bool carry(tls::Connection& connection, const tls::Events& events) = 0;
  // What to wait for when nothing did.
  pollfd interest(const tls::Events& events) const;

  // After the connection has closed: true for as long as the socket should stay open.
  virtual bool lingers() = 0;

 protected:
  Socket socket_;
};

class StreamLink final : public Link {
 public:
  // With a record limit, the receive buffer is no larger than a device's would be.
  explicit StreamLink(Socket socket, std::size_t record_limit = 0);

  tls::Buffers buffers() { return {receive_, send_, scratch_}; }

  bool carry(tls::Connection& connection, const tls::Events& events) override;
  // Until the peer has closed its socket too. Closing ours with its bytes unread would reset the
  // stream, and could cost the peer our last alert.
  bool lingers() override;

 private:
  std::vector<std::uint8_t> receive_, send_, scratch_;
};

inline constexpr std::size_t max_datagram_size = 65536;

class DatagramMemory {
 public:
  DatagramMemory();

  tls::DatagramBuffers buffers() { return {receive_, send_, scratch_, flight_, reordering_}; }

 private:
  std::vector<std::uint8_t> receive_, send_, scratch_, flight_, reordering_;
};

// Thrown by DatagramLink if the port is closed before anything has come from it.
struct NobodyListens {};

class DatagramLink final : public Link {
 public:
  using Link::Link;

  tls::DatagramBuffers buffers() { return memory_.buffers(); }

  bool carry(tls::Connection& connection, const tls::Events& events) override;
  bool lingers() override { return false; }

 private:
  DatagramMemory memory_;
  bool has_heard_ = false;
};

}  // namespace ferrule::tool
