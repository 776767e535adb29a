// A private key of any type, in memory or in a device, as the protocols use it.
#pragma once

#include "ferrule/pki/signature_scheme.hpp"

namespace ferrule::pki {

namespace detail {

struct SignRequest {
  const void* key;
  const SchemeInfo& scheme;
  Bytes message;
  Random& random;
  MutableBytes output;
  std::size_t& size;
};

// One for each type of key.
struct SignerType {
  std::span<const SchemeInfo> schemes;
  std::size_t workspace_size;
  Status (*status)(const void* key);
  Status (*start_sign)(Task&, const SignRequest&);
  Status (*check_matches)(const void* key, const PublicKeyInfo&);
};

template <class Curve>
struct EcSigner {
  static const SignerType type;
};
template <>
const SignerType EcSigner<P256>::type;
template <>
const SignerType EcSigner<P384>::type;

}  // namespace detail

// Points to the key, which must outlive it and may be set later. It links that key type alone.
class Signer {
 public:
  template <class Curve>
  constexpr Signer(const EcPrivateKey<Curve>& key)
      : key_{&key}, type_{&detail::EcSigner<Curve>::type} {}
  template <class Curve>
  Signer(const EcPrivateKey<Curve>&&) = delete;

  // What a task needs to sign with a key on this curve.
  template <class Curve>
  static constexpr std::size_t workspace_for = Task::workspace_for<detail::DerEcdsaSigning<Curve>>;
  std::size_t workspace_size() const { return type_->workspace_size; }

  // The key's own status: ok once it is set.
  Status status() const { return type_->status(key_); }
  KeyType key_type() const { return schemes().front().key_type; }
  std::size_t max_signature_size() const { return schemes().front().max_signature_size; }

  // The schemes that it can sign with, the best first.
  std::span<const SchemeInfo> schemes() const { return type_->schemes; }
  // Null if that is not one of them.
  const SchemeInfo* find_scheme(std::uint16_t tls_code) const;

  // Hashes `message` now, and leaves the rest in `task`. When that succeeds, `output` starts with
  // the signature as TLS and X.509 send it, and `size` is its length; both must outlive the task.
  // `output` has at least max_signature_size() bytes.
  Status start_sign(Task& task, const SchemeInfo& scheme, Bytes message, Random& random,
                    MutableBytes output, std::size_t& size) const;

  // key_certificate_mismatch unless this is the private half of `key`. It derives the public half
  // and waits for that, so call it once, at set-up.
  Status check_matches(const PublicKeyInfo& key) const { return type_->check_matches(key_, key); }

 private:
  const void* key_;
  const detail::SignerType* type_;
};

}  // namespace ferrule::pki
