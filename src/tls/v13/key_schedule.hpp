// The key schedule of TLS 1.3 (RFC 8446, 7.1) and DTLS 1.3 (RFC 9147, 5.9).
#pragma once

#include "ferrule/tls/algorithms.hpp"
#include "tls/record/record_cipher.hpp"
#include "tls/session/secrets.hpp"

namespace ferrule::tls::detail {

// The derivations, for one hash on one route. It holds no secret itself.
class KeySchedule {
 public:
  static constexpr std::size_t max_label_size = 64;

  KeySchedule(const HashAlgorithm& hash, Route route, bool is_datagram)
      : hash_{hash}, route_{route}, is_datagram_{is_datagram} {}

  std::size_t size() const { return hash_.digest_size; }

  // The left-hand column of the standard's diagram, each from the one before. An empty input stands
  // for zeros.
  Status early_secret(Bytes psk, ScheduleSecret& secret) const;
  Status advance(ScheduleSecret& secret, Bytes input) const;

  // HKDF-Expand-Label, for a secret's worth. With a transcript hash, that is Derive-Secret.
  Status derive(Bytes secret, std::string_view label, Bytes context, MutableBytes derived) const;
  // Derive-Secret over no messages.
  Status derive_alone(Bytes secret, std::string_view label, MutableBytes derived) const;
  // 7.2.
  Status update(ScheduleSecret& traffic_secret) const;
  // 7.3.
  Status traffic_keys(Bytes traffic_secret, const Aead& aead, TrafficKeys& keys) const;
  // 4.4.4.
  Status verify_data(Bytes base_key, Bytes transcript_hash, MutableBytes data) const;
  // 7.5.
  Status export_keys(Bytes exporter_secret, std::string_view label, Bytes context,
                     MutableBytes output) const;

 private:
  Status expand_label(Bytes secret, std::string_view label, Bytes context,
                      MutableBytes output) const;
  Status extract(Bytes salt, Bytes input, ScheduleSecret& secret) const;

  const HashAlgorithm& hash_;
  Route route_;
  bool is_datagram_;
};

}  // namespace ferrule::tls::detail
