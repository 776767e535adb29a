#include "crypto/sm2_hashing.hpp"

#include "base/constant_time.hpp"
#include "base/memory.hpp"
#include "ferrule/crypto/sm2.hpp"

namespace ferrule::detail {

Sm2Hashing::Sm2Hashing(Route route, const HashAlgorithm& algorithm)
    : algorithm_{algorithm}, route_{hashing_route(route)} {}

Status Sm2Hashing::digest_of(std::initializer_list<Bytes> parts, MutableBytes digest) const {
  Hash running{algorithm_, route_};
  for (const Bytes part : parts) running.update(part);
  return running.finish(digest);
}

Status Sm2Hashing::identity(const CurveParameters& curve, Bytes point, Bytes id,
                            MutableBytes digest) const {
  if (id.size() > sm2_max_id_size) return Status::context_too_long;
  const std::array id_bits{static_cast<std::uint8_t>(id.size() >> 5),
                           static_cast<std::uint8_t>(id.size() << 3)};
  return digest_of({id_bits, id, curve.a, curve.b, curve.generator, point}, digest);
}

// Calls `use` with each block of the KDF's output, and its offset. The seed fills whole blocks of
// the hash, so it is absorbed just once.
template <class Use>
Status Sm2Hashing::derive(Bytes seed, std::size_t length, const Use& use) const {
  Hash seeded{algorithm_, route_};
  seeded.update(seed);
  Secret<size> block;
  for (std::size_t offset = 0; offset < length; offset += size) {
    std::array<std::uint8_t, 4> counter{};
    store_be32(counter.data(), static_cast<std::uint32_t>(offset / size + 1));
    Hash running = seeded;
    running.update(counter);
    FERRULE_TRY(running.finish(block));
    use(block.first(length - offset < size ? length - offset : size), offset);
  }
  return Status::ok;
}

Status Sm2Hashing::mask(Bytes seed, MutableBytes data) const {
  const Status status = derive(seed, data.size(), [&](Bytes block, std::size_t offset) {
    xor_bytes(block, data.subspan(offset), data.subspan(offset));
  });
  if (status != Status::ok) wipe(data);
  return status;
}

// This befalls one message of one byte in 256. A whole block is never zero, so one block decides.
Result<bool> Sm2Hashing::is_mask_zero(Bytes seed, std::size_t length) const {
  Secret<size> block;
  const MutableBytes start = block.first(length < size ? length : size);
  FERRULE_TRY(mask(seed, start));
  return ct::is_zero(start).declassify();  // Such a mask is never used.
}

Result<bool> Sm2Hashing::encrypt(Bytes shared_point, Bytes plaintext, MutableBytes c2,
                                 MutableBytes c3) const {
  const Result<bool> is_zero = is_mask_zero(shared_point, plaintext.size());
  FERRULE_TRY(is_zero.status());
  if (is_zero.value()) return false;
  FERRULE_TRY(digest_of({shared_point.first(size), plaintext, shared_point.last(size)}, c3));
  copy_bytes(plaintext, c2);
  FERRULE_TRY(mask(shared_point, c2));
  return true;
}

// The plaintext passes through here a block at a time, and is not kept.
Status Sm2Hashing::check_value_of_masked(Bytes shared_point, Bytes c2, MutableBytes c3) const {
  Hash running{algorithm_, route_};
  running.update(shared_point.first(size));
  FERRULE_TRY(derive(shared_point, c2.size(), [&](MutableBytes block, std::size_t offset) {
    xor_bytes(block, c2.subspan(offset), block);
    running.update(block);
  }));
  running.update(shared_point.last(size));
  return running.finish(c3);
}

Status Sm2Hashing::decrypt(Bytes shared_point, Bytes c2, Bytes c3, MutableBytes plaintext) const {
  const Result<bool> is_zero = is_mask_zero(shared_point, c2.size());
  FERRULE_TRY(is_zero.status());
  Secret<size> expected;
  FERRULE_TRY(check_value_of_masked(shared_point, c2, expected));
  if (!equal_in_constant_time(expected, c3) || is_zero.value()) return Status::decryption_failed;
  copy_bytes(c2, plaintext);
  return mask(shared_point, plaintext);
}

}  // namespace ferrule::detail
