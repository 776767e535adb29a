// The framing of handshake messages (RFC 8446, section 4).
#pragma once

#include "base/writer.hpp"

namespace ferrule::tls::detail {

enum class MessageType : std::uint8_t {
  client_hello = 1,
  server_hello = 2,
  new_session_ticket = 4,
  encrypted_extensions = 8,
  certificate = 11,
  certificate_request = 13,
  certificate_verify = 15,
  finished = 20,
  key_update = 24,
  message_hash = 254,
};

inline constexpr std::size_t message_header_size = 4;

// The message ends when the result goes out of scope.
inline Writer::Prefix begin_message(Writer& writer, MessageType type) {
  writer.u8(static_cast<std::uint8_t>(type));
  return writer.prefixed24();
}

}  // namespace ferrule::tls::detail
