// The peer's messages about connection IDs, after a handshake of DTLS 1.3 (RFC 9147, section 9).
#pragma once

#include "tls/channel/channel.hpp"

namespace ferrule::tls::detail {

// An ID that must be used at once is taken up. Spare ones, and requests for them, are passed over.
class IdUpdates {
 public:
  // Status::pending until the message has all arrived.
  Status receive(Channel& channel, MessageType type);

 private:
  Status read_first_id(MessageStream& messages);

  // Whether it is to be used is said only after the list.
  std::optional<std::uint8_t> first_size_;
  std::array<std::uint8_t, ConnectionIds::max_peer_size> first_{};
};

}  // namespace ferrule::tls::detail
