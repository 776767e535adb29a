#include "ferrule/pki/signature_scheme.hpp"

#include "base/memory.hpp"

namespace ferrule::pki {

Status SignatureScheme::start_verify(Task& task, const PublicKeyInfo& key, Bytes message,
                                     Bytes signature, Route route) const {
  task.cancel();
  if (!fits(key)) return Status::wrong_key_type;
  std::array<std::uint8_t, max_digest_size> digest{};
  FERRULE_TRY(ferrule::hash(*hash, message, digest, ferrule::detail::hashing_route(route)));
  const SignatureAlgorithm algorithm{.kind = kind, .salt_size = hash->digest_size};
  return start_check(
      task, {key, algorithm, *hash, Bytes{digest}.first(hash->digest_size), signature, route});
}

namespace detail {
namespace {

template <class Curve>
Status check_point_format(Bytes point) {
  if (point.empty() || point.front() != ferrule::detail::uncompressed_point) {
    return Status::unsupported_point_format;
  }
  return point.size() == Curve::public_key_size ? Status::ok : Status::wrong_key_size;
}

Bytes coordinates_of(Bytes point) { return point.subspan(point.empty() ? 0 : 1); }

Bytes keep_digest(Bytes digest, MutableBytes copy) {
  copy_bytes(digest, copy);
  return copy.first(digest.size());
}

}  // namespace

template <class Curve>
EcdsaCheck<Curve>::EcdsaCheck(const SignatureCheck& check)
    : status_{check_point_format<Curve>(check.key.key)},
      point_{{check.route, Curve::parameters, coordinates_of(check.key.key)}},
      verify_{{check.route, Curve::parameters, point_.point, digest_, signature_}} {
  if (status_ == Status::ok) status_ = ecdsa_signature_from_der(check.signature, signature_);
  if (status_ == Status::ok) {
    status_ = ferrule::detail::prepare_verification(verify_, check.digest, digest_);
  }
  if (status_ == Status::ok) status_ = Status::pending;
}

template <class Curve>
template <class Run>
Status EcdsaCheck<Curve>::advance(Run run) {
  if (status_ != Status::pending) return status_;
  if (!point_checked_) {
    FERRULE_TRY(status_ = run(point_));
    if (!point_.valid) return status_ = Status::point_not_on_curve;
    point_checked_ = true;
  }
  FERRULE_TRY(status_ = run(verify_));
  return status_ = verify_.valid ? Status::ok : Status::signature_mismatch;
}

template <class Curve>
Status EcdsaCheck<Curve>::poll() {
  return advance([](auto& work) { return job::poll(work); });
}

template <class Curve>
Status EcdsaCheck<Curve>::wait() {
  return advance([](auto& work) { return job::complete(work); });
}

template <class Curve>
Status start_ecdsa_check(Task& task, const SignatureCheck& check) {
  return task.start<EcdsaCheck<Curve>>(check);
}
template Status start_ecdsa_check<P256>(Task&, const SignatureCheck&);
template Status start_ecdsa_check<P384>(Task&, const SignatureCheck&);

template <class Verification>
template <class... Option>
RsaCheck<Verification>::RsaCheck(const SignatureCheck& check, Option... options)
    : key_{check.key.key, check.key.rsa_exponent, check.route},
      verification_{key_, check.hash, keep_digest(check.digest, digest_), check.signature,
                    options...} {}

Status start_rsa_check(Task& task, const SignatureCheck& check) {
  if (check.algorithm.kind == SignatureKind::rsa_pkcs1) {
    return task.start<RsaCheck<RsaPkcs1Verification>>(check);
  }
  return task.start<RsaCheck<RsaPssVerification>>(check, PssOptions{check.algorithm.salt_size});
}

}  // namespace detail
}  // namespace ferrule::pki
