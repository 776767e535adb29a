#include "tls/channel/stream_channel.hpp"

#include <algorithm>

namespace ferrule::tls::detail {

Status StreamChannel::unexpected(const Record& record) {
  return findings.met(Status::unexpected_record, static_cast<std::uint8_t>(record.type));
}

Status StreamChannel::receive_record() {
  // It came before the ServerHello, when the version could still have been 1.3.
  if (change_ == Change::dropped && is_12(version)) {
    return unexpected({ContentType::change_cipher_spec});
  }
  const Result<Record> next = reader_.next(findings, budget);
  is_working = reader_.is_opening();
  FERRULE_TRY(next.status());
  const Record& record = next.value();
  FERRULE_TRY(check_size(record));

  if (record.type == ContentType::change_cipher_spec) return on_change_cipher_spec(record);
  if (!record.was_protected && reader_.has_key()) {
    // A peer that rejects our hello may not have made its keys. Its alert can only end a handshake.
    if (record.type != ContentType::alert || reader_.peer_has_keys()) return unexpected(record);
  }

  switch (record.type) {
    case ContentType::alert: return on_alert(record.fragment);
    case ContentType::handshake:
      if (record.fragment.empty()) return unexpected(record);
      messages.feed(record.fragment);
      break;
    case ContentType::application_data:
      if (!is_established() || !messages.is_between_messages()) return unexpected(record);
      if (record.fragment.empty()) return count_idle_record();
      data = record.fragment;
      break;
    default: return unexpected(record);
  }
  count_useful_record();
  return Status::ok;
}

// TLS 1.2 takes it at one point only. TLS 1.3 drops it, from the first ClientHello to the peer's
// Finished (RFC 8446, section 5).
Status StreamChannel::on_change_cipher_spec(const Record& record) {
  const bool is_sound = !record.was_protected && record.fragment.size() == 1 &&
                        record.fragment[0] == 1 && messages.is_between_messages();
  if (is_sound && change_ == Change::awaited) {
    change_ = Change::received;
    messages.feed({});  // No more records until the keys have changed.
    return Status::ok;
  }
  const bool is_dummy = is_sound && !is_12(version) && has_hello && !is_established();
  if (!is_dummy) return unexpected(record);
  change_ = Change::dropped;
  return count_idle_record();
}

Status StreamChannel::receive_change_cipher_spec() {
  if (change_ == Change::received) {
    change_ = Change::unwanted;
    return Status::ok;
  }
  if (change_ == Change::unwanted) change_ = Change::awaited;
  const Result<MessageType> next = messages.begin();
  if (!next) return next.status();
  return findings.met(Status::unexpected_message, code_of(next.value()));
}

Status StreamChannel::send_change_cipher_spec() {
  FERRULE_TRY(writer_.flush(budget));
  writer_.queue_change_cipher_spec();
  return Status::ok;
}

// From a client that resumes another server's session: the usual limit of 16 KiB, and its tags.
void StreamChannel::skip_early_data(bool is_coming) {
  reader_.skip_early_data(is_coming ? 20 * 1024 : 0);
}

std::size_t StreamChannel::room() const {
  const std::size_t capacity = std::min<std::size_t>(writer_.capacity(budget), send_limit);
  return capacity - std::min(capacity, writer_.open_size());
}

Result<std::size_t> StreamChannel::append_handshake(Bytes bytes, Lasting /*lasting*/) {
  if (room() == 0) FERRULE_TRY(writer_.flush(budget));
  const std::size_t count = std::min(bytes.size(), room());
  if (count != 0) writer_.append(ContentType::handshake, bytes.first(count));
  return count;
}

Status StreamChannel::send_record(ContentType type, Bytes content) {
  writer_.append(type, content);
  return writer_.flush(budget);
}

Status StreamChannel::write_with(const TrafficKeys& keys) {
  FERRULE_TRY(writer_.flush(budget));
  return writer_.use(keys, version, route);
}

}  // namespace ferrule::tls::detail
