#include "firmware/apps/common/slip.hpp"

#include <utility>

#include "firmware/platform/platform.hpp"

namespace ferrule::app {
namespace {

constexpr std::uint8_t slip_end = 0xc0, slip_escape = 0xdb;
constexpr std::uint8_t slip_escaped_end = 0xdc, slip_escaped_escape = 0xdd;

void send_byte(std::uint8_t byte) { platform::link_send({&byte, 1}); }

}  // namespace

void slip_send(Bytes datagram) {
  send_byte(slip_end);  // Ends any noise on the line.
  for (const std::uint8_t byte : datagram) {
    if (byte == slip_end || byte == slip_escape) {
      send_byte(slip_escape);
      send_byte(byte == slip_end ? slip_escaped_end : slip_escaped_escape);
    } else {
      send_byte(byte);
    }
  }
  send_byte(slip_end);
}

std::size_t SlipReceiver::receive(MutableBytes buffer) {
  for (std::uint8_t byte = 0; platform::link_receive({&byte, 1}) != 0;) {
    const bool was_escaped = std::exchange(is_escaped_, byte == slip_escape);
    if (byte == slip_end) {
      const std::size_t size = std::exchange(size_, 0);
      if (size != 0 && size <= buffer.size()) return size;
    } else if (!is_escaped_) {
      if (was_escaped) byte = byte == slip_escaped_end ? slip_end : slip_escape;
      if (size_ < buffer.size()) buffer[size_] = byte;
      ++size_;
    }
  }
  return 0;
}

}  // namespace ferrule::app
