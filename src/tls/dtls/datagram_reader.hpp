// Takes the records out of a datagram and opens them in place. Whatever is not authentic, or has
// been seen before, is dropped in silence (RFC 9147, 4.5.2).
#pragma once

#include "tls/channel/channel.hpp"
#include "tls/dtls/framing.hpp"
#include "tls/dtls/replay_window.hpp"

namespace ferrule::tls::detail {

struct DatagramRecord : Record {
  RecordNumber number = 0;
  bool may_move_peer = false;  // It has our connection ID, and no later record has been seen.
};

class DatagramReader {
 public:
  DatagramReader(MutableBytes buffer, Channel& channel) : buffer_{buffer}, channel_{channel} {}

  // Empty until the last datagram has been used up.
  MutableBytes incoming() const { return rest_.empty() ? buffer_ : MutableBytes{}; }
  void received(std::size_t count);

  // Status::pending when the datagram or the budget has been used up.
  Result<DatagramRecord> next();
  bool has_more() const { return !rest_.empty(); }

  // Begins the next epoch. The one before stays readable.
  Status use(const TrafficKeys& keys, std::uint32_t forgery_limit);
  void forget_keys();
  std::uint16_t epoch() const { return epoch_; }
  // Of the latest authentic record; zero if there has been none.
  RecordNumber newest() const { return newest_; }

 private:
  friend DatagramCode;

  struct Epoch {
    TrafficKeys keys;
    ReplayWindow window;
    std::uint32_t forgeries_left = 0;
    std::uint16_t number = 0;
  };

  // These give Status::record_damaged for a record to drop.
  Result<DatagramRecord> open(const Framed& framed);
  Result<DatagramRecord> open_12(const Framed& framed, Epoch& epoch);
  Result<DatagramRecord> open_13(const Framed& framed, Epoch& epoch);
  Result<Bytes> decrypt(Epoch& epoch, RecordNumber number, std::uint64_t nonce,
                        Bytes associated_data, Bytes body);
  MutableBytes writable(Bytes part) const;

  MutableBytes buffer_;
  Bytes rest_;
  Channel& channel_;
  RecordNumber newest_ = 0;
  std::uint16_t epoch_ = 0;
  std::uint16_t loaded_epoch_ = 0;  // Whose key the cipher holds.
  std::array<Epoch, 2> epochs_;     // By the lowest bit of their numbers.
  RecordOpener cipher_;
};

}  // namespace ferrule::tls::detail
