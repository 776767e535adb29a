#include "ferrule/crypto/rsa.hpp"

#include "base/memory.hpp"
#include "crypto/big_endian.hpp"

namespace ferrule {
namespace {

constexpr std::size_t max_exponent_size = 32;  // FIPS 186-5, 5.4.

static_assert(RsaPublicKey::max_bits / 8 <= job::ModExp::max_modulus_size);

using detail::bit_length;

Status check_numbers(std::size_t least_bits, Bytes modulus, Bytes exponent) {
  if (bit_length(modulus) < least_bits) return Status::rsa_key_too_short;
  if (bit_length(modulus) > RsaPublicKey::max_bits) return Status::rsa_key_too_long;
  if (modulus.back() % 2 == 0) return Status::rsa_modulus_even;
  if (bit_length(exponent) < 2 || exponent.size() > max_exponent_size || exponent.back() % 2 == 0) {
    return Status::rsa_exponent_invalid;
  }
  return Status::ok;
}

}  // namespace

Status RsaPublicKey::set_at_least(std::size_t least_bits, Bytes modulus, Bytes exponent,
                                  Route route) {
  modulus_ = detail::significant_bytes(modulus);
  exponent_ = detail::significant_bytes(exponent);
  route_ = route;
  status_ = check_numbers(least_bits, modulus_, exponent_);
  if (status_ != Status::ok) modulus_ = exponent_ = {};
  return status_;
}

std::size_t RsaPublicKey::bits() const { return bit_length(modulus_); }

namespace detail {

RsaRecovery::RsaRecovery(const RsaPublicKey& key, const HashAlgorithm& hash, Bytes digest,
                         Bytes signature)
    : hash_{hash},
      digest_{digest},
      job_{key.route(),
           key.modulus(),
           key.exponent(),
           signature,
           MutableBytes{encoded_}.first(key.signature_size()),
           &room_} {}

Status RsaRecovery::check_arguments(Status key) const {
  FERRULE_TRY(key);
  if (digest_.size() != hash_.digest_size) return Status::wrong_digest_size;
  if (job_.base.size() != job_.modulus.size()) return Status::wrong_signature_size;
  // Both are public.
  return is_less(job_.base, job_.modulus).declassify() ? Status::ok : Status::signature_mismatch;
}

}  // namespace detail
}  // namespace ferrule
