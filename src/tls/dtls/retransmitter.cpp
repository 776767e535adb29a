#include "tls/dtls/retransmitter.hpp"

#include <algorithm>

namespace ferrule::tls::detail {
namespace {

// RFC 9147, 4.4: repeated loss may mean that the datagrams are too long. The first step is what
// every IPv4 host takes.
constexpr unsigned timeouts_to_shrink = 3;
constexpr std::uint16_t ipv4_datagram_size = 548;

// A fragment is not worth starting in less room.
constexpr std::size_t least_room = fragment_header_size + 24;

}  // namespace

Status Retransmitter::append(Bytes bytes, Lasting lasting, std::uint16_t epoch) {
  if (!is_building_) stop();
  is_building_ = true;
  return flight_.append(bytes, lasting, epoch, channel_.findings);
}

void Retransmitter::end_flight(bool expects_answer) {
  is_building_ = false;
  if (expects_answer) deadline_ = channel_.now;
  on_progress();
  begin_transmission();
}

void Retransmitter::drop_flight() {
  flight_.clear();
  sent_.clear();
  position_ = 0;
  if (channel_.is_established()) deadline_.reset();
}

void Retransmitter::stop() {
  drop_flight();
  is_building_ = false;
  deadline_.reset();
}

void Retransmitter::begin_transmission() {
  position_ = sent_.first_missing(0);
  is_change_due_ = channel_.version == Version::dtls12;
  last_sent_ = channel_.now;
  sent_.begin_transmission();
}

void Retransmitter::on_progress() {
  timeouts_ = 0;
  timeout_ = settings_.first_timeout;
  if (deadline_) deadline_ = channel_.now + timeout_;
}

// The pause keeps one repeated flight, or a flood of copies, from causing many.
void Retransmitter::on_repeat() {
  const bool has_paused = channel_.now - last_sent_ >= settings_.first_timeout / 8;
  if (has_paused && !is_transmitting() && !is_building_) begin_transmission();
}

Status Retransmitter::on_ack(Bytes message) {
  if (is_building_ || !has_flight()) return Status::ok;
  // Whoever can send a protected ACK has had the part in the clear.
  const Result<bool> is_news = sent_.read_ack(message, flight_.clear_size());
  FERRULE_TRY(is_news.status());
  if (is_news.value()) on_progress();
  if (sent_.first_missing(0) == flight_.size()) {
    drop_flight();
  } else if (is_news.value()) {
    on_repeat();
  }
  return Status::ok;
}

Status Retransmitter::check_timer() {
  if (!deadline_ || !has_come(*deadline_, channel_.now)) return Status::ok;
  if (timeouts_++ == settings_.max_retransmissions) {
    deadline_.reset();
    return Status::peer_silent;
  }
  if (timeouts_ == timeouts_to_shrink) mtu_guess_ = std::min(mtu_guess_, ipv4_datagram_size);
  if (timeouts_ == 2 * timeouts_to_shrink) mtu_guess_ = DatagramSettings::min_mtu;
  timeout_ = std::min(2 * timeout_, settings_.longest_timeout);
  deadline_ = channel_.now + timeout_;
  begin_transmission();
  return Status::ok;
}

// Status::pending if the datagram is full.
Status Retransmitter::send_record(DatagramWriter& writer, std::size_t mtu) {
  const std::uint16_t epoch = flight_.epoch_at(position_);
  const bool is_change = epoch != 0 && is_change_due_;
  const MutableBytes room = writer.room(is_change ? 0 : epoch, mtu);
  if (room.size() < least_room) return Status::pending;
  if (is_change) {
    is_change_due_ = false;
    room[0] = 1;
    return writer.seal(0, ContentType::change_cipher_spec, 1).status();
  }

  // A record holds fragments of several messages, so that few need acknowledging.
  const std::size_t start = position_;
  std::size_t size = 0;
  do {
    size += flight_.write_fragment(position_, room.subspan(size));
  } while (is_13(channel_.version) && position_ < flight_.size() &&
           flight_.epoch_at(position_) == epoch && room.size() - size >= least_room);
  const Result<RecordNumber> number = writer.seal(epoch, ContentType::handshake, size);
  if (number && epoch != 0) sent_.add(number.value(), start, position_);
  position_ = sent_.first_missing(position_);
  return number.status();
}

Status Retransmitter::transmit(DatagramWriter& writer, std::size_t mtu) {
  while (is_transmitting() && !channel_.budget.is_spent()) {
    const Status status = send_record(writer, std::min<std::size_t>(mtu, mtu_guess_));
    if (status != Status::ok) return status == Status::pending ? Status::ok : status;
  }
  return Status::ok;
}

}  // namespace ferrule::tls::detail
