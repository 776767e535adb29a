// Between the wire and the records and messages of a story, under the transparent suites.
#pragma once

#include "fuzz/events.hpp"

namespace ferrule::fuzz {

// What the receiver has agreed to so far.
struct Protection {
  bool is_13 = false;
  std::size_t nonce_size = 0, tag_size = 0;  // Zero until there is a suite.
  Buffer connection_id{};
};

class Framer {
 public:
  explicit Framer(bool is_datagram) : is_datagram_{is_datagram} {}

  Buffer frame_record(const Protection& protection, Bytes event);
  // Gives the events of its records. The low seven bits of the event's second byte are the size of
  // each piece, unless they are zero. With the top bit, DTLS sends the last piece first.
  std::vector<Buffer> cut_message(Bytes event);
  void renumber(int step) { message_number_ = static_cast<std::uint16_t>(message_number_ + step); }

  // The other way, for what an honest peer has sent. Messages come when they are whole.
  std::vector<Event> unframe(const Protection& protection, Bytes wire);

 private:
  void gather(std::uint8_t epoch, Bytes content, std::vector<Event>& events);

  bool is_datagram_;
  bool has_changed_cipher_ = false;
  std::uint16_t record_number_ = 0, message_number_ = 0;
  Buffer gathered_;
};

}  // namespace ferrule::fuzz
