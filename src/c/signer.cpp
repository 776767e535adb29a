// A key whose signatures come from the application's callback.
#include "ferrule/c/signer.h"

#include "base/memory.hpp"
#include "c/key.hpp"
#include "ferrule/port/port.hpp"
#include "pki/signing_schemes.hpp"

namespace ferrule::c {
namespace {

struct SignerKey {
  void clear() { signer = {}; }
  Status status() const { return signer.sign != nullptr ? Status::ok : Status::key_not_set; }

  ferrule_signer_t signer{};
  pki::KeyType type{};
};

// A type for each list of schemes, so that firmware links only the hashes of those that it uses.
template <const auto& Schemes>
struct SignerKeyFor : SignerKey {};

const SignerKey& signer_key_at(const void* key) { return *static_cast<const SignerKey*>(key); }

int algorithm_of(pki::SignatureKind kind) {
  if (kind == pki::SignatureKind::ecdsa) return FERRULE_SIGN_ECDSA;
  if (kind == pki::SignatureKind::ed25519) return FERRULE_SIGN_ED25519;
  return kind == pki::SignatureKind::rsa_pss ? FERRULE_SIGN_RSA_PSS : FERRULE_SIGN_RSA_PKCS1;
}

// Zero for RSA, where it is the modulus's.
constexpr std::size_t signature_size_of(pki::KeyType type) {
  if (type == pki::detail::key_type_of<P256>) return P256::signature_size;
  if (type == pki::detail::key_type_of<P384>) return P384::signature_size;
  if (type == pki::detail::key_type_of<P521>) return P521::signature_size;
  return type == pki::KeyType::ed25519 ? Ed25519::signature_size : 0;
}

// An operation, as task.hpp describes them.
class CallbackSigning {
 public:
  explicit CallbackSigning(const pki::detail::SignRequest& request)
      : signer_{signer_key_at(request.key).signer},
        output_{request.output.first(request.scheme.max_signature_size)},
        size_{request.size},
        exact_size_{signature_size_of(request.scheme.key_type)} {
    Bytes input = request.input;
    const bool is_kept = input.size() <= kept_.size();
    if (request.scheme.signs_digests() && !request.is_digest) {
      const Status hashed = hash(request.hash, input, kept_);
      if (hashed != Status::ok) status_ = hashed;
      input = Bytes{kept_}.first(request.hash.digest_size);
    } else if (is_kept) {
      copy_bytes(input, kept_);
      input = Bytes{kept_}.first(input.size());
    }
    signing_.algorithm = algorithm_of(request.scheme.kind);
    signing_.input = to_c(input);
    signing_.output = {output_.data(), exact_size_ != 0 ? exact_size_ : output_.size()};
    if (input.data() != kept_.data() && !request.input_lasts) (void)wait();
  }
  CallbackSigning(const CallbackSigning&) = delete;
  CallbackSigning& operator=(const CallbackSigning&) = delete;
  ~CallbackSigning() {
    if (is_under_way_ && signer_.cancel != nullptr) signer_.cancel(signer_.context, &signing_);
  }

  Status poll() {
    if (status_ != Status::pending) return status_;
    status_ = status_from_c(signer_.sign(signer_.context, &signing_), Status::engine_fault);
    is_under_way_ = status_ == Status::pending;
    // That would tell the caller that the signing goes on.
    if (status_ == Status::engine_overdue) status_ = Status::engine_timeout;
    if (status_ == Status::ok) status_ = finish();
    return status_;
  }

  Status wait() {
    while (poll() == Status::pending) port::relax();
    return status_;
  }

 private:
  Status finish() {
    std::size_t size = signing_.written;
    if (exact_size_ != 0 ? size != exact_size_ : size == 0 || size > output_.size()) {
      return Status::wrong_signature_size;
    }
    if (signing_.algorithm == FERRULE_SIGN_ECDSA) {
      const Result<std::size_t> encoded = ecdsa_signature_to_der(output_.first(size), output_);
      FERRULE_TRY(encoded.status());
      size = encoded.value();
    }
    size_ = size;
    return Status::ok;
  }

  ferrule_signer_t signer_;
  MutableBytes output_;
  std::size_t& size_;
  std::size_t exact_size_;
  ferrule_signing_t signing_{};
  Status status_ = Status::pending;
  bool is_under_way_ = false;
  std::array<std::uint8_t, 208> kept_{};  // As long a message as pki::Signer promises to keep.
};

Status signer_status(const void* key) { return signer_key_at(key).status(); }

Status start_callback(Task& task, const pki::detail::SignRequest& request) {
  return task.start<CallbackSigning>(request);
}

Result<Bytes> signer_public_half(const void* key, MutableBytes /*room*/) {
  const Bytes half = from_c(signer_key_at(key).signer.public_key);
  if (half.empty()) return Status::key_not_exportable;
  return half;
}

// A SubjectPublicKeyInfo ends in the key, in the form that the signer has.
Status check_signer_matches(const void* key, const pki::PublicKeyInfo& certified) {
  const Result<Bytes> half = signer_public_half(key, {});
  FERRULE_TRY(half.status());
  const bool is_same = certified.type == signer_key_at(key).type &&
                       half->size() >= certified.key.size() &&
                       half->size() <= certified.der.size() &&
                       same_bytes(half.value(), certified.der.last(half->size()));
  return is_same ? Status::ok : Status::key_certificate_mismatch;
}

constexpr KeyCode signer_key_code{&clear_key<SignerKey>, &signer_public_half};

}  // namespace
}  // namespace ferrule::c

template <const auto& Schemes>
struct ferrule::pki::detail::SignerFor<ferrule::c::SignerKeyFor<Schemes>> {
  static constexpr std::size_t workspace_size = Task::workspace_for<c::CallbackSigning>;
  static constexpr SignerType type{Schemes, workspace_size, &c::signer_status, &c::start_callback,
                                   &c::check_signer_matches};
};

using namespace ferrule;

namespace {

// `public_size` is zero if it varies.
template <const auto& Schemes>
ferrule_status_t hold_signer(ferrule_key_t* memory, const ferrule_signer_t* signer,
                             std::size_t public_size) {
  if (memory == nullptr) return ferrule_status_argument_invalid;
  c::Key& key = c::Held<c::Key>::make_in(*memory);
  c::SignerKey& object = key.hold<c::SignerKeyFor<Schemes>>(c::signer_key_code);
  if (signer == nullptr || signer->sign == nullptr) {
    return c::to_c(key.status = Status::argument_invalid);
  }
  const std::size_t given_size = signer->public_key.size;
  if (given_size != 0 && public_size != 0 && given_size != public_size) {
    return c::to_c(key.status = Status::wrong_key_size);
  }
  object = {*signer, Schemes.front().key_type};
  return c::to_c(key.status = Status::ok);
}

}  // namespace

ferrule_status_t ferrule_key_from_signer_p256(ferrule_key_t* key, const ferrule_signer_t* signer) {
  return hold_signer<pki::detail::p256_schemes>(key, signer, P256::public_key_size);
}

ferrule_status_t ferrule_key_from_signer_p384(ferrule_key_t* key, const ferrule_signer_t* signer) {
  return hold_signer<pki::detail::p384_schemes>(key, signer, P384::public_key_size);
}

ferrule_status_t ferrule_key_from_signer_p521(ferrule_key_t* key, const ferrule_signer_t* signer) {
  return hold_signer<pki::detail::p521_schemes>(key, signer, P521::public_key_size);
}

ferrule_status_t ferrule_key_from_signer_ed25519(ferrule_key_t* key,
                                                 const ferrule_signer_t* signer) {
  return hold_signer<pki::detail::ed25519_schemes>(key, signer, Ed25519::public_key_size);
}

ferrule_status_t ferrule_key_from_signer_rsa(ferrule_key_t* key, const ferrule_signer_t* signer) {
  return hold_signer<pki::detail::rsa_schemes>(key, signer, 0);
}
