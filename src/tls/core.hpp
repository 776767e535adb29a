// All of a connection's state but its channel, and the loop that drives it.
#pragma once

#include "ferrule/tls/connection.hpp"
#include "tls/handshake/handshake.hpp"

namespace ferrule::tls::detail {

class Core {
 public:
  Core(Channel& own_channel, MutableBytes scratch, const Settings& settings);
  Core(const Core&) = delete;
  Core& operator=(const Core&) = delete;
  ~Core();

  // Puts the role's handshake at the start of the scratch, unless the set-up is at fault. Only the
  // role that is named here is linked.
  template <class RoleHandshake, class... Argument>
  void start(const Settings& settings, Random& random, Argument&&... arguments) {
    constexpr std::size_t size = Task::workspace_for<RoleHandshake>;
    if (scratch_.size() < size && !channel.has_failed()) {
      check(channel.findings.mismatch(Status::scratch_too_small, size, scratch_.size()));
    }
    if (channel.has_failed()) return;
    const HandshakeSetup setup{traffic,
                               settings,
                               random,
                               {scratch_.subspan(size), scratch_.size(), channel.findings},
                               receive_capacity};
    check(handshake_.start<RoleHandshake>(setup, std::forward<Argument>(arguments)...));
    check(channel.failure.status);
  }
  // Ends the connection, unless the status is ok or pending.
  void check(Status status);

  Events poll(Milliseconds now);
  std::optional<Milliseconds> deadline() const;
  Bytes outgoing() const { return transport_closed_ ? Bytes{} : channel.outgoing(); }
  MutableBytes incoming() const;
  void transport_closed() { transport_closed_ = true; }
  std::size_t write(Bytes plaintext);
  std::size_t write_room() const;
  void close();
  bool can_write() const;

  Channel& channel;
  Traffic traffic;
  std::size_t receive_capacity = 0;  // The longest plaintext that the receive buffer holds.

 private:
  Status advance();
  Status work();
  Status update_write_key();
  Status write_records(Bytes& plaintext);
  void end_handshake();

  const WorkBudget budget_;
  bool transport_closed_ = false;
  MutableBytes scratch_;  // Empty once it is the caller's again.
  Task handshake_;
};

// For both transports. `overhead` is what the receive buffer needs beyond a record's plaintext.
Status check_buffers(Core& core, std::span<const MutableBytes> receive_send_and_others,
                     std::size_t overhead, std::size_t least_send_size);

}  // namespace ferrule::tls::detail
