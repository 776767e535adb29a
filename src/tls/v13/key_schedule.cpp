#include "tls/v13/key_schedule.hpp"

#include "base/writer.hpp"
#include "ferrule/crypto/hkdf.hpp"
#include "ferrule/crypto/hmac.hpp"

namespace ferrule::tls::detail {
namespace {

constexpr std::array<std::uint8_t, max_secret_size> zeros{};
constexpr std::string_view label_prefix = "tls13 ";
constexpr std::size_t max_label_size = 12;

}  // namespace

Status KeySchedule::expand_label(const ScheduleSecret& secret, std::string_view label,
                                 Bytes context, MutableBytes output) const {
  std::array<std::uint8_t, 4 + label_prefix.size() + max_label_size + max_secret_size> storage{};
  Writer info{storage};
  info.u16(static_cast<std::uint16_t>(output.size()));
  {
    const auto field = info.prefixed8();
    info.bytes(bytes_of(label_prefix));
    info.bytes(bytes_of(label));
  }
  {
    const auto field = info.prefixed8();
    info.bytes(context);
  }
  FERRULE_TRY(info.status());
  return hkdf_expand(*suite_.hash, secret.first(size()), info.written(), output, route_);
}

Status KeySchedule::derive(const ScheduleSecret& secret, std::string_view label,
                           const TranscriptHash& transcript, ScheduleSecret& derived) const {
  return expand_label(secret, label, Bytes{transcript}.first(size()), derived.first(size()));
}

Status KeySchedule::extract_next(ScheduleSecret& secret, Bytes input) const {
  TranscriptHash of_nothing{};
  FERRULE_TRY(hash(*suite_.hash, {}, of_nothing, route_));
  ScheduleSecret salt;
  FERRULE_TRY(derive(secret, "derived", of_nothing, salt));
  return hkdf_extract(*suite_.hash, salt.first(size()), input, secret, route_);
}

Status KeySchedule::handshake_secret(Bytes shared_secret, ScheduleSecret& secret) const {
  FERRULE_TRY(hkdf_extract(*suite_.hash, {}, Bytes{zeros}.first(size()), secret, route_));
  return extract_next(secret, shared_secret);
}

Status KeySchedule::advance_to_master_secret(ScheduleSecret& secret) const {
  return extract_next(secret, Bytes{zeros}.first(size()));
}

Status KeySchedule::update(ScheduleSecret& traffic_secret) const {
  const ScheduleSecret current = traffic_secret;
  return expand_label(current, "traffic upd", {}, traffic_secret.first(size()));
}

Status KeySchedule::install(const ScheduleSecret& traffic_secret, RecordCipher& cipher) const {
  Secret<Aead::max_key_size> key_storage;
  const MutableBytes key = key_storage.first(suite_.aead->key_size);
  Secret<Aead::nonce_size> iv;
  FERRULE_TRY(expand_label(traffic_secret, "key", {}, key));
  FERRULE_TRY(expand_label(traffic_secret, "iv", {}, iv));
  return cipher.set(*suite_.aead, key, iv, route_);
}

Status KeySchedule::verify_data(const ScheduleSecret& traffic_secret,
                                const TranscriptHash& transcript, ScheduleSecret& data) const {
  ScheduleSecret key;
  FERRULE_TRY(expand_label(traffic_secret, "finished", {}, key.first(size())));
  return hmac(*suite_.hash, key.first(size()), Bytes{transcript}.first(size()), data, route_);
}

}  // namespace ferrule::tls::detail
