#include "tls/channel/channel.hpp"

#include "base/memory.hpp"
#include "tls/channel/alert_for.hpp"

namespace ferrule::tls::detail {

bool ConnectionIds::set_peer(Bytes id) {
  if (id.size() > peer_storage.size()) return false;
  copy_bytes(id, peer_storage);
  peer_size = static_cast<std::uint8_t>(id.size());
  return true;
}

bool Channel::wants_record() const {
  return messages.is_starved() && data.empty() && !peer_closed_ && !has_failed();
}

Status Channel::count_idle_record() {
  return ++idle_records_ > max_idle_records ? Status::too_many_idle_records : Status::ok;
}

// RFC 8449, section 4: records in the clear are not held to the limit.
Status Channel::check_size(const Record& record) {
  const std::size_t limit = record.was_protected ? receive_limit : max_fragment_size;
  if (record.fragment.size() <= limit) return Status::ok;
  return findings.mismatch(Status::record_too_long, limit, record.fragment.size());
}

// RFC 8446, section 6: the level means nothing, and all but two alerts are errors. Version 1.2 has
// warnings, which may come before its ServerHello.
bool Channel::ends_connection(Bytes body) const {
  const auto alert = Alert{body[1]};
  const bool is_warning = AlertLevel{body[0]} == AlertLevel::warning && !is_13(version);
  return alert == Alert::close_notify || (!is_warning && alert != Alert::user_canceled);
}

Status Channel::on_alert(Bytes fragment) {
  if (fragment.size() != 2) return Status::message_malformed;
  if (!ends_connection(fragment)) return count_idle_record();
  if (const auto alert = Alert{fragment[1]}; alert != Alert::close_notify) {
    failure.alert = alert;
    return Status::alert_received;
  }
  if (!is_established()) return Status::handshake_abandoned;
  if (!messages.is_between_messages() && !is_datagram()) {
    return findings.met(Status::unexpected_record, static_cast<std::uint8_t>(ContentType::alert));
  }
  peer_closed_ = true;
  return Status::ok;
}

void Channel::close() {
  if (!closing_) alert_due_ = true;
  closing_ = true;
}

void Channel::fail(Status status) {
  if (has_failed()) return;
  failure.status = as_reported(status);
  failure.expected = findings.expected;
  failure.found = findings.found;

  // Nothing may follow a close_notify that has gone out.
  const bool can_send = !closing_ || alert_due_;
  const std::optional<Alert> alert = can_send ? alert_for(failure, version) : std::nullopt;
  if (alert) failure.alert = alert;
  alert_due_ = alert.has_value();
  closing_ = true;

  data = {};
  forget_read_keys();
  abandon_output();
}

bool Channel::send_alert(Alert alert) {
  const std::array<std::uint8_t, 2> body{static_cast<std::uint8_t>(level_of(alert)),
                                         static_cast<std::uint8_t>(alert)};
  if (room() < body.size()) return false;
  if (const Status status = send_record(ContentType::alert, body); status != Status::ok) {
    alert_due_ = false;
    closing_ = true;
    fail(status);
    abandon_output();
  }
  return true;
}

void Channel::flush_alert() {
  if (refusal_due_ && (closing_ || send_alert(Alert::no_renegotiation))) refusal_due_ = false;
  if (alert_due_ && send_alert(failure.alert.value_or(Alert::close_notify))) alert_due_ = false;
  // Over datagrams, the peer may still need the handshake's end again before it can close.
  const bool has_ended = !is_datagram() || has_failed() || peer_closed_;
  if (closing_ && !alert_due_ && has_ended) forget_write_keys();
}

}  // namespace ferrule::tls::detail
