// RSAES-OAEP and RSAES-PKCS1-v1_5 (RFC 8017, section 7).
#include <algorithm>

#include "base/constant_time.hpp"
#include "base/memory.hpp"
#include "base/rsa_unpadding.hpp"
#include "crypto/rsa_encoding.hpp"
#include "ferrule/crypto/hmac.hpp"

namespace ferrule {
namespace {

using Block = Secret<RsaPublicKey::max_bits / 8>;

constexpr std::size_t oaep_overhead(const HashAlgorithm& hash) { return 2U * hash.digest_size + 2; }

// Checks the arguments, and puts the message at the end of a block of zeros.
Result<MutableBytes> place_message(const RsaPublicKey& key, Bytes message, std::size_t overhead,
                                   Bytes ciphertext, Block& storage) {
  const std::size_t size = key.modulus().size();
  FERRULE_TRY(detail::check_key_and_output(key.status(), ciphertext, size));
  if (overhead > size || message.size() > size - overhead) return Status::input_too_long;
  copy_bytes(message, storage.first(size).last(message.size()));
  return storage.first(size);
}

Status encrypt_block(const RsaPublicKey& key, Bytes block, MutableBytes ciphertext) {
  Block result;
  job::ModExp job{key.route(), key.modulus(), key.exponent(), block, result.first(block.size())};
  FERRULE_TRY(job::complete(job));
  return detail::deliver(job.result, ciphertext);
}

Result<std::size_t> release(Bytes block, std::uint32_t size, MutableBytes message) {
  size = ct::declassify(size);  // The verdict and the length are the call's result.
  if (size == ct::no_message) return Status::decryption_failed;
  if (size > message.size()) return Status::output_too_small;
  copy_bytes(block.last(size), message);
  return std::size_t{size};
}

// The parts of 00 | seed | data.
class OaepBlock {
 public:
  OaepBlock(const HashAlgorithm& hash, const OaepOptions& options, Route route, MutableBytes block)
      : hash_{hash},
        mask_hash_{options.mask_hash != nullptr ? *options.mask_hash : hash},
        route_{detail::hashing_route(route)},
        label_{options.label},
        seed_{block.subspan(1, hash.digest_size)},
        data_{block.subspan(1U + hash.digest_size)} {}

  MutableBytes seed() const { return seed_; }
  MutableBytes data() const { return data_; }
  Status hash_label(MutableBytes digest) const { return hash(hash_, label_, digest, route_); }
  Status mask_seed() const { return detail::mask_with_mgf1(mask_hash_, route_, data_, seed_); }
  Status mask_data() const { return detail::mask_with_mgf1(mask_hash_, route_, seed_, data_); }

 private:
  const HashAlgorithm& hash_;
  const HashAlgorithm& mask_hash_;
  Route route_;
  Bytes label_;
  MutableBytes seed_, data_;
};

// IRPRF of draft-irtf-cfrg-rsa-guidance.
Status derive_for_rejection(Route route, Bytes key, std::string_view label, MutableBytes output) {
  const std::size_t bits = 8 * output.size();
  const auto big_endian = [](std::size_t number) {
    return std::array{static_cast<std::uint8_t>(number >> 8), static_cast<std::uint8_t>(number)};
  };
  Hmac function{sha256, key, route};
  Secret<32> piece;
  for (std::size_t index = 0; !output.empty(); ++index) {
    function.update(big_endian(index));
    function.update(bytes_of(label));
    function.update(big_endian(bits));
    FERRULE_TRY(function.finish(piece));
    const std::size_t size = std::min(output.size(), piece.size());
    copy_bytes(piece.first(size), output);
    output = output.subspan(size);
  }
  return Status::ok;
}

// Not inlined, so that its buffers are not on the stack during the private operation.
[[gnu::noinline]] Result<std::size_t> unpad_or_replace(const RsaPrivateKey& key, Bytes ciphertext,
                                                       MutableBytes block, MutableBytes message) {
  const Route route = detail::hashing_route(key.route());
  Secret<32> exponent_digest, derivation_key;
  FERRULE_TRY(hash(sha256, key.job_key().private_exponent, exponent_digest, route));
  FERRULE_TRY(hmac(sha256, exponent_digest, ciphertext, derivation_key, route));
  Secret<ct::length_candidates_size> lengths;
  Block alternative;
  FERRULE_TRY(derive_for_rejection(route, derivation_key, "length", lengths));
  FERRULE_TRY(
      derive_for_rejection(route, derivation_key, "message", alternative.first(block.size())));
  const std::uint32_t size = ct::ferrule_pkcs1_unpad_or_replace(block.data(), block.size(),
                                                                alternative.data(), lengths.data());
  return release(block, size, message);
}

}  // namespace

Status detail::encrypt_oaep(const RsaPublicKey& key, const HashAlgorithm& hash, Bytes message,
                            job::RandomBytes random, MutableBytes ciphertext, OaepOptions options) {
  Block storage;
  const auto block = place_message(key, message, oaep_overhead(hash), ciphertext, storage);
  FERRULE_TRY(block.status());
  const OaepBlock parts{hash, options, key.route(), block.value()};
  FERRULE_TRY(parts.hash_label(parts.data()));
  parts.data().last(message.size() + 1).front() = 1;
  FERRULE_TRY(random.fill(random.generator, parts.seed()));
  FERRULE_TRY(parts.mask_data());
  FERRULE_TRY(parts.mask_seed());
  return encrypt_block(key, block.value(), ciphertext);
}

Status rsa_oaep_encrypt(const RsaPublicKey& key, const HashAlgorithm& hash, Bytes message,
                        Random& random, MutableBytes ciphertext, OaepOptions options) {
  return detail::encrypt_oaep(key, hash, message, detail::bytes_from(random), ciphertext, options);
}

Result<std::size_t> rsa_oaep_decrypt(const RsaPrivateKey& key, const HashAlgorithm& hash,
                                     Bytes ciphertext, Random& random, MutableBytes message,
                                     OaepOptions options) {
  detail::RawRsaOperation operation{key, ciphertext, random};
  FERRULE_TRY(operation.wait());
  const MutableBytes block = operation.result();
  if (block.size() < oaep_overhead(hash)) return Status::decryption_failed;

  const OaepBlock parts{hash, options, key.route(), block};
  std::array<std::uint8_t, max_digest_size> label_hash{};
  FERRULE_TRY(parts.hash_label(label_hash));
  FERRULE_TRY(parts.mask_seed());
  FERRULE_TRY(parts.mask_data());
  return release(
      block,
      ct::ferrule_oaep_unpad(block.data(), block.size(), label_hash.data(), hash.digest_size),
      message);
}

Status detail::encrypt_pkcs1(const RsaPublicKey& key, Bytes message, job::RandomBytes random,
                             MutableBytes ciphertext) {
  Block storage;
  const auto block = place_message(key, message, ct::pkcs1_overhead, ciphertext, storage);
  FERRULE_TRY(block.status());
  storage[1] = 2;
  const MutableBytes padding = block->subspan(2, block->size() - 3 - message.size());
  FERRULE_TRY(random.fill(random.generator, padding));
  for (std::uint8_t& byte : padding) {
    // This shows where a zero was thrown away, and nothing of what took its place.
    while (ct::Mask::is_zero(byte).declassify()) {
      FERRULE_TRY(random.fill(random.generator, {&byte, 1}));
    }
  }
  return encrypt_block(key, block.value(), ciphertext);
}

Result<std::size_t> detail::decrypt_pkcs1_or_fail(const RsaPrivateKey& key, Bytes ciphertext,
                                                  Random& random, MutableBytes message) {
  RawRsaOperation operation{key, ciphertext, random};
  FERRULE_TRY(operation.wait());
  const Bytes block = operation.result();
  return release(block, ct::ferrule_pkcs1_unpad(block.data(), block.size()), message);
}

Status legacy::rsa_pkcs1_encrypt(const ferrule::RsaPublicKey& key, Bytes message, Random& random,
                                 MutableBytes ciphertext) {
  return detail::encrypt_pkcs1(key, message, detail::bytes_from(random), ciphertext);
}

Result<std::size_t> legacy::rsa_pkcs1_decrypt(const ferrule::RsaPrivateKey& key, Bytes ciphertext,
                                              Random& random, MutableBytes message) {
  FERRULE_TRY(key.status());
  if (key.is_in_device()) return Status::device_key_unusable;
  if (message.size() < key.signature_size() - ct::pkcs1_overhead) return Status::output_too_small;
  detail::RawRsaOperation operation{key, ciphertext, random};
  FERRULE_TRY(operation.wait());
  return unpad_or_replace(key, ciphertext, operation.result(), message);
}

}  // namespace ferrule
