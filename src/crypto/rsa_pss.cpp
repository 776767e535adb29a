// RSASSA-PSS (RFC 8017, 8.1 and 9.1). Nothing here is secret.
#include <bit>

#include "base/memory.hpp"
#include "crypto/big_endian.hpp"
#include "crypto/rsa_encoding.hpp"
#include "ferrule/crypto/rsa_signing.hpp"

namespace ferrule {
namespace {

constexpr std::uint8_t trailer = 0xbc;

Status hash_with_salt(const HashAlgorithm& hash, Route route, Bytes digest, Bytes salt,
                      MutableBytes output) {
  const std::array<std::uint8_t, 8> zeros{};
  return detail::hash_parts(hash, route, std::array<Bytes, 3>{zeros, digest, salt}, output);
}

// For the work budget: hashing so many blocks, by the size of a block.
std::size_t block_cycles(const HashAlgorithm& hash) { return hash.block_size > 64 ? 10500 : 2800; }
std::size_t salting_cycles(const HashAlgorithm& hash, std::size_t salt_size) {
  return 2 * block_cycles(hash) + 70 * salt_size;
}
std::size_t masking_cycles(const HashAlgorithm& hash, std::size_t size) {
  std::size_t cycles = 0;
  for (std::size_t done = 0; done < size; done += hash.digest_size) cycles += block_cycles(hash);
  return cycles;
}

// The encoding has one bit less than the modulus. This drops its first byte if that leaves none
// there, and returns the bits that the first byte may use.
std::uint8_t fit_encoding(Bytes modulus, MutableBytes& encoded) {
  if (modulus.front() != 1) return static_cast<std::uint8_t>(std::bit_floor(modulus.front()) - 1);
  encoded = encoded.subspan(1);
  return 0xff;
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

// The encoding is the masked data block, a hash and the trailer.
Status RsaPssVerification::conclude(detail::Pace pace) {
  FERRULE_TRY(pace.step(masking_cycles(*options_.mask_hash, work().result.size()) +
                        salting_cycles(hash(), 0)));
  const Route route = detail::hashing_route(work().route);
  MutableBytes encoded = work().result;
  if (encoded.front() >= std::bit_floor(work().modulus.front()) || encoded.back() != trailer) {
    return Status::signature_mismatch;
  }
  const std::uint8_t leading_bits = fit_encoding(work().modulus, encoded);

  const MutableBytes block = encoded.first(encoded.size() - digest().size() - 1);
  const Bytes claimed = encoded.subspan(block.size(), digest().size());
  FERRULE_TRY(detail::mask_with_mgf1(*options_.mask_hash, route, claimed, block));
  block.front() &= leading_bits;
  const Result<Bytes> salt = find_salt(block, options_.salt_size);
  FERRULE_TRY(salt.status());

  std::array<std::uint8_t, max_digest_size> storage{};
  const MutableBytes expected = MutableBytes{storage}.first(claimed.size());
  FERRULE_TRY(hash_with_salt(hash(), route, digest(), salt.value(), expected));
  return same_bytes(claimed, expected) ? Status::ok : Status::signature_mismatch;
}

Status rsa_pss_verify(const RsaPublicKey& key, const HashAlgorithm& hash, Bytes digest,
                      Bytes signature, PssOptions options) {
  return RsaPssVerification{key, hash, digest, signature, options}.wait();
}

Status detail::PssEncoding::lay_out(const RsaPublicKey& key, const HashAlgorithm& hash,
                                    Bytes digest, PssOptions options, MutableBytes encoded) {
  if (digest.size() != hash.digest_size) return Status::wrong_digest_size;
  wipe(encoded);
  leading_bits_ = fit_encoding(key.modulus(), encoded);
  block_ = encoded.first(encoded.size() - digest.size() - 1);
  std::size_t salt_size = options.salt_size;
  if (salt_size == PssOptions::digest_sized_salt) salt_size = digest.size();
  if (salt_size == PssOptions::any_salt) salt_size = block_.size() - 1;
  if (salt_size >= block_.size()) return Status::input_too_long;

  hash_ = &hash;
  mask_hash_ = options.mask_hash != nullptr ? options.mask_hash : &hash;
  route_ = hashing_route(key.route());
  salt_ = block_.last(salt_size);
  block_[block_.size() - salt_size - 1] = 1;
  copy_bytes(digest, salted());  // It waits where its hash will be.
  encoded.back() = trailer;
  return Status::ok;
}

Status detail::PssEncoding::hash_salt(Pace pace) const {
  FERRULE_TRY(pace.step(salting_cycles(*hash_, salt_.size())));
  return hash_with_salt(*hash_, route_, salted(), salt_, salted());
}

Status detail::PssEncoding::mask(Pace pace) const {
  FERRULE_TRY(pace.step(masking_cycles(*mask_hash_, block_.size())));
  FERRULE_TRY(mask_with_mgf1(*mask_hash_, route_, salted(), block_));
  block_.front() &= leading_bits_;
  return Status::ok;
}

Status detail::encode_pss(const RsaPublicKey& key, const HashAlgorithm& hash, Bytes digest,
                          job::RandomBytes random, PssOptions options, MutableBytes encoded) {
  PssEncoding encoding;
  WorkBudget unlimited;
  FERRULE_TRY(encoding.lay_out(key, hash, digest, options, encoded));
  FERRULE_TRY(random.fill(random.generator, encoding.salt()));
  FERRULE_TRY(encoding.hash_salt({unlimited, true}));
  return encoding.mask({unlimited, true});
}

RsaPssSigning::RsaPssSigning(const RsaPrivateKey& key, const HashAlgorithm& hash, Bytes digest,
                             Random& random, MutableBytes signature, PssOptions options)
    : RsaPrivateOperation{key, random, signature} {
  const Status checks = detail::check_key_and_output(key.status(), signature, key.signature_size());
  begin(checks == Status::ok ? encoding_.lay_out(key.public_key(), hash, digest, options, input())
                             : checks,
        &encode);
  undrawn_salt_ = encoding_.salt();
}

Status RsaPssSigning::encode(RsaPrivateOperation& operation, detail::Pace pace) {
  auto& self = static_cast<RsaPssSigning&>(operation);
  FERRULE_TRY(self.draw(self.undrawn_salt_, pace.budget));
  if (!self.is_salted_) FERRULE_TRY(self.encoding_.hash_salt(pace));
  self.is_salted_ = true;
  return self.encoding_.mask(pace);
}

Status rsa_pss_sign(const RsaPrivateKey& key, const HashAlgorithm& hash, Bytes digest,
                    Random& random, MutableBytes signature, PssOptions options) {
  return RsaPssSigning{key, hash, digest, random, signature, options}.wait();
}

}  // namespace ferrule
