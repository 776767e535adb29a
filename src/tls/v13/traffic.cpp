#include "tls/v13/traffic.hpp"

namespace ferrule::tls::detail::v13 {
namespace {

using Update = Traffic::Update;

enum class Direction : bool { read, write };

SecretBytes& secret_for(Traffic& traffic, Direction direction) {
  return direction == Direction::read ? traffic.read_secret() : traffic.write_secret();
}

Status install_keys(Traffic& traffic, Direction direction) {
  TrafficKeys keys;
  FERRULE_TRY(schedule_of(traffic).traffic_keys(secret_for(traffic, direction),
                                                *traffic.suite->aead, keys));
  Channel& channel = *traffic.channel;
  return direction == Direction::read ? channel.read_with(keys) : channel.write_with(keys);
}

Status update_keys(Traffic& traffic, Direction direction) {
  traffic.channel->spend(WorkBudget::step_cycles);
  FERRULE_TRY(schedule_of(traffic).update(secret_for(traffic, direction)));
  return install_keys(traffic, direction);
}

// 4.6.3. Any number of requests get one answer.
Status receive_key_update(Traffic& traffic) {
  Channel& channel = *traffic.channel;
  FERRULE_TRY(channel.messages.take_small(1));
  FERRULE_TRY(channel.messages.end_with_record());
  const std::uint8_t requested = channel.messages.piece().front();
  if (requested > 1) return channel.findings.met(Status::field_invalid, requested);
  if (requested == 1) traffic.update_due = Update::plain;
  return update_keys(traffic, Direction::read);
}

// 4.6.1: a client that cannot resume ignores tickets.
Status receive_later_message(Traffic& traffic) {
  Channel& channel = *traffic.channel;
  const MessageType type = channel.messages.type();
  if (type == MessageType::key_update) return receive_key_update(traffic);
  if (type == MessageType::new_session_ticket && traffic.is_client()) {
    return may_use(feature::resumption) && traffic.read_ticket != nullptr
               ? traffic.read_ticket(traffic)
               : channel.messages.skip();
  }
  return channel.receive_other_message();
}

Status receive_later_messages(Traffic& traffic) {
  for (;;) {
    FERRULE_TRY(traffic.channel->messages.begin());
    FERRULE_TRY(traffic.channel->check_budget());
    FERRULE_TRY(receive_later_message(traffic));
    FERRULE_TRY(traffic.channel->flood.count_idle_message());
  }
}

// It does nothing while there is no room.
Status announce_update(Traffic& traffic) {
  const std::array<std::uint8_t, message_header_size + 1> storage{
      code_of(MessageType::key_update), 0, 0, 1,
      static_cast<std::uint8_t>(traffic.update_due == Update::requesting)};
  Bytes message = storage;
  if (traffic.channel->room() < message.size()) return Status::ok;
  traffic.update_due = Update::none;
  traffic.has_announced_update = true;
  return traffic.channel->append_handshake(message, Lasting::no);
}

// Over datagrams the key changes only when the KeyUpdate has been acknowledged, and so does all
// that was sent before it (RFC 9147, section 8).
Status update_write_key(Traffic& traffic) {
  Channel& channel = *traffic.channel;
  const bool is_worn = channel.records_sealed() >= traffic.suite->aead->records_per_key;
  if (is_worn && !traffic.has_announced_update && traffic.update_due == Update::none) {
    traffic.update_due = Update::plain;
  }
  if (!channel.is_spent() && !(channel.is_datagram() && channel.awaits_acknowledgement())) {
    if (!traffic.has_announced_update && traffic.update_due != Update::none) {
      FERRULE_TRY(announce_update(traffic));
      if (channel.is_datagram()) return channel.flush();
    }
    if (std::exchange(traffic.has_announced_update, false)) {
      FERRULE_TRY(update_keys(traffic, Direction::write));
    }
  }
  return traffic.holds_back_data() ? Status::pending : Status::ok;
}

}  // namespace

constinit const TrafficCode traffic_code{&receive_later_messages, &update_write_key};

KeySchedule schedule_of(const Traffic& traffic) {
  return {*traffic.suite->hash, traffic.channel->route, traffic.channel->is_datagram()};
}

Status install_read_keys(Traffic& traffic) { return install_keys(traffic, Direction::read); }

Status install_write_keys(Traffic& traffic) { return install_keys(traffic, Direction::write); }

}  // namespace ferrule::tls::detail::v13
