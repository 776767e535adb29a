#include "tls/v13/traffic.hpp"

#include "tls/v13/ticket_reader.hpp"

namespace ferrule::tls::detail::v13 {
namespace {

using Update = Traffic::Update;

// 4.6.3. Any number of requests get one answer.
Status receive_key_update(Traffic& traffic) {
  Channel& channel = traffic.channel;
  const Result<Bytes> body = channel.messages.take_small(1);
  FERRULE_TRY(body.status());
  FERRULE_TRY(channel.messages.end_with_record());
  const std::uint8_t requested = body->front();
  if (requested > 1) return channel.findings.met(Status::field_invalid, requested);
  if (requested == 1) traffic.update_due = Update::plain;
  channel.budget.spend(WorkBudget::step_cycles);
  FERRULE_TRY(schedule_of(traffic).update(traffic.read_secret));
  return install_read_keys(traffic);
}

Status receive_later_message(Traffic& traffic, MessageType type) {
  Channel& channel = traffic.channel;
  if (type == MessageType::key_update) return receive_key_update(traffic);
  if (type == MessageType::new_session_ticket && traffic.is_client()) return read_ticket(traffic);
  if (type == MessageType::new_connection_id || type == MessageType::request_connection_id) {
    return channel.receive_id_update(type);
  }
  return channel.findings.met(Status::unexpected_message, code_of(type));
}

Status receive_later_messages(Traffic& traffic) {
  for (;;) {
    const Result<MessageType> type = traffic.channel.messages.begin();
    FERRULE_TRY(type.status());
    FERRULE_TRY(traffic.channel.check_budget());
    FERRULE_TRY(receive_later_message(traffic, type.value()));
  }
}

Status announce_update(Traffic& traffic) {
  const std::array<std::uint8_t, message_header_size + 1> message{
      code_of(MessageType::key_update), 0, 0, 1,
      static_cast<std::uint8_t>(traffic.update_due == Update::requesting)};
  if (traffic.channel.room() < message.size()) return Status::pending;
  traffic.update_due = Update::none;
  traffic.has_announced_update = true;
  return traffic.channel.append_handshake(message, Lasting::no).status();
}

// Over datagrams the key changes only when the KeyUpdate has been acknowledged, and so does all
// that was sent before it (RFC 9147, section 8).
Status update_write_key(Traffic& traffic) {
  Channel& channel = traffic.channel;
  if (channel.is_write_key_worn() && !traffic.has_announced_update &&
      traffic.update_due == Update::none) {
    traffic.update_due = Update::plain;
  }
  if (!channel.budget.is_spent() && !channel.awaits_acknowledgement()) {
    if (!traffic.has_announced_update && traffic.update_due != Update::none) {
      if (const Status status = announce_update(traffic); status != Status::pending) {
        FERRULE_TRY(status);
      }
      if (channel.is_datagram()) return channel.flush();
    }
    if (traffic.has_announced_update) {
      traffic.has_announced_update = false;
      channel.budget.spend(WorkBudget::step_cycles);
      FERRULE_TRY(schedule_of(traffic).update(traffic.write_secret));
      FERRULE_TRY(install_write_keys(traffic));
    }
  }
  return traffic.holds_back_data() ? Status::pending : Status::ok;
}

}  // namespace

constinit const TrafficCode traffic_code{&receive_later_messages, &update_write_key};

KeySchedule schedule_of(const Traffic& traffic) {
  return {*traffic.suite->hash, traffic.channel.route, traffic.channel.is_datagram()};
}

Status install_read_keys(Traffic& traffic) {
  TrafficKeys keys;
  FERRULE_TRY(schedule_of(traffic).traffic_keys(traffic.read_secret, *traffic.suite->aead, keys));
  return traffic.channel.read_with(keys);
}

Status install_write_keys(Traffic& traffic) {
  TrafficKeys keys;
  FERRULE_TRY(schedule_of(traffic).traffic_keys(traffic.write_secret, *traffic.suite->aead, keys));
  return traffic.channel.write_with(keys);
}

}  // namespace ferrule::tls::detail::v13
