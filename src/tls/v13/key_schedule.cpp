#include "tls/v13/key_schedule.hpp"

#include "ferrule/crypto/hkdf.hpp"
#include "ferrule/crypto/hmac.hpp"
#include "tls/message/message.hpp"

namespace ferrule::tls::detail {

Status KeySchedule::expand_label(Bytes secret, std::string_view label, Bytes context,
                                 MutableBytes output) const {
  std::array<std::uint8_t, 4 + 6 + max_label_size + max_secret_size> storage{};
  Writer info{storage};
  info.u16(static_cast<std::uint16_t>(output.size()));
  {
    const auto field = info.prefixed8();
    info.bytes(bytes_of(is_datagram_ ? "dtls13" : "tls13 "));
    info.bytes(bytes_of(label));
  }
  write_prefixed8(info, context);
  FERRULE_TRY(info.status());
  return hkdf_expand(hash_, secret.first(size()), info.written(), output, route_);
}

Status KeySchedule::derive(Bytes secret, std::string_view label, Bytes context,
                           MutableBytes derived) const {
  return expand_label(secret, label, context, derived.first(size()));
}

Status KeySchedule::derive_alone(Bytes secret, std::string_view label, MutableBytes derived) const {
  TranscriptHash of_nothing{};
  FERRULE_TRY(hash(hash_, {}, of_nothing, route_));
  return derive(secret, label, Bytes{of_nothing}.first(size()), derived);
}

Status KeySchedule::extract(Bytes salt, Bytes input, ScheduleSecret& secret) const {
  static constexpr std::array<std::uint8_t, max_secret_size> zeros{};
  return hkdf_extract(hash_, salt, input.empty() ? Bytes{zeros}.first(size()) : input, secret,
                      route_);
}

Status KeySchedule::early_secret(Bytes psk, ScheduleSecret& secret) const {
  return extract({}, psk, secret);
}

Status KeySchedule::advance(ScheduleSecret& secret, Bytes input) const {
  ScheduleSecret salt;
  FERRULE_TRY(derive_alone(secret, "derived", salt));
  return extract(salt.first(size()), input, secret);
}

Status KeySchedule::update(ScheduleSecret& traffic_secret) const {
  const ScheduleSecret current = traffic_secret;
  return derive(current, "traffic upd", {}, traffic_secret);
}

Status KeySchedule::traffic_keys(Bytes traffic_secret, const Aead& aead, TrafficKeys& keys) const {
  keys.aead = &aead;
  FERRULE_TRY(expand_label(traffic_secret, "key", {}, keys.key.first(aead.key_size)));
  FERRULE_TRY(expand_label(traffic_secret, "iv", {}, keys.iv));
  if (!is_datagram_) return Status::ok;
  return expand_label(traffic_secret, "sn", {}, keys.mask_key.first(aead.key_size));
}

Status KeySchedule::verify_data(Bytes base_key, Bytes transcript_hash, MutableBytes data) const {
  ScheduleSecret key;
  FERRULE_TRY(derive(base_key, "finished", {}, key));
  return hmac(hash_, key.first(size()), transcript_hash, data, route_);
}

Status KeySchedule::export_keys(Bytes exporter_secret, std::string_view label, Bytes context,
                                MutableBytes output) const {
  ScheduleSecret for_label;
  TranscriptHash of_context{};
  FERRULE_TRY(derive_alone(exporter_secret, label, for_label));
  FERRULE_TRY(hash(hash_, context, of_context, route_));
  return expand_label(for_label, "exporter", Bytes{of_context}.first(size()), output);
}

}  // namespace ferrule::tls::detail
