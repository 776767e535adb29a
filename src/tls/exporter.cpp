// Key exporters. Only firmware that calls one links this.
#include "base/affixes.hpp"
#include "ferrule/crypto/tls12_prf.hpp"
#include "tls/core.hpp"
#include "tls/v13/traffic.hpp"

namespace ferrule::tls {
namespace {

constexpr std::size_t max_exporter_context_size = 255;

// RFC 5705, section 4.
Status export_12(const detail::Traffic& traffic, std::string_view label,
                 std::optional<Bytes> context, MutableBytes output) {
  // These would give the connection's own secrets.
  for (const std::string_view reserved : {"client finished", "server finished", "master secret",
                                          "extended master secret", "key expansion"}) {
    if (starts_with(label, reserved)) return Status::export_label_invalid;
  }
  std::array<std::uint8_t, sizeof traffic.randoms + 2 + max_exporter_context_size> storage{};
  Writer seed{storage};
  seed.bytes(traffic.randoms);
  if (context) detail::write_prefixed16(seed, *context);
  return tls12_prf(*traffic.suite->hash, traffic.exporter_secret, label, seed.written(), output,
                   traffic.channel->route);
}

}  // namespace

Status Connection::export_keys(std::string_view label, std::optional<Bytes> context,
                               MutableBytes output) const {
  const detail::Traffic& traffic = core().traffic;
  if (!is_established()) return Status::wrong_state;
  if (!traffic.can_export) return Status::export_unavailable;
  if (label.empty() || label.size() > detail::KeySchedule::max_label_size) {
    return Status::export_label_invalid;
  }
  const Bytes given = context.value_or(Bytes{});
  if (given.size() > max_exporter_context_size) return Status::input_too_long;
  if (detail::is_12(version())) return export_12(traffic, label, context, output);
  return detail::v13::schedule_of(traffic).export_keys(traffic.exporter_secret, label, given,
                                                       output);
}

}  // namespace ferrule::tls
