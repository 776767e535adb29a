// RSASSA-PSS (RFC 8017, 8.1.2 and 9.1.2). Nothing here is secret.
#include <algorithm>
#include <bit>

#include "base/memory.hpp"
#include "crypto/big_endian.hpp"
#include "ferrule/crypto/rsa.hpp"

namespace ferrule {
namespace {

constexpr std::uint8_t trailer = 0xbc;

Status hash_parts(const HashAlgorithm& hash, Route route, std::span<const Bytes> parts,
                  MutableBytes digest) {
  const job::Outcome outcome = hash.detail.hash_message({route, hash, parts, digest});
  return job::detail::status_of(outcome, EngineId::none);
}

// data ^= MGF1(seed), B.2.1.
Status unmask(const HashAlgorithm& hash, Route route, Bytes seed, MutableBytes data) {
  std::array<std::uint8_t, 4> counter{};
  std::array<std::uint8_t, max_digest_size> storage{};
  const MutableBytes mask = MutableBytes{storage}.first(hash.digest_size);
  for (std::uint32_t block = 0; !data.empty(); ++block) {
    store_be32(counter.data(), block);
    FERRULE_TRY(hash_parts(hash, route, std::array<Bytes, 2>{seed, counter}, mask));
    const std::size_t size = std::min(data.size(), mask.size());
    xor_bytes(data.first(size), mask, data);
    data = data.subspan(size);
  }
  return Status::ok;
}

// The data block is 00 .. 00 01 salt.
Result<Bytes> find_salt(Bytes block, std::size_t expected_size) {
  const Bytes marked = detail::significant_bytes(block);
  if (marked.empty() || marked.front() != 1) return Status::signature_mismatch;
  const Bytes salt = marked.subspan(1);
  if (expected_size != PssOptions::any_salt && salt.size() != expected_size) {
    return Status::signature_mismatch;
  }
  return salt;
}

}  // namespace

RsaPssVerification::RsaPssVerification(const RsaPublicKey& key, const HashAlgorithm& hash,
                                       Bytes digest, Bytes signature, PssOptions options)
    : RsaRecovery{key, hash, digest, signature}, options_{options} {
  if (options_.salt_size == PssOptions::digest_sized_salt) options_.salt_size = hash.digest_size;
  if (options_.mask_hash == nullptr) options_.mask_hash = &hash;
  begin(check_arguments(key.status()));
}

// The encoding is the masked data block, a hash and the trailer, in one bit less than the modulus.
Status RsaPssVerification::finish() {
  const Route route = detail::hashing_route(work().route);
  MutableBytes encoded = work().result;
  auto leading_bits = static_cast<std::uint8_t>(std::bit_floor(work().modulus.front()) - 1);
  if (encoded.front() > leading_bits || encoded.back() != trailer) {
    return Status::signature_mismatch;
  }
  if (leading_bits == 0) {
    encoded = encoded.subspan(1);
    leading_bits = 0xff;
  }

  const MutableBytes block = encoded.first(encoded.size() - digest().size() - 1);
  const Bytes claimed = encoded.subspan(block.size(), digest().size());
  FERRULE_TRY(unmask(*options_.mask_hash, route, claimed, block));
  block.front() &= leading_bits;
  const Result<Bytes> salt = find_salt(block, options_.salt_size);
  FERRULE_TRY(salt.status());

  const std::array<std::uint8_t, 8> zeros{};
  std::array<std::uint8_t, max_digest_size> storage{};
  const MutableBytes expected = MutableBytes{storage}.first(claimed.size());
  FERRULE_TRY(
      hash_parts(hash(), route, std::array<Bytes, 3>{zeros, digest(), salt.value()}, expected));
  return same_bytes(claimed, expected) ? Status::ok : Status::signature_mismatch;
}

Status rsa_pss_verify(const RsaPublicKey& key, const HashAlgorithm& hash, Bytes digest,
                      Bytes signature, PssOptions options) {
  return RsaPssVerification{key, hash, digest, signature, options}.wait();
}

}  // namespace ferrule
