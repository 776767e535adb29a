#include "tls/dtls/datagram_channel.hpp"

#include <algorithm>

#include "base/memory.hpp"
#include "tls/dtls/datagram_code.hpp"

namespace ferrule::tls::detail {
namespace {

constexpr unsigned timeouts_to_believe = 2;

}  // namespace

void DatagramChannel::Address::set(Bytes address) {
  size = static_cast<std::uint8_t>(address.size() <= storage.size() ? address.size() : 0);
  copy_bytes(address.first(size), storage);
}

DatagramChannel::DatagramChannel(const DatagramBuffers& buffers, const DatagramSettings& settings,
                                 Route chosen_route)
    : Channel{chosen_route, &connection_ids_},
      settings_{settings},
      reassembly_{buffers.reordering},
      retransmitter_{buffers.flight, *this, settings},
      reader_{buffers.receive, *this},
      writer_{buffers.send, *this} {
  set_mtu(settings.mtu);
}

// RFC 6347, 4.2.1: the listener kept no numbers, so the server takes up the client's.
void DatagramChannel::follow_hello(std::uint16_t message_number, std::uint64_t sequence,
                                   Bytes address) {
  reassembly_.start_numbers_at(static_cast<std::uint16_t>(message_number + 1));
  retransmitter_.start_numbers_at(message_number);
  writer_.start_clear_records_at(sequence);
  peer_.set(address);
}

void DatagramChannel::set_mtu(std::size_t mtu) {
  mtu_ = static_cast<std::uint16_t>(
      std::clamp<std::size_t>(mtu, DatagramSettings::min_mtu, UINT16_MAX));
}

void DatagramChannel::sent(std::size_t count) {
  if (count != 0) writer_.clear();
}

MutableBytes DatagramChannel::incoming() const {
  return fragments_.empty() && !is_working ? reader_.incoming() : MutableBytes{};
}

void DatagramChannel::received(std::size_t count, Bytes from) {
  if (incoming().empty()) return;
  source_.set(from);
  reader_.received(count);
}

Status DatagramChannel::read_with(const TrafficKeys& keys) {
  // A key update changes nothing about the messages before it.
  if (!is_established()) reassembly_.drop_early_fragments();
  const bool is_set_by_user = is_13(version) && keys.aead->has_short_tag();
  return reader_.use(keys,
                     is_set_by_user ? settings_.ccm8_forgery_limit : keys.aead->forgeries_per_key);
}

Result<std::size_t> DatagramChannel::append_handshake(Bytes bytes, Lasting lasting) {
  if (!retransmitter_.is_building()) {
    first_unanswered_ = reassembly_.next_number();
    // Within the handshake, an answer does the work of an ACK.
    if (writer_.epoch() < first_data_epoch_13) {
      unacknowledged_.clear();
      ack_deadline_.reset();
    }
  }
  FERRULE_TRY(retransmitter_.append(bytes, lasting, writer_.epoch()));
  return bytes.size();
}

// A flight is whole when the handshake waits for the peer, or is over.
void DatagramChannel::settle_flight() {
  const bool has_just_ended = is_established() && !has_seen_end_;
  has_seen_end_ = is_established();
  if (has_just_ended && !unacknowledged_.empty()) ack_deadline_ = now;
  if (!retransmitter_.is_building()) {
    if (has_just_ended) retransmitter_.stop();
  } else if (is_established() || messages.is_starved()) {
    retransmitter_.end_flight(!is_established() || is_13(version));
  }
}

Status DatagramChannel::receive_record() {
  settle_flight();
  if (const Bytes next = reassembly_.next(); !next.empty()) {
    messages.feed(next);
  } else if (!fragments_.empty()) {
    on_fragment();
  } else {
    // The ACK must go before more records can be listed.
    if (unacknowledged_.is_full() && reader_.has_more()) return from_task(Status::pending);
    const Result<DatagramRecord> record = reader_.next();
    is_working = record.status() == Status::pending && reader_.has_more();
    FERRULE_TRY(record.status());
    return on_record(record.value());
  }
  return Status::ok;
}

// Anyone can make a record in the clear, so none but a handshake's first messages can do harm.
Status DatagramChannel::on_record(const DatagramRecord& record) {
  if (record.type == ContentType::handshake) {
    if (!record.was_protected && is_established()) return Status::ok;
    fragments_ = Reader{record.fragment};
    fragments_number_ = record.number;
    has_kept_all_ = true;
  }
  if (!record.was_protected) {
    if (record.type == ContentType::alert) doubt(record.fragment);
    return Status::ok;
  }

  doubted_alert_.reset();
  if (record.may_move_peer && source_.size != 0) peer_ = source_;
  if (epoch_of(record.number) >= first_data_epoch_13) has_data_keys_proven_ = true;
  FERRULE_TRY(check_size(record));
  switch (record.type) {
    case ContentType::handshake: return Status::ok;
    case ContentType::alert: return on_alert(record.fragment);
    case ContentType::application_data: return on_data(record);
    case ContentType::ack:
      if (is_13(version)) return (retransmitter_.*datagram_code->on_ack)(record.fragment);
      [[fallthrough]];
    default: return findings.met(Status::unexpected_record, static_cast<std::uint8_t>(record.type));
  }
}

// An alert in the clear is believed only if the peer then stays silent.
void DatagramChannel::doubt(Bytes alert) {
  const bool is_credible = alert.size() == 2 && reader_.newest() == 0 && !is_established();
  if (!is_credible || doubted_alert_ || !ends_connection(alert)) return;
  doubted_alert_ = {{alert[0], alert[1]}, retransmitter_.timeouts()};
}

Status DatagramChannel::on_data(const DatagramRecord& record) {
  if (is_13(version) && epoch_of(record.number) < first_data_epoch_13) {
    return findings.met(Status::unexpected_record, static_cast<std::uint8_t>(record.type));
  }
  if (!is_established()) return Status::ok;  // It overtook the Finished.
  if (is_12(version)) retransmitter_.stop();
  count_useful_record();
  data = record.fragment;
  return Status::ok;
}

void DatagramChannel::on_fragment() {
  const Result<Fragment> fragment = Fragment::parse(fragments_);
  if (!fragment) return;
  const std::uint16_t epoch = epoch_of(fragments_number_);
  const bool starts_again =
      fragment->type == MessageType::hello_request || fragment->type == MessageType::client_hello;
  if (is_established() && is_12(version) && starts_again) return refuse_renegotiation();

  // After the handshake, messages may cross a key update.
  const bool is_present =
      epoch == reader_.epoch() || (is_established() && epoch >= first_data_epoch_13);
  const Reassembly::Fate fate = reassembly_.add(fragment.value(), is_present);
  if (fate == Reassembly::Fate::dropped) has_kept_all_ = false;
  if (fragment->message_number < first_unanswered_) retransmitter_.on_repeat();
  if (fate == Reassembly::Fate::taken && !is_established()) {
    retransmitter_.on_progress();
    doubted_alert_.reset();
    // RFC 9147, 7.2: an answer shows that the whole flight arrived.
    if (is_13(version) && epoch != 0) retransmitter_.drop_flight();
  }
  if (fragments_.empty() && has_kept_all_ && is_13(version) && epoch != 0) {
    note_for_ack(fragments_number_);
  }
}

// 7.1: within the handshake, the rest of the flight gets a moment to arrive.
void DatagramChannel::note_for_ack(RecordNumber number) {
  unacknowledged_.add(number);
  if (is_established() || unacknowledged_.is_full()) {
    ack_deadline_ = now;
  } else if (!ack_deadline_) {
    ack_deadline_ = now + settings_.first_timeout / 4;
  }
}

// While the handshake works on what has arrived, it is not the peer that is late.
bool DatagramChannel::is_timer_running() const {
  return is_established() || (messages.is_starved() && !is_working);
}

std::optional<Milliseconds> DatagramChannel::deadline() const {
  const std::optional<Milliseconds> resend =
      is_timer_running() ? retransmitter_.deadline() : std::nullopt;
  if (!resend || !ack_deadline_) return resend ? resend : ack_deadline_;
  return has_come(*resend, *ack_deadline_) ? resend : ack_deadline_;
}

Status DatagramChannel::check_timer() {
  const Status status = is_timer_running() ? retransmitter_.check_timer() : Status::ok;
  if (doubted_alert_ &&
      (status == Status::peer_silent ||
       retransmitter_.timeouts() >= doubted_alert_->timeouts + timeouts_to_believe)) {
    return on_alert(doubted_alert_->body);
  }
  // A client that sleeps through its ticket is still connected.
  return status == Status::peer_silent && is_established() && has_data_keys_proven_ ? Status::ok
                                                                                    : status;
}

Status DatagramChannel::send_ack() {
  if (!ack_deadline_ || !has_come(*ack_deadline_, now)) return Status::ok;
  const std::size_t size = unacknowledged_.write_ack(writer_.room(writer_.epoch(), mtu_));
  if (unacknowledged_.empty()) ack_deadline_.reset();
  return writer_.seal(writer_.epoch(), ContentType::ack, size).status();
}

Status DatagramChannel::flush() {
  settle_flight();
  FERRULE_TRY(check_timer());
  if (!outgoing().empty() || budget.is_spent()) return Status::ok;
  if (is_13(version)) FERRULE_TRY((this->*datagram_code->send_ack)());
  return retransmitter_.transmit(writer_, mtu_);
}

// Data waits behind the handshake, since the peer could not read it yet.
std::size_t DatagramChannel::room() const {
  if (!outgoing().empty() || retransmitter_.is_transmitting()) return 0;
  return writer_.room(writer_.epoch(), mtu_).size();
}

Status DatagramChannel::send_record(ContentType type, Bytes content) {
  const MutableBytes place = writer_.room(writer_.epoch(), mtu_).first(content.size());
  copy_bytes(content, place);
  const Status status = writer_.seal(writer_.epoch(), type, content.size()).status();
  if (status != Status::ok) wipe(place);
  return status;
}

void DatagramChannel::abandon_output() {
  retransmitter_.stop();
  ack_deadline_.reset();
  fragments_ = {};
}

void DatagramChannel::forget_write_keys() {
  abandon_output();
  writer_.forget_keys();
}

}  // namespace ferrule::tls::detail
