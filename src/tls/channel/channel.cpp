#include "tls/channel/channel.hpp"

#include "tls/channel/alert_for.hpp"

namespace ferrule::tls::detail {

bool Channel::wants_record() const {
  return messages.is_starved() && data.empty() && !peer_closed_ && !has_failed();
}

Status Channel::receive_record() {
  const Result<Record> next = reader.next(findings);
  FERRULE_TRY(next.status());
  const Record& record = next.value();
  const auto unexpected = [&] {
    return findings.met(Status::unexpected_record, static_cast<std::uint8_t>(record.type));
  };

  if (record.type == ContentType::change_cipher_spec) {
    // RFC 8446, section 5: dropped from the first ClientHello to the peer's Finished.
    const bool is_dummy =
        !record.was_protected && record.fragment.size() == 1 && record.fragment[0] == 1;
    const bool in_time = has_hello && !is_established() && messages.is_between_messages();
    return is_dummy && in_time ? count_idle_record() : unexpected();
  }
  if (!record.was_protected && reader.cipher().is_set()) {
    // A peer that rejects our hello may not have made its keys. Its alert can only end a handshake.
    if (record.type != ContentType::alert || reader.peer_has_keys()) return unexpected();
  }

  switch (record.type) {
    case ContentType::alert: return on_alert(record.fragment);
    case ContentType::handshake:
      if (record.fragment.empty()) return unexpected();
      messages.feed(record.fragment);
      break;
    case ContentType::application_data:
      if (!is_established() || !messages.is_between_messages()) return unexpected();
      if (record.fragment.empty()) return count_idle_record();
      data = record.fragment;
      break;
    default: return unexpected();
  }
  idle_records_ = 0;
  return Status::ok;
}

Status Channel::count_idle_record() {
  return ++idle_records_ > max_idle_records ? Status::too_many_idle_records : Status::ok;
}

// Section 6: the level means nothing, and all but two alerts are errors.
Status Channel::on_alert(Bytes fragment) {
  Reader body{fragment};
  body.u8();
  const auto alert = Alert{body.u8()};
  FERRULE_TRY(body.finish());

  if (alert == Alert::user_canceled) return count_idle_record();
  if (alert != Alert::close_notify) {
    failure.alert = alert;
    return Status::alert_received;
  }
  if (!is_established()) return Status::handshake_abandoned;
  if (!messages.is_between_messages()) {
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
  const bool from_reader = status == Status::input_truncated || status == Status::trailing_bytes;
  failure.status = from_reader ? Status::message_malformed : status;
  failure.expected = findings.expected;
  failure.found = findings.found;

  // Nothing may follow a close_notify that has gone out.
  const bool can_send = !closing_ || alert_due_;
  const std::optional<Alert> alert = can_send ? alert_for(failure) : std::nullopt;
  if (alert) failure.alert = alert;
  alert_due_ = alert.has_value();
  closing_ = true;

  data = {};
  reader.cipher().clear();
  writer.abandon();
}

void Channel::flush_alert() {
  constexpr std::uint8_t warning = 1, fatal = 2;
  const Alert alert = failure.alert.value_or(Alert::close_notify);
  const std::array<std::uint8_t, 2> body{alert == Alert::close_notify ? warning : fatal,
                                         static_cast<std::uint8_t>(alert)};
  if (alert_due_ && writer.room() >= body.size()) {
    writer.append(ContentType::alert, body);
    const Status status = writer.flush();
    alert_due_ = false;
    if (status != Status::ok) {
      fail(status);
      writer.abandon();
    }
  }
  if (closing_ && !alert_due_) writer.cipher().clear();
}

}  // namespace ferrule::tls::detail
