#include "pki/summary.hpp"

#include "base/memory.hpp"
#include "base/reader.hpp"
#include "pki/names.hpp"

namespace ferrule::pki::detail {

Summary::Summary(const Certificate& certificate, std::uint16_t position, Bytes digest)
    : facts_{fingerprint(certificate.subject_key_id),
             fingerprint(certificate.authority_key_id),
             position,
             certificate.signature_algorithm,
             certificate.max_path_length.value_or(UINT8_MAX),
             same_name(certificate.issuer, certificate.subject)},
      parts_{digest, certificate.issuer, certificate.subject, certificate.public_key.der,
             certificate.signature} {}

Summary::Summary(Bytes stored) {
  Reader reader{stored};
  Header header{};
  copy_bytes(reader.take(sizeof header), {reinterpret_cast<std::uint8_t*>(&header), sizeof header});
  facts_ = header.facts;
  for (std::size_t i = 0; i < part_count; ++i) parts_[i] = reader.take(header.sizes[i]);
}

std::size_t Summary::stored_size() const {
  std::size_t size = sizeof(Header);
  for (const Bytes part : parts_) size += part.size();
  return size;
}

void Summary::store(MutableBytes room) const {
  // Packed towards the end and the last first, no part lands on one that has yet to move.
  Header header{facts_, {}};
  std::size_t packed = 0;
  for (std::size_t i = part_count; i-- > 0;) {
    header.sizes[i] = static_cast<std::uint32_t>(parts_[i].size());
    packed += parts_[i].size();
    copy_bytes(parts_[i], room.last(packed));
  }
  copy_bytes(room.last(packed), room.subspan(sizeof header));
  copy_bytes({reinterpret_cast<const std::uint8_t*>(&header), sizeof header}, room);
}

// FNV-1a.
std::uint32_t fingerprint(Bytes bytes) {
  std::uint32_t hash = 0x811c9dc5;
  for (const std::uint8_t byte : bytes) hash = (hash ^ byte) * 0x01000193;
  return bytes.empty() ? 0 : hash | 1;
}

}  // namespace ferrule::pki::detail
