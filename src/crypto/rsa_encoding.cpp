#include "crypto/rsa_encoding.hpp"

#include <algorithm>

#include "base/memory.hpp"

namespace ferrule::detail {

Status hash_parts(const HashAlgorithm& hash, Route route, std::span<const Bytes> parts,
                  MutableBytes digest) {
  const job::Outcome outcome = hash.detail.hash_message({route, hash, parts, digest});
  return job::detail::status_of(outcome, EngineId::none);
}

Status mask_with_mgf1(const HashAlgorithm& hash, Route route, Bytes seed, MutableBytes data) {
  std::array<std::uint8_t, 4> counter{};
  Secret<max_digest_size> storage;
  const MutableBytes mask = storage.first(hash.digest_size);
  for (std::uint32_t block = 0; !data.empty(); ++block) {
    store_be32(counter.data(), block);
    FERRULE_TRY(hash_parts(hash, route, std::array<Bytes, 2>{seed, counter}, mask));
    const std::size_t size = std::min(data.size(), mask.size());
    xor_bytes(data.first(size), mask, data);
    data = data.subspan(size);
  }
  return Status::ok;
}

}  // namespace ferrule::detail
