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
  void feed(Bytes fragment);
  bool is_starved() const { return starved_; }

  // Gives the same type until end().
  Result<MessageType> begin();
  // Has begin() pass over up to this many HelloRequests.
  void ignore_hello_requests(std::uint8_t most) { requests_to_ignore_ = most; }
  Bytes header() const { return header_; }
  // Of the message's body. A piece counts only once all of it has been taken.
  std::size_t remaining() const { return remaining_; }

  // A piece that lies within one record is given where it is, and lasts until the stream is next
  // starved. Any other is put together at the end of `spill`: Status::scratch_too_small, with
  // nothing taken, if it does not fit.
  Result<Bytes> take(std::size_t size, MutableBytes spill);
  // Up to four bytes, which need no spill.
  Result<Bytes> take_small(std::size_t size) { return take(size, small_); }
  // At least one byte and at most `most`, which is not zero.
  Result<Bytes> take_some(std::size_t most);

  Status end();
  // Drops the rest of the message, and ends it.
  Status skip();
  // For a message after which the keys change: nothing may follow it in its record (5.1).
  Status end_with_record();

  bool is_between_messages() const { return !in_message_ && gathered_ == 0; }

 private:
  Result<Bytes> gather(std::size_t size, MutableBytes spill);
  Status starve();

  Reader fragment_;
  std::size_t remaining_ = 0;
  std::size_t gathered_ = 0;
  std::array<std::uint8_t, message_header_size> header_{};
  std::array<std::uint8_t, 4> small_{};
  std::uint8_t requests_to_ignore_ = 0;
  bool in_message_ = false;
  bool starved_ = false;
};

}  // namespace ferrule::tls::detail
