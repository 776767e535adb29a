// Reads handshake messages out of records, however they are split or merged.
#pragma once

#include <array>

#include "base/reader.hpp"
#include "tls/message/message.hpp"

namespace ferrule::tls::detail {

// A message is read a piece at a time, so it may be larger than any buffer. A call that gives
// Status::pending needs another record: feed one, then make the same call again.
class MessageStream {
 public:
  static constexpr std::size_t max_message_size = std::size_t{256} * 1024;

  void feed(const Bytes& fragment) {
    fragment_ = Reader{fragment};
    starved_ = false;
  }
  bool is_starved() const { return starved_; }

  // Waits for a header, which stays until end().
  Status begin();
  // Has begin() pass over up to this many HelloRequests.
  void ignore_hello_requests(std::uint8_t most) { requests_to_ignore_ = most; }
  MessageType type() const { return type_; }
  // Of the message's body. A piece counts only once all of it has been taken.
  std::size_t size() const { return size_; }
  std::size_t remaining() const { return remaining_; }
  // For a message that passes through in pieces. Any other is held to the room for it.
  Status check_size() const {
    return size_ > max_message_size ? Status::message_too_long : Status::ok;
  }

  // Each of these sets piece(). One that lies within one record is left where it is, and lasts
  // until the stream is next starved. Any other is put together at the end of `spill`:
  // Status::scratch_too_small, with nothing taken, if it does not fit.
  Status take(std::size_t size, const MutableBytes& spill);
  // Up to four bytes, which need no spill, and number() reads.
  Status take_small(std::size_t size) { return take(size, small_); }
  // At least one byte and at most `most`, which is not zero.
  Status take_some(std::size_t most);
  const Bytes& piece() const { return piece_; }
  std::uint32_t number() const { return Reader{piece_}.number(piece_.size()); }

  Status end();
  // Drops the rest of the message, and ends it.
  Status skip();
  // For a message after which the keys change: nothing may follow it in its record (5.1).
  Status end_with_record();

  bool is_between_messages() const { return !in_message_ && gathered_ == 0; }

 private:
  Status gather(std::size_t size, const MutableBytes& spill);

  bool starved_ = false;
  bool in_message_ = false;
  std::uint8_t requests_to_ignore_ = 0;
  MessageType type_{};
  std::array<std::uint8_t, 4> small_;
  Reader fragment_;
  Bytes piece_;
  std::size_t size_ = 0, remaining_ = 0;
  std::size_t gathered_ = 0;
};

}  // namespace ferrule::tls::detail
