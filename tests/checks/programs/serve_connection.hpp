// What the TLS programs share: a transport that the compiler cannot see into, and the loop.
#pragma once

#include "ferrule/crypto/random.hpp"
#include "ferrule/tls/connection.hpp"

inline volatile std::uint8_t device_register;
inline volatile std::uint32_t timer_register;

inline std::size_t read_device(ferrule::MutableBytes buffer) {
  for (std::uint8_t& byte : buffer) byte = device_register;
  return buffer.size();
}

inline void write_device(ferrule::Bytes bytes) {
  for (const std::uint8_t byte : bytes) device_register = byte;
}

// Echoes until the peer closes.
inline int serve(ferrule::tls::Connection& connection) {
  for (ferrule::tls::Events events; !(events = connection.poll(timer_register)).closed;) {
    write_device(connection.outgoing());
    connection.sent(connection.outgoing().size());
    connection.received(read_device(connection.incoming()));
    connection.consumed(connection.write(connection.data()));
  }
  return connection.status() == ferrule::Status::ok ? 0 : 1;
}
