// The handshake messages that were last sent, kept until the peer is known to have them.
#pragma once

#include "tls/channel/channel.hpp"
#include "tls/dtls/framing.hpp"

namespace ferrule::tls::detail {

// A flight is a run of messages as TLS frames them, and a position counts its bytes. Any part in
// the clear comes first; the rest has one epoch.
class Flight {
 public:
  explicit Flight(MutableBytes memory) : memory_{memory} {}
  Flight(const Flight&) = delete;
  Flight& operator=(const Flight&) = delete;
  ~Flight() { clear(); }

  // Lasting bytes are pointed to, not copied.
  Status append(Bytes bytes, Lasting lasting, std::uint16_t epoch, Findings& findings);
  // Makes way for the next, whose messages' numbers follow on.
  void clear();
  void start_numbers_at(std::uint16_t number) { next_number_ = number; }

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  std::size_t clear_size() const { return clear_size_; }
  std::uint16_t epoch_at(std::size_t position) const { return position < clear_size_ ? 0 : epoch_; }

  // Writes as long a fragment from `position` as fits, and moves that on. Gives its size.
  std::size_t write_fragment(std::size_t& position, MutableBytes room) const;

 private:
  // In the memory, each of these is followed by its bytes unless it points to them.
  struct Piece {
    const std::uint8_t* lasting;
    std::size_t size;
  };

  Piece piece_at(std::size_t offset) const;
  void copy(std::size_t position, MutableBytes output) const;
  // The header of the message at `position`, which is moved to that message's start.
  Fragment message_at(std::size_t& position) const;

  MutableBytes memory_;
  std::size_t used_ = 0, last_piece_ = 0;
  std::size_t size_ = 0, clear_size_ = 0;
  std::uint16_t epoch_ = 0;
  std::uint16_t next_number_ = 0;  // Of this flight's first message.
};

}  // namespace ferrule::tls::detail
