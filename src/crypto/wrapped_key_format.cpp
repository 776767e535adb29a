#include "crypto/wrapped_key_format.hpp"

#include "base/reader.hpp"
#include "base/writer.hpp"
#include "ferrule/crypto/device_keys.hpp"

namespace ferrule::detail {
namespace {

constexpr std::uint32_t stored_key_magic = 'F' << 16 | 'W' << 8 | 'K';
constexpr std::uint8_t stored_key_version = 1;
constexpr std::size_t stored_key_overhead = 8 + job::IdentifyDevice::identity_size + 4;
static_assert(max_wrapped_key_size == stored_key_overhead + job::WrapKey::max_blob_size);

}  // namespace

std::uint32_t crc32_of(Bytes data) {
  constexpr std::uint32_t reflected_polynomial = 0xedb88320;
  std::uint32_t remainder = ~std::uint32_t{0};
  for (const std::uint8_t byte : data) {
    remainder ^= byte;
    for (int bit = 0; bit < 8; ++bit) {
      remainder = remainder >> 1 ^ (remainder & 1) * reflected_polynomial;
    }
  }
  return ~remainder;
}

Result<Bytes> write_stored_key(const StoredKey& stored, MutableBytes output) {
  if (output.size() < stored_key_overhead + stored.key.blob.size()) return Status::output_too_small;
  Writer writer{output};
  writer.u24(stored_key_magic);
  writer.u8(stored_key_version);
  writer.u8(static_cast<std::uint8_t>(stored.key.owner));
  writer.u8(static_cast<std::uint8_t>(stored.key.type));
  writer.u16(static_cast<std::uint16_t>(stored.key.blob.size()));
  writer.bytes(stored.identity);
  writer.bytes(stored.key.blob);
  writer.u32(crc32_of(writer.written()));
  return Bytes{writer.written()};
}

Result<StoredKey> parse_stored_key(Bytes input) {
  Reader reader{input};
  if (reader.u24() != stored_key_magic) return Status::not_a_wrapped_key;
  if (reader.u8() != stored_key_version && reader.status() == Status::ok) {
    return Status::wrapped_key_version_unknown;
  }
  StoredKey stored;
  stored.key.owner = EngineId{reader.u8()};
  stored.key.type = DeviceKeyType{reader.u8()};
  const std::size_t blob_size = reader.u16();
  stored.identity = reader.take(job::IdentifyDevice::identity_size);
  stored.key.blob = reader.take(blob_size);
  const Bytes covered = input.first(input.size() - reader.unread().size());
  const std::uint32_t checksum = reader.u32();
  // Without a blob, the handle would name a slot.
  if (reader.status() != Status::ok || blob_size == 0 || checksum != crc32_of(covered)) {
    return Status::wrapped_key_damaged;
  }
  return stored;
}

}  // namespace ferrule::detail
