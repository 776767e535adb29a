#include "tls/dtls/datagram_channel.hpp"

#include <algorithm>

#include "base/constant_time.hpp"

namespace ferrule::tls::detail {

void DatagramChannel::Address::set(Bytes address) {
  size = static_cast<std::uint8_t>(address.size() <= storage.size() ? address.size() : 0);
  copy_bytes(address.first(size), storage);
}

void DatagramChannel::start(const DatagramBuffers& buffers, const DatagramSettings& own_settings) {
  ids = &connection_ids_;
  settings = &own_settings;
  mtu_ = own_settings.mtu;
  reassembly.start(buffers.reordering);
  retransmitter.start(buffers.flight, *this);
  reader.start(buffers.receive, *this);
  writer.start(buffers.send, *this);
}

Status DatagramChannel::prepare_for_budget() {
  const Result<MutableBytes> workspace =
      retransmitter.flight.lend_end(opening_workspace_size, findings);
  cipher_.use_workspace(workspace.value());
  return workspace.status();
}

// RFC 6347, 4.2.1: the listener kept no numbers, so the server takes up the client's.
void DatagramChannel::follow_hello(std::uint16_t message_number, std::uint64_t sequence,
                                   Bytes address) {
  reassembly.start_numbers_at(static_cast<std::uint16_t>(message_number + 1));
  retransmitter.flight.start_numbers_at(message_number);
  writer.start_clear_records_at(sequence);
  peer_.set(address);
}

void DatagramChannel::follow_peer() {
  if (reader.record.number <= newest_) return;
  newest_ = reader.record.number;
  if (source_.size != 0) peer_ = source_;
}

void DatagramChannel::set_mtu(std::size_t mtu) {
  mtu_ = static_cast<std::uint16_t>(
      std::clamp<std::size_t>(mtu, DatagramSettings::min_mtu, UINT16_MAX));
}

void DatagramChannel::sent(std::size_t count) {
  if (count != 0) writer.clear();
}

MutableBytes DatagramChannel::incoming() const {
  return fragments_.empty() && !is_working() && !reader.has_more() ? reader.buffer()
                                                                   : MutableBytes{};
}

void DatagramChannel::received(std::size_t count) {
  if (may_use(feature::connection_id)) source_.size = 0;
  reader.received(count);
}

void DatagramChannel::received(std::size_t count, Bytes from) {
  source_.set(from);
  reader.received(count);
}

Status DatagramChannel::load(const RecordKeys& keys) {
  if (loaded_ == &keys) return Status::ok;
  loaded_ = nullptr;
  FERRULE_TRY(cipher_.set(keys, route));
  loaded_ = &keys;
  return Status::ok;
}

Status DatagramChannel::read_with(const TrafficKeys& keys) {
  loaded_ = nullptr;
  // A key update changes nothing about the messages before it.
  if (may_use(feature::reordering) && !is_established()) reassembly.drop_early_fragments();
  if (v13() != nullptr) return v13()->read_with(keys);
  reader.use(keys);
  return Status::ok;
}

Status DatagramChannel::write_with(const TrafficKeys& keys) {
  loaded_ = nullptr;
  if (v13() != nullptr) return v13()->write_with(keys);
  writer.use(keys);
  return Status::ok;
}

Status DatagramChannel::append_handshake(Bytes& bytes, Lasting lasting) {
  if (!retransmitter.is_building()) {
    first_unanswered_ = reassembly.next_number();
    if (v13() != nullptr) v13()->on_new_flight();
    retransmitter.begin_flight();
  }
  FERRULE_TRY(retransmitter.flight.append(bytes, lasting, writer.present.number, findings));
  bytes = {};
  return Status::ok;
}

// A flight is whole when the handshake waits for the peer, or is over.
void DatagramChannel::settle_flight() {
  const bool has_just_ended = is_established() && !has_seen_end_;
  has_seen_end_ = is_established();
  if (has_just_ended && v13() != nullptr) v13()->on_handshake_end();
  if (!retransmitter.is_building()) {
    if (has_just_ended) retransmitter.stop();
  } else if (is_established() || messages.is_starved()) {
    retransmitter.end_flight(!is_established() || v13() != nullptr);
  }
}

Status DatagramChannel::receive_record() {
  settle_flight();
  if (reassembly.feed(messages)) return Status::ok;
  if (!fragments_.empty()) return on_fragment();
  // An ACK that must go first may itself wait for the transport, and then polling would not help.
  const bool owes_ack = v13() != nullptr && v13()->is_ack_full();
  const Status status = owes_ack ? Status::pending : reader.next();
  set_working(status == Status::pending && reader.has_more() &&
              (!owes_ack || writer.outgoing().empty()));
  FERRULE_TRY(status);
  return on_record(reader.record);
}

// Anyone can make a record in the clear, so none but a handshake's first messages can do harm.
Status DatagramChannel::on_record(const DatagramRecord& record) {
  if (record.was_protected) {
    has_authentic_record_ = true;
    timeouts_to_believe_ = 0;
    FERRULE_TRY(check_size(record));
    FERRULE_TRY(flood.count_fragment());
    if (v13() != nullptr) {
      FERRULE_TRY(v13()->on_record(record));
      if (record.type == ContentType::ack) return Status::ok;
    }
  } else if (is_established()) {
    return Status::ok;
  }

  if (record.type == ContentType::handshake) {
    const Bytes fragments = record.fragment;
    ct::declassify(fragments);  // Messages are parsed in the open. None holds a key.
    fragments_ = Reader{fragments};
  } else if (!record.was_protected) {
    if (record.type == ContentType::alert) doubt(record.fragment);
  } else if (record.type == ContentType::alert) {
    return on_alert(record.fragment);
  } else if (record.type != ContentType::application_data) {
    return unexpected(record.type);
  } else if (is_established()) {  // Otherwise it overtook the Finished.
    if (v13() == nullptr) retransmitter.stop();
    data = record.fragment;
    // An empty record is not idle here: it is how some peers keep a NAT's binding alive.
    if (!data.empty()) flood.on_use();
  }
  return Status::ok;
}

// An alert in the clear is believed only if the peer then stays silent through two waits.
void DatagramChannel::doubt(const Bytes& alert) {
  const bool is_credible = alert.size() == doubted_alert_.size() && !has_authentic_record_;
  if (!is_credible || timeouts_to_believe_ != 0 || !ends_connection(alert)) return;
  doubted_alert_ = {alert[0], alert[1]};
  timeouts_to_believe_ = static_cast<std::uint16_t>(retransmitter.timeouts() + 2);
}

Status DatagramChannel::on_fragment() {
  Fragment fragment;
  if (!fragment.read(fragments_)) return Status::ok;
  const bool starts_again =
      fragment.type == MessageType::hello_request || fragment.type == MessageType::client_hello;
  if (is_established() && v13() == nullptr && starts_again) return refuse_renegotiation();

  // After the handshake, messages may cross a key update.
  const std::uint16_t epoch = epoch_of(reader.record.number);
  const bool is_present = epoch == reader.present.number ||
                          (v13() != nullptr && is_established() && epoch >= first_data_epoch_13);
  const Reassembly::Fate fate = reassembly.add(fragment, is_present);
  if (fragment.message_number < first_unanswered_) retransmitter.on_repeat();
  if (fate == Reassembly::Fate::taken && !is_established()) {
    retransmitter.on_progress();
    timeouts_to_believe_ = 0;
  }
  if (v13() != nullptr) v13()->on_fragment(fate, fragments_.empty());
  return flood.count_fragment();
}

// While the handshake works on what has arrived, it is not the peer that is late.
bool DatagramChannel::is_timer_running() const {
  return is_established() || (messages.is_starved() && !is_working());
}

const Milliseconds* DatagramChannel::deadline() const {
  const Milliseconds* const resend = is_timer_running() ? retransmitter.deadline() : nullptr;
  return v13() != nullptr ? v13()->sooner(resend) : resend;
}

Status DatagramChannel::check_timer() {
  const bool is_silent = is_timer_running() && !retransmitter.check_timer();
  if (timeouts_to_believe_ != 0 &&
      (is_silent || retransmitter.timeouts() >= timeouts_to_believe_)) {
    return on_alert(doubted_alert_);
  }
  // A client that sleeps through its ticket is still connected.
  const bool is_excused = v13() != nullptr && is_established() && has_data_keys_proven;
  return is_silent && !is_excused ? Status::peer_silent : Status::ok;
}

Status DatagramChannel::flush() {
  settle_flight();
  FERRULE_TRY(check_timer());
  if (!writer.outgoing().empty() || is_spent()) return Status::ok;
  if (v13() != nullptr) FERRULE_TRY(v13()->send_ack());
  return retransmitter.transmit(mtu_);
}

// Data waits behind the handshake, since the peer could not read it yet.
std::size_t DatagramChannel::room() const {
  if (!writer.outgoing().empty() || retransmitter.is_transmitting()) return 0;
  return place_for_record().size();
}

Status DatagramChannel::send_record(ContentType type, const Bytes& content) {
  const MutableBytes place = place_for_record();
  copy_bytes(content, place);
  const Status status = writer.seal(writer.present.number, type, content.size());
  if (status != Status::ok) wipe(place);
  return status;
}

void DatagramChannel::abandon_output() {
  retransmitter.stop();
  fragments_ = {};
  if (v13() != nullptr) v13()->abandon_ack();
}

void DatagramChannel::forget(RecordKeys& keys) {
  loaded_ = nullptr;
  cipher_.clear();
  wipe(&keys, sizeof keys);
}

void DatagramChannel::forget_read_keys() {
  reader.received(0);
  forget(reader.present.keys);
  if (v13() != nullptr) v13()->forget_read_keys();
}

void DatagramChannel::forget_write_keys() {
  abandon_output();
  forget(writer.present.keys);
  if (v13() != nullptr) v13()->forget_write_keys();
}

}  // namespace ferrule::tls::detail
