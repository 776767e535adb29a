// Both sides of DTLS 1.3's ACK message (RFC 9147, section 7). Only protected records are listed:
// an ACK that could be protected shows that the hellos arrived.
#pragma once

#include "tls/dtls/framing.hpp"

namespace ferrule::tls::detail {

// The handshake records that have arrived since the last ACK.
class ReceivedRecords {
 public:
  void add(RecordNumber number);
  void clear() { count_ = 0; }
  bool empty() const { return count_ == 0; }
  bool is_full() const { return count_ == numbers_.size(); }

  // Lists as many as fit, forgets those, and gives the size.
  std::size_t write_ack(MutableBytes room);

 private:
  std::array<RecordNumber, 8> numbers_{};  // In order.
  std::size_t count_ = 0;
};

// Which part of a flight each record carried. A long flight is tracked a part at a time.
class SentRecords {
 public:
  void clear() { *this = {}; }
  // Records of earlier transmissions are remembered for as long as there is room.
  void begin_transmission();
  void add(RecordNumber number, std::size_t start, std::size_t end);

  // Whether it told anything new.
  Result<bool> read_ack(Bytes message, std::size_t clear_size);
  // The first position from `position` on that the peer is not known to have.
  std::size_t first_missing(std::size_t position) const;

 private:
  enum class State : std::uint8_t { free, earlier, latest, acknowledged };
  struct Entry {
    std::uint32_t sequence = 0, start = 0, end = 0;
    State state = State::free;
  };

  std::array<Entry, 12> entries_{};
  std::size_t prefix_ = 0;  // The peer has all before this.
  std::uint16_t epoch_ = 0;
};

}  // namespace ferrule::tls::detail
