// The key schedule of TLS 1.3 (RFC 8446, 7.1).
#pragma once

#include "ferrule/tls/algorithms.hpp"
#include "tls/record/record_cipher.hpp"

namespace ferrule::tls::detail {

// Room for a secret or a transcript hash of any suite. Only the first digest_size bytes count.
inline constexpr std::size_t max_secret_size = 48;
using ScheduleSecret = Secret<max_secret_size>;
using TranscriptHash = std::array<std::uint8_t, max_secret_size>;

// The derivations, for one suite on one route. It holds no secret itself.
class KeySchedule {
 public:
  KeySchedule(const CipherSuite& suite, Route route) : suite_{suite}, route_{route} {}

  std::size_t size() const { return suite_.hash->digest_size; }

  // The left-hand column of the standard's diagram, each from the one before.
  Status handshake_secret(Bytes shared_secret, ScheduleSecret& secret) const;
  Status advance_to_master_secret(ScheduleSecret& secret) const;

  // Derive-Secret.
  Status derive(const ScheduleSecret& secret, std::string_view label,
                const TranscriptHash& transcript, ScheduleSecret& derived) const;
  // 7.2.
  Status update(ScheduleSecret& traffic_secret) const;
  // 7.3.
  Status install(const ScheduleSecret& traffic_secret, RecordCipher& cipher) const;
  // 4.4.4.
  Status verify_data(const ScheduleSecret& traffic_secret, const TranscriptHash& transcript,
                     ScheduleSecret& data) const;

 private:
  Status expand_label(const ScheduleSecret& secret, std::string_view label, Bytes context,
                      MutableBytes output) const;
  Status extract_next(ScheduleSecret& secret, Bytes input) const;

  const CipherSuite& suite_;
  Route route_;
};

}  // namespace ferrule::tls::detail
