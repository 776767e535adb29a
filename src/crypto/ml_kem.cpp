#include "ferrule/crypto/ml_kem.hpp"

#include "base/constant_time.hpp"
#include "base/memory.hpp"
#include "ferrule/crypto/hash.hpp"

namespace ferrule::detail {
namespace {

// FIPS 203, 7.2: every 12-bit number is below q. Only the verdict is made public.
bool is_reduced(Bytes vector) {
  constexpr std::uint32_t largest = 3328;
  std::uint32_t signs = 0;
  for (std::size_t i = 0; i < vector.size(); i += 3) {
    const auto pair =
        static_cast<std::uint32_t>(vector[i] | vector[i + 1] << 8 | vector[i + 2] << 16);
    signs |= (largest - (pair & 0xfff)) | (largest - (pair >> 12));
  }
  return !ct::Mask::from_top_bit(signs).declassify();
}

// FIPS 203, 7.1, step 4. The stored hash does not cover the secret vector; this does.
[[gnu::noinline]] Status check_round_trip(const MlKemParameters& set, Route route, Bytes key_pair) {
  constexpr std::array<std::uint8_t, 32> message{};
  std::array<std::uint8_t, MlKem1024::ciphertext_size> buffer;
  const MutableBytes ciphertext{buffer.data(), set.ciphertext_size()};
  Secret<MlKemParameters::shared_secret_size> sent, received;
  job::MlKemRoom<MlKem1024::parameters.k> room;
  job::MlKemEncapsulate encapsulate{route,
                                    set,
                                    key_pair.subspan(set.public_key_at(), set.public_key_size()),
                                    key_pair.subspan(set.hash_at(), MlKemParameters::hash_size),
                                    message,
                                    ciphertext,
                                    sent,
                                    room};
  FERRULE_TRY(job::complete(encapsulate));
  const job::Key key{key_pair};
  job::MlKemDecapsulate decapsulate{route, set, key, ciphertext, received, room};
  FERRULE_TRY(job::complete(decapsulate));
  return equal_in_constant_time(sent, received) ? Status::ok : Status::private_key_invalid;
}

}  // namespace

Status check_apart(Bytes ciphertext, Bytes secret) {
  return overlap(ciphertext, secret) ? Status::buffers_overlap : Status::ok;
}

Status check_and_hash(const MlKemParameters& set, Route route, Bytes public_key,
                      MutableBytes digest) {
  if (!is_reduced(public_key.first(set.vector_size()))) return Status::public_key_invalid;
  return hash(sha3_256, public_key, digest, hashing_route(route));
}

Status expand_seed(const MlKemParameters& set, Route route, Bytes seed, MutableBytes key_pair) {
  job::MlKemRoom<MlKem1024::parameters.k> room;
  job::MlKemGenerate generate{route, set, seed, key_pair, room};
  return job::complete(generate);
}

// FIPS 203, 7.3, and more.
Status complete_key_pair(const MlKemParameters& set, Route route, MutableBytes key_pair) {
  if (!is_reduced(key_pair.first(2 * set.vector_size()))) return Status::private_key_invalid;
  std::array<std::uint8_t, MlKemParameters::hash_size> digest{};
  FERRULE_TRY(hash(sha3_256, key_pair.subspan(set.public_key_at(), set.public_key_size()), digest,
                   hashing_route(route)));
  if (!equal_in_constant_time(digest, key_pair.subspan(set.hash_at(), digest.size()))) {
    return Status::private_key_invalid;
  }
  return check_round_trip(set, route, key_pair);
}

}  // namespace ferrule::detail
