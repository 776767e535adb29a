// The traffic secrets, and the messages that may follow the handshake (RFC 8446, 4.6).
#pragma once

#include "tls/channel/channel.hpp"
#include "tls/v13/key_schedule.hpp"

namespace ferrule::tls::detail {

enum class Role : std::uint8_t { client, server };

// What the handshake agreed on.
struct Agreed {
  const CipherSuite* suite = nullptr;
  const Group* group = nullptr;
  std::string_view protocol{};
};

class Traffic {
 public:
  Traffic(Channel& channel, Route chosen_route) : route{chosen_route}, channel_{channel} {}

  KeySchedule schedule() const { return {*agreed.suite, route}; }
  const ScheduleSecret& read_secret() const { return read_secret_; }
  const ScheduleSecret& write_secret() const { return write_secret_; }
  Status read_with(const ScheduleSecret& secret);
  // Seals the open record under the old key first.
  Status write_with(const ScheduleSecret& secret);
  void forget_secrets();

  // Reads tickets and key updates until the stream is starved: Status::pending, unless one is bad.
  Status receive_messages();

  void request_key_update() { update_due_ = Update::requesting; }
  bool is_key_update_due() const;
  // Sends the KeyUpdate that is due, if any. Status::pending while there is no room for it.
  Status send_key_update();

  const Route route;
  Role role = Role::client;
  Agreed agreed;

 private:
  enum class Update : std::uint8_t { none, plain, requesting };

  Status receive_key_update();
  Status skip_ticket();

  Channel& channel_;
  ScheduleSecret read_secret_, write_secret_;
  std::size_t ticket_bytes_to_skip_ = 0;
  std::uint8_t ticket_field_ = 0;
  Update update_due_ = Update::none;
};

}  // namespace ferrule::tls::detail
