// The stored form of a wrapped key, version 1. Numbers are big-endian.
//
//   "FWK" | version | EngineId | DeviceKeyType | blob size (2) | identity (16) | blob | CRC-32 (4)
//
// The checksum only tells damage from the other failures. The device is what authenticates a blob.
#pragma once

#include "ferrule/job/device_key_jobs.hpp"

namespace ferrule::detail {

// RFC 1952, section 8.
std::uint32_t crc32_of(Bytes data);

struct StoredKey {
  DeviceKey key;
  Bytes identity;
};

// A failure writes nothing.
Result<Bytes> write_stored_key(const StoredKey& stored, MutableBytes output);

// The result points into `input`, which may go on after the key.
Result<StoredKey> parse_stored_key(Bytes input);

}  // namespace ferrule::detail
