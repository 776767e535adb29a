#include "ferrule/pki/signer.hpp"

#include "base/memory.hpp"

namespace ferrule::pki {

const SchemeInfo* Signer::find_scheme(std::uint16_t tls_code) const {
  for (const SchemeInfo& scheme : schemes()) {
    if (scheme.tls_code == tls_code) return &scheme;
  }
  return nullptr;
}

Status Signer::start_sign(Task& task, const SchemeInfo& scheme, Bytes message, Random& random,
                          MutableBytes output, std::size_t& size) const {
  task.cancel();
  size = 0;
  FERRULE_TRY(status());
  if (find_scheme(scheme.tls_code) == nullptr) return Status::wrong_key_type;
  if (output.size() < max_signature_size()) return Status::output_too_small;
  return type_->start_sign(task, {key_, scheme, message, random, output, size});
}

namespace detail {
namespace {

template <class Curve>
const EcPrivateKey<Curve>& ec_key(const void* key) {
  return *static_cast<const EcPrivateKey<Curve>*>(key);
}

template <class Curve>
Status ec_status(const void* key) {
  return ec_key<Curve>(key).status();
}

template <class Curve>
Status start_ecdsa(Task& task, const SignRequest& request) {
  const EcPrivateKey<Curve>& key = ec_key<Curve>(request.key);
  const HashAlgorithm& algorithm = *request.scheme.hash;
  std::array<std::uint8_t, max_digest_size> digest{};
  FERRULE_TRY(
      hash(algorithm, request.message, digest, ferrule::detail::hashing_route(key.route())));
  return task.start<DerEcdsaSigning<Curve>>(key, Bytes{digest}.first(algorithm.digest_size),
                                            request.random, request.output, request.size);
}

template <class Curve>
Status check_ec_matches(const void* key, const PublicKeyInfo& certified) {
  if (certified.type != key_type_of<Curve>) return Status::key_certificate_mismatch;
  std::array<std::uint8_t, Curve::public_key_size> point{};
  FERRULE_TRY(EcPublicKeyDerivation<Curve>{ec_key<Curve>(key), point}.wait());
  if (certified.key.size() != point.size()) return Status::unsupported_point_format;
  return same_bytes(point, certified.key) ? Status::ok : Status::key_certificate_mismatch;
}

template <class Curve>
constexpr SignerType ec_signer(std::span<const SchemeInfo> schemes) {
  return {schemes, Signer::workspace_for<Curve>, &ec_status<Curve>, &start_ecdsa<Curve>,
          &check_ec_matches<Curve>};
}

// Copies of the descriptions alone, so that signing does not link verification.
constexpr std::array<SchemeInfo, 1> p256_schemes{ecdsa_p256_sha256};
constexpr std::array<SchemeInfo, 1> p384_schemes{ecdsa_p384_sha384};

}  // namespace

template <>
constinit const SignerType EcSigner<P256>::type = ec_signer<P256>(p256_schemes);
template <>
constinit const SignerType EcSigner<P384>::type = ec_signer<P384>(p384_schemes);

}  // namespace detail
}  // namespace ferrule::pki
