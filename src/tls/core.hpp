// All of a connection's state, and the loop that drives it. It lives inside tls::Connection.
#pragma once

#include "ferrule/tls/connection.hpp"
#include "tls/v13/handshake.hpp"

namespace ferrule::tls::detail {

class Core {
 public:
  Core(const Buffers& buffers, Route route);
  Core(const Core&) = delete;
  Core& operator=(const Core&) = delete;
  ~Core() { end_handshake(); }

  // Puts the role's handshake at the start of the scratch, unless the set-up is at fault. Only the
  // role that is named here is linked.
  template <class RoleHandshake, class... Argument>
  void start(Status config_status, Random& random, Argument&&... arguments) {
    constexpr std::size_t size = Task::workspace_for<RoleHandshake>;
    check(config_status);
    check(check_scratch(size));
    if (channel.has_failed()) return;
    const HandshakeSetup setup{
        channel, traffic, random, {scratch_.subspan(size), scratch_.size(), channel.findings}};
    check(handshake_.start<RoleHandshake>(setup, std::forward<Argument>(arguments)...));
  }

  Events poll();
  Bytes outgoing() const { return transport_closed_ ? Bytes{} : channel.writer.outgoing(); }
  MutableBytes incoming() const;
  void transport_closed() { transport_closed_ = true; }
  std::size_t write(Bytes plaintext);
  void close();
  bool can_write() const;

  Channel channel;
  Traffic traffic;

 private:
  Status check_buffers(const Buffers& buffers);
  Status check_scratch(std::size_t size);
  Status advance();
  Status work();
  Status write_records(Bytes& plaintext);
  void end_handshake();
  // Ends the connection, unless the status is ok or pending.
  void check(Status status);

  MutableBytes scratch_;  // Empty once it is the caller's again.
  Task handshake_;
  bool transport_closed_ = false;
};

// For both roles' configurations.
Status check_lists(CipherSuites suites, Groups groups, std::span<const std::string_view> protocols);

}  // namespace ferrule::tls::detail
