#include "pki/summary.hpp"

#include <algorithm>

#include "base/memory.hpp"
#include "base/reader.hpp"
#include "base/writer.hpp"
#include "pki/names.hpp"

namespace ferrule::pki::detail {

Summary::Summary(const Certificate& certificate, std::uint16_t position, Bytes digest,
                 bool may_issue)
    : facts_{fingerprint(certificate.subject_key_id),
             fingerprint(certificate.authority_key_id),
             fingerprint(certificate.issuer),
             position,
             certificate.signature_algorithm,
             certificate.max_path_length.value_or(UINT8_MAX),
             same_name(certificate.issuer, certificate.subject),
             certificate.is_ca,
             may_issue,
             certificate.allows(KeyUsage::crl_sign),
             {}},
      parts_{digest, certificate.serial_number, certificate.issuer, certificate.subject,
             certificate.public_key.der} {
  parts_[signature_part] = certificate.signature;
  // Extensions come in any order.
  const std::array<Bytes, kept_count> kept{certificate.alt_names, certificate.name_constraints,
                                           certificate.crl_distribution_points};
  const auto address = [&](std::size_t i) {
    return reinterpret_cast<std::uintptr_t>(kept[i].data());
  };
  for (std::size_t i = 0; i < kept_count; ++i) {
    std::uint8_t part = first_extension_part;
    for (std::size_t other = 0; other < kept_count; ++other) {
      if (address(other) < address(i) || (address(other) == address(i) && other < i)) ++part;
    }
    facts_.extension_parts[i] = part;
    parts_[part] = kept[i];
  }
}

Summary::Summary(Bytes stored) {
  Reader reader{stored};
  Header header{};
  copy_bytes(reader.take(sizeof header), {reinterpret_cast<std::uint8_t*>(&header), sizeof header});
  facts_ = header.facts;
  parts_[digest_part] = reader.take(header.sizes[digest_part]);
  for (std::size_t i = digest_part + 1; i < part_count; ++i) {
    if (is_stored(i)) parts_[i] = reader.take(header.sizes[i]);
  }
  for (std::size_t i = 0; i < part_count; ++i) {
    if (!is_stored(i)) parts_[i] = digest().subspan(reader.u32(), header.sizes[i]);
  }
}

void Summary::trim_for(const PathChecks& checks) {
  const auto& place = facts_.extension_parts;
  if (checks.name_constraints == nullptr) {
    parts_[place[kept_names]] = parts_[place[kept_constraints]] = {};
  }
  if (checks.revocation == nullptr) parts_[serial_number_part] = parts_[place[kept_points]] = {};
}

std::size_t Summary::stored_size() const {
  std::size_t size = sizeof(Header);
  for (std::size_t i = 0; i < part_count; ++i)
    size += is_stored(i) ? parts_[i].size() : offset_size;
  return size;
}

bool Summary::store(MutableBytes room, std::size_t first, std::size_t end) const {
  std::size_t passed = 0;
  const auto move = [&](Bytes from, MutableBytes to, bool upwards) {
    const std::size_t start = std::clamp(first, passed, passed + from.size()) - passed;
    const std::size_t stop = std::clamp(end, passed, passed + from.size()) - passed;
    const std::size_t at = upwards ? from.size() - stop : start;
    copy_bytes(from.subspan(at, stop - start), to.subspan(at));
    passed += from.size();
  };

  // Packed towards the end and the last first, no part lands on one that has yet to move.
  Header header{facts_, {}};
  std::size_t packed = 0;
  for (std::size_t i = part_count; i-- > 0;) {
    header.sizes[i] = static_cast<std::uint32_t>(parts_[i].size());
    if (!is_stored(i)) continue;
    packed += parts_[i].size();
    move(parts_[i], room.last(packed), /*upwards=*/true);
  }
  move(room.last(packed), room.subspan(sizeof header), /*upwards=*/false);
  if (end < passed) return false;
  copy_bytes({reinterpret_cast<const std::uint8_t*>(&header), sizeof header}, room);

  Writer offsets{room.subspan(sizeof header + packed)};
  for (std::size_t i = 0; i < part_count; ++i) {
    if (is_stored(i)) continue;
    offsets.u32(parts_[i].empty() ? 0
                                  : static_cast<std::uint32_t>(parts_[i].data() - digest().data()));
  }
  return true;
}

// FNV-1a.
std::uint32_t fingerprint(Bytes bytes) {
  std::uint32_t hash = 0x811c9dc5;
  bytes = bytes.first(std::min(bytes.size(), Certificate::max_name_size));
  for (const std::uint8_t byte : bytes) hash = (hash ^ byte) * 0x01000193;
  return bytes.empty() ? 0 : hash | 1;
}

}  // namespace ferrule::pki::detail
