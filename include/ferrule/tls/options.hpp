// The smaller parts of both roles' configurations.
#pragma once

#include <optional>

#include "ferrule/base/bytes.hpp"

namespace ferrule::tls {

// A reading of any steady clock. It may wrap.
using Milliseconds = std::uint32_t;

// Shown each of the peer's certificates as it arrives, the leaf at position 0. They are not yet
// verified, and the bytes last only for the call.
struct CertificateObserver {
  void (*see)(void* context, std::size_t position, Bytes der) = nullptr;
  void* context = nullptr;
};

// Given the connection's secrets as lines of an SSLKEYLOGFILE, without their newlines, so that
// Wireshark can decrypt it. So can anyone else who reads them.
struct KeyLog {
  void (*write)(void* context, std::string_view line) = nullptr;
  void* context = nullptr;
};

// Only DTLS reads these.
struct DatagramSettings {
  static constexpr std::size_t min_mtu = 256, max_connection_id_size = 16;

  // The longest datagram to send, without the IP and UDP headers. The send buffer also limits it.
  std::uint16_t mtu = 1200;

  // The wait for an answer doubles from the first to the longest (RFC 9147, 5.8.2). After this many
  // waits in a row have passed in vain, the connection fails with Status::peer_silent.
  Milliseconds first_timeout = 1000;
  Milliseconds longest_timeout = 60000;
  std::uint8_t max_retransmissions = 20;

  // If set, negotiates Connection ID (RFC 9146), and asks the peer to put a random one of this size
  // in its records. A client whose own address may change needs only zero here, and its server 8.
  std::optional<std::uint8_t> connection_id_size{};

  // DTLS 1.3 passes over the CCM-8 suite unless this says how many forged records to bear
  // (RFC 9147, 4.5.3). Each has one chance in 2^64; 128 keeps the other suites' margin.
  std::uint32_t ccm8_forgery_limit = 0;
};

}  // namespace ferrule::tls
