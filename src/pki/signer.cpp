#include "ferrule/pki/signer.hpp"

#include "base/memory.hpp"
#include "pki/signing_schemes.hpp"

namespace ferrule::pki {

const SchemeInfo* Signer::find_scheme(std::uint16_t tls_code) const {
  for (const SchemeInfo& scheme : schemes()) {
    if (scheme.tls_code == tls_code) return &scheme;
  }
  return nullptr;
}

Status Signer::start_sign(Task& task, const SchemeInfo& scheme, Bytes message, Random& random,
                          MutableBytes output, std::size_t& size) const {
  return start(task, {key_, scheme, *scheme.hash, message, false, random, output, size});
}

Status Signer::start_sign_lasting(Task& task, const SchemeInfo& scheme, Bytes message,
                                  Random& random, MutableBytes output, std::size_t& size) const {
  return start(task, {key_, scheme, *scheme.hash, message, false, random, output, size, true});
}

Status Signer::start_sign_digest(Task& task, const SchemeInfo& scheme, const HashAlgorithm& hash,
                                 Bytes digest, Random& random, MutableBytes output,
                                 std::size_t& size) const {
  return start(task, {key_, scheme, hash, digest, true, random, output, size});
}

Status Signer::start(Task& task, const detail::SignRequest& request) const {
  task.cancel();
  request.size = 0;
  FERRULE_TRY(status());
  if (find_scheme(request.scheme.tls_code) == nullptr) return Status::wrong_key_type;
  if (request.is_digest) FERRULE_TRY(request.scheme.check_digest(request.hash, request.input));
  if (request.output.size() < max_signature_size()) return Status::output_too_small;
  return type_->start_sign(task, request);
}

namespace detail {
namespace {

template <class Key>
const Key& key_at(const void* key) {
  return *static_cast<const Key*>(key);
}

template <class Key>
Status status_at(const void* key) {
  return key_at<Key>(key).status();
}

class RequestDigest {
 public:
  RequestDigest(const SignRequest& request, Route route) : size_{request.hash.digest_size} {
    if (request.is_digest) {
      copy_bytes(request.input, bytes_);
    } else {
      status_ = hash(request.hash, request.input, bytes_, ferrule::detail::hashing_route(route));
    }
  }
  Status status() const { return status_; }
  Bytes bytes() const { return Bytes{bytes_}.first(size_); }

 private:
  std::array<std::uint8_t, max_digest_size> bytes_{};
  std::size_t size_;
  Status status_ = Status::ok;
};

template <class Curve>
Status start_ecdsa(Task& task, const SignRequest& request) {
  const auto& key = key_at<EcPrivateKey<Curve>>(request.key);
  const RequestDigest digest{request, key.route()};
  FERRULE_TRY(digest.status());
  return task.start<DerEcdsaSigning<Curve>>(key, digest.bytes(), request.random, request.output,
                                            request.size);
}

Status start_ed25519(Task& task, const SignRequest& request) {
  return task.start<Ed25519MessageSigning>(key_at<Ed25519PrivateKey>(request.key), request.input,
                                           request.input_lasts, request.output, request.size);
}

Status start_rsa(Task& task, const SignRequest& request) {
  static_assert(sizeof(RsaPssSigning) >= sizeof(RsaPkcs1Signing));
  const auto& key = key_at<RsaPrivateKey>(request.key);
  const RequestDigest digest{request, key.route()};
  FERRULE_TRY(digest.status());
  if (request.scheme.kind == SignatureKind::rsa_pkcs1) {
    return task.start<SizedRsaSigning<RsaPkcs1Signing>>(
        key, request.hash, digest.bytes(), request.random, request.output, request.size);
  }
  return task.start<SizedRsaSigning<RsaPssSigning>>(key, request.hash, digest.bytes(),
                                                    request.random, request.output, request.size);
}

Status matches_if(bool is_same) { return is_same ? Status::ok : Status::key_certificate_mismatch; }

template <class Curve>
Status check_ec_matches(const void* key, const PublicKeyInfo& certified) {
  FERRULE_TRY(matches_if(certified.type == key_type_of<Curve>));
  std::array<std::uint8_t, Curve::public_key_size> point{};
  FERRULE_TRY(EcPublicKeyDerivation<Curve>{key_at<EcPrivateKey<Curve>>(key), point}.wait());
  if (certified.key.size() != point.size()) return Status::unsupported_point_format;
  return matches_if(same_bytes(point, certified.key));
}

Status check_ed25519_matches(const void* key, const PublicKeyInfo& certified) {
  const auto& own = key_at<Ed25519PrivateKey>(key);
  FERRULE_TRY(own.status());
  return matches_if(certified.type == KeyType::ed25519 &&
                    same_bytes(own.public_key(), certified.key));
}

Status check_rsa_matches(const void* key, const PublicKeyInfo& certified) {
  const RsaPublicKey& own = key_at<RsaPrivateKey>(key).public_key();
  FERRULE_TRY(status_at<RsaPrivateKey>(key));
  return matches_if(certified.type == KeyType::rsa && same_bytes(own.modulus(), certified.key) &&
                    same_bytes(own.exponent(), certified.rsa_exponent));
}

template <class Key>
constexpr SignerType signer_type(std::span<const SchemeInfo> schemes,
                                 decltype(SignerType::start_sign) start_sign,
                                 decltype(SignerType::check_matches) check_matches) {
  return {schemes, Signer::workspace_for<Key>, &status_at<Key>, start_sign, check_matches};
}

template <class Curve>
constexpr SignerType ec_signer(std::span<const SchemeInfo> schemes) {
  return signer_type<EcPrivateKey<Curve>>(schemes, &start_ecdsa<Curve>, &check_ec_matches<Curve>);
}

}  // namespace

Ed25519MessageSigning::Ed25519MessageSigning(const Ed25519PrivateKey& key, Bytes message,
                                             bool lasts, MutableBytes output, std::size_t& size)
    : size_{size}, signing_{key, keep(message), output} {
  // A poll repeats the result.
  if (!lasts && message.size() > message_.size()) (void)signing_.wait();
}

Bytes Ed25519MessageSigning::keep(Bytes message) {
  if (message.size() > message_.size()) return message;
  copy_bytes(message, message_);
  return Bytes{message_}.first(message.size());
}

Status Ed25519MessageSigning::note_size(Status signing) {
  if (signing == Status::ok) size_ = Ed25519::signature_size;
  return signing;
}

constinit const SignerType SignerFor<EcPrivateKey<P256>>::type = ec_signer<P256>(p256_schemes);
constinit const SignerType SignerFor<EcPrivateKey<P384>>::type = ec_signer<P384>(p384_schemes);
constinit const SignerType SignerFor<EcPrivateKey<P521>>::type = ec_signer<P521>(p521_schemes);
constinit const SignerType SignerFor<Ed25519PrivateKey>::type =
    signer_type<Ed25519PrivateKey>(ed25519_schemes, &start_ed25519, &check_ed25519_matches);
constinit const SignerType SignerFor<RsaPrivateKey>::type =
    signer_type<RsaPrivateKey>(rsa_schemes, &start_rsa, &check_rsa_matches);

}  // namespace detail
}  // namespace ferrule::pki
