// Sends a flight, and sends it again until the peer has it (RFC 6347, 4.2.4, and RFC 9147, 5.8).
#pragma once

#include "tls/dtls/acknowledgements.hpp"
#include "tls/dtls/datagram_writer.hpp"
#include "tls/dtls/flight.hpp"

namespace ferrule::tls::detail {

constexpr bool has_come(Milliseconds time, Milliseconds now) {
  return now - time < Milliseconds{1} << 31;
}

class Retransmitter {
 public:
  Retransmitter(MutableBytes memory, Channel& channel, const DatagramSettings& settings)
      : channel_{channel}, settings_{settings}, flight_{memory} {}

  void start_numbers_at(std::uint16_t number) { flight_.start_numbers_at(number); }

  // The first bytes after end_flight() replace the last flight.
  Status append(Bytes bytes, Lasting lasting, std::uint16_t epoch);
  bool is_building() const { return is_building_; }
  // The last flight of DTLS 1.2 gets no answer, and is sent again only if the peer repeats its own.
  void end_flight(bool expects_answer);
  bool has_flight() const { return !flight_.empty(); }
  // The timer runs on while the handshake waits for the peer.
  void drop_flight();
  void stop();

  void on_progress();
  void on_repeat();
  Status on_ack(Bytes message);

  std::optional<Milliseconds> deadline() const { return deadline_; }
  std::uint8_t timeouts() const { return timeouts_; }
  // Status::peer_silent after too many timeouts.
  Status check_timer();
  // Adds what is due to the datagram, for as long as the room and the budget last.
  Status transmit(DatagramWriter& writer, std::size_t mtu);
  bool is_transmitting() const { return position_ < flight_.size() && !is_building_; }

 private:
  void begin_transmission();
  Status send_record(DatagramWriter& writer, std::size_t mtu);

  Channel& channel_;
  const DatagramSettings& settings_;
  Flight flight_;
  SentRecords sent_;
  std::size_t position_ = 0;
  std::optional<Milliseconds> deadline_;
  Milliseconds timeout_ = 0, last_sent_ = 0;
  std::uint16_t mtu_guess_ = UINT16_MAX;
  std::uint8_t timeouts_ = 0;
  bool is_building_ = false;
  bool is_change_due_ = false;
};

}  // namespace ferrule::tls::detail
