#include "tls/channel/channel.hpp"

#include "base/constant_time.hpp"
#include "base/memory.hpp"
#include "tls/channel/alert_for.hpp"

namespace ferrule::tls::detail {

bool ConnectionIds::set_peer(Bytes id) {
  if (id.size() > peer_storage.size()) return false;
  copy_bytes(id, peer_storage);
  peer_size = static_cast<std::uint8_t>(id.size());
  return true;
}

bool Channel::wants_record() const { return messages.is_starved() && data.empty() && !is_over(); }

Status Channel::use_version(Version chosen, const RecordCode& chosen_code) {
  const bool is_new = code == nullptr;
  version = chosen;
  code = &chosen_code;
  return may_use(feature::datagrams) && may_use(feature::v13) && is_new && code->start != nullptr
             ? code->start(*this)
             : Status::ok;
}

Status Channel::unexpected(ContentType type) {
  return findings.met(Status::unexpected_record, static_cast<std::uint8_t>(type));
}

Status Channel::unexpected_message() {
  return findings.met(Status::unexpected_message, code_of(messages.type()));
}

// RFC 8449, section 4: records in the clear are not held to the limit.
Status Channel::check_size(const Record& record) {
  const std::size_t limit = record.was_protected ? receive_limit : max_fragment_size;
  if (record.fragment.size() <= limit) return Status::ok;
  return findings.mismatch(Status::record_too_long, limit, record.fragment.size());
}

// RFC 8446, section 6: the level means nothing, and all but two alerts are errors. Version 1.2 has
// warnings, which may come before its ServerHello.
bool Channel::ends_connection(const Bytes& body) const {
  const auto alert = Alert{body[1]};
  const bool is_warning = AlertLevel{body[0]} == AlertLevel::warning && !is_13(version);
  return alert == Alert::close_notify || (!is_warning && alert != Alert::user_canceled);
}

Status Channel::on_alert(const Bytes& fragment) {
  const Bytes body = fragment;
  ct::declassify(body);  // What follows shows which alert it was.
  if (body.size() != 2) return Status::message_malformed;
  if (!ends_connection(body)) return flood.count_idle_record();
  if (const auto alert = Alert{body[1]}; alert != Alert::close_notify) {
    alert_ = alert;
    return Status::alert_received;
  }
  if (!is_established()) return Status::handshake_abandoned;
  if (!messages.is_between_messages() && !is_datagram()) return unexpected(ContentType::alert);
  peer_closed_ = true;
  return Status::ok;
}

void Channel::close() {
  if (!closing_) alert_due_ = true;
  closing_ = true;
}

void Channel::fail(Status reason) {
  if (has_failed()) return;
  status_ = as_reported(reason);

  // Nothing goes to a peer that has not been spoken to, or after a close_notify that has gone out.
  const Alert alert = alert_for(status_, version);
  alert_due_ = alert != no_alert && step_ != Step::setup && (!closing_ || alert_due_);
  if (alert_due_) alert_ = alert;
  closing_ = true;

  data = {};
  forget_read_keys();
  abandon_output();
}

void Channel::fail_for_chain(Status reason, const pki::Failure& chain) {
  fail(reason);
  if (chain.status == Status::ok) return;
  if (alert_due_) alert_ = alert_for_chain(chain.status);
  has_chain_failure_ = spare().size() >= sizeof chain;
  if (has_chain_failure_) std::memcpy(spare().data(), &chain, sizeof chain);
}

Failure Channel::failure() {
  Failure result{status_, step_, alert_};
  if (!has_failed()) return result;
  result.expected = findings.expected;
  result.found = findings.found;
  if (has_chain_failure_) {
    std::memcpy(&result.chain, spare().data(), sizeof result.chain);
  }
  return result;
}

bool Channel::send_alert(Alert alert) {
  const std::array<std::uint8_t, 2> body{static_cast<std::uint8_t>(level_of(alert)),
                                         static_cast<std::uint8_t>(alert)};
  if (room() < body.size()) return false;
  if (const Status sending = send_record(ContentType::alert, body); sending != Status::ok) {
    alert_due_ = false;
    closing_ = true;
    fail(sending);
    abandon_output();
  }
  return true;
}

void Channel::flush_alert() {
  if (refusal_due_ && (closing_ || send_alert(Alert::no_renegotiation))) refusal_due_ = false;
  if (alert_due_ && send_alert(alert_.value_or(Alert::close_notify))) alert_due_ = false;
  // Over datagrams, the peer may still need the handshake's end again before it can close.
  if (closing_ && !alert_due_ && (!is_datagram() || is_over())) forget_write_keys();
}

}  // namespace ferrule::tls::detail
