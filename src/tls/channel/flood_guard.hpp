// Counts what a peer sends that brings the application nothing. docs/limits.md gives the reasons
// for the numbers.
#pragma once

#include <cstdint>

#include "ferrule/base/status.hpp"

namespace ferrule::tls::detail {

class FloodGuard {
 public:
  static constexpr unsigned max_idle_records = 32;
  static constexpr unsigned max_idle_messages = 128;
  static constexpr unsigned max_fragments = 16384;

  // An empty record, a warning or a needless change_cipher_spec.
  Status count_idle_record() {
    return ++idle_records_ > max_idle_records ? Status::too_many_idle_records : Status::ok;
  }
  // A whole handshake message after the handshake.
  Status count_idle_message() {
    return ++idle_messages_ > max_idle_messages ? Status::too_many_idle_messages : Status::ok;
  }
  // Any record, and in DTLS each handshake fragment too. It bounds every mixture of the others.
  Status count_fragment() {
    return ++fragments_ > max_fragments ? Status::too_many_fragments : Status::ok;
  }

  void on_handshake_bytes() { idle_records_ = 0; }
  // An application, at either end, has used the connection.
  void on_use() { *this = {}; }

 private:
  alignas(4) std::uint8_t idle_records_ = 0;  // Aligned, so that one store clears all three.
  std::uint8_t idle_messages_ = 0;
  std::uint16_t fragments_ = 0;
};

}  // namespace ferrule::tls::detail
