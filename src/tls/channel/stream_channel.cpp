#include "tls/channel/stream_channel.hpp"

#include <algorithm>

#include "base/constant_time.hpp"
#include "ferrule/tls/client_code.hpp"

namespace ferrule::tls::detail {
namespace {

constexpr StreamCode stream_code_12{{nullptr, &StreamChannel::receive_change_cipher_spec},
                                    &RecordReader::format_12,
                                    &RecordWriter::format_12};
constexpr StreamCode stream_code_13{{}, &RecordReader::format_13, &RecordWriter::format_13};

}  // namespace

const RecordCode& tls12_records() { return stream_code_12; }
const RecordCode& tls13_records() { return stream_code_13; }

Status StreamChannel::receive_record() {
  // It came before the ServerHello, when the version could still have been 1.3.
  if (is_12(version) && change_ == Change::dropped) {
    return unexpected(ContentType::change_cipher_spec);
  }
  const Status next = reader_.next(findings, budget);
  set_working(opener().is_opening());
  FERRULE_TRY(next);
  const Record& record = reader_.record();
  FERRULE_TRY(check_size(record));
  FERRULE_TRY(flood.count_fragment());

  if (record.type == ContentType::change_cipher_spec) return on_change_cipher_spec(record);
  if (!record.was_protected && opener().is_set()) {
    // A peer that rejects our hello may not have made its keys. Its alert can only end a handshake.
    if (record.type != ContentType::alert || reader_.peer_has_keys()) {
      return unexpected(record.type);
    }
  }

  if (record.type == ContentType::alert) return on_alert(record.fragment);
  if (record.type == ContentType::handshake && !record.fragment.empty()) {
    ct::declassify(record.fragment);  // Messages are parsed in the open. None holds a key.
    messages.feed(record.fragment);
    flood.on_handshake_bytes();
  } else if (record.type == ContentType::application_data && is_established() &&
             messages.is_between_messages()) {
    if (record.fragment.empty()) return flood.count_idle_record();
    data = record.fragment;
    flood.on_use();
  } else {
    return unexpected(record.type);
  }
  return Status::ok;
}

// TLS 1.2 takes it at one point only. TLS 1.3 drops it, from the first ClientHello to the peer's
// Finished (RFC 8446, section 5).
Status StreamChannel::on_change_cipher_spec(const Record& record) {
  const bool is_sound = !record.was_protected && record.fragment.size() == 1 &&
                        record.fragment[0] == 1 && messages.is_between_messages();
  if (is_sound && is_12(version) && change_ == Change::awaited) {
    change_ = Change::received;
    messages.feed({});  // No more records until the keys have changed.
    return Status::ok;
  }
  const bool is_dummy = is_sound && !is_12(version) && has_hello && !is_established();
  if (!is_dummy) return unexpected(record.type);
  if (may_use(feature::v12)) change_ = Change::dropped;
  return flood.count_idle_record();
}

Status StreamChannel::receive_change_cipher_spec(Channel& channel) {
  Change& change = static_cast<StreamChannel&>(channel).change_;
  if (change == Change::received) {
    change = Change::unwanted;
    return Status::ok;
  }
  if (change == Change::unwanted) change = Change::awaited;
  FERRULE_TRY(channel.messages.begin());
  return channel.unexpected_message();
}

Status StreamChannel::send_change_cipher_spec() {
  FERRULE_TRY(seal());
  writer_.queue_change_cipher_spec();
  return Status::ok;
}

std::size_t StreamChannel::room() const {
  const std::size_t capacity = std::min<std::size_t>(writer_.capacity(budget), send_limit);
  return capacity - std::min(capacity, writer_.open_size());
}

Status StreamChannel::append_handshake(Bytes& bytes, Lasting /*lasting*/) {
  if (room() == 0) FERRULE_TRY(seal());
  const std::size_t count = std::min(bytes.size(), room());
  if (count != 0) writer_.append(ContentType::handshake, bytes.first(count));
  bytes = bytes.subspan(count);
  return Status::ok;
}

Status StreamChannel::send_record(ContentType type, const Bytes& content) {
  writer_.append(type, content);
  return seal();
}

Status StreamChannel::read_with(const TrafficKeys& keys) {
  return reader_.use(keys, version, stream_code().open, route);
}

Status StreamChannel::write_with(const TrafficKeys& keys) {
  FERRULE_TRY(seal());
  return writer_.use(keys, version, stream_code().seal, route);
}

}  // namespace ferrule::tls::detail
