// A private key of any type, in memory or in a device, as the protocols use it.
#pragma once

#include "ferrule/pki/signature_scheme.hpp"

namespace ferrule::pki {

namespace detail {

struct SignRequest {
  const void* key;
  const SchemeInfo& scheme;
  const HashAlgorithm& hash;
  Bytes input;  // The message, or its digest.
  bool is_digest;
  Random& random;
  MutableBytes output;
  std::size_t& size;
  bool input_lasts = false;  // Until the task ends.
};

// One for each type of key.
struct SignerType {
  std::span<const SchemeInfo> schemes;
  std::size_t workspace_size;
  Status (*status)(const void* key);
  Status (*start_sign)(Task&, const SignRequest&);
  Status (*check_matches)(const void* key, const PublicKeyInfo&);
};

// Only the types of key that can sign have one.
template <class Key>
struct SignerFor;

#define FERRULE_SIGNER(Key, Signing)                                            \
  template <>                                                                   \
  struct SignerFor<Key> {                                                       \
    static constexpr std::size_t workspace_size = Task::workspace_for<Signing>; \
    static const SignerType type;                                               \
  }
FERRULE_SIGNER(EcPrivateKey<P256>, DerEcdsaSigning<P256>);
FERRULE_SIGNER(EcPrivateKey<P384>, DerEcdsaSigning<P384>);
FERRULE_SIGNER(EcPrivateKey<P521>, DerEcdsaSigning<P521>);
FERRULE_SIGNER(Ed25519PrivateKey, Ed25519MessageSigning);
FERRULE_SIGNER(RsaPrivateKey, SizedRsaSigning<RsaPssSigning>);
#undef FERRULE_SIGNER

}  // namespace detail

// EcPrivateKey on P-256, P-384 or P-521, Ed25519PrivateKey and RsaPrivateKey.
template <class Key>
concept SigningKey = requires {
  detail::SignerFor<Key>::type;
};

// Points to the key, which must outlive it and may be set later. It links that key type alone.
class Signer {
 public:
  template <SigningKey Key>
  constexpr Signer(const Key& key) : key_{&key}, type_{&detail::SignerFor<Key>::type} {}
  template <SigningKey Key>
  Signer(const Key&&) = delete;

  // What a task needs to sign with a key of this type.
  template <SigningKey Key>
  static constexpr std::size_t workspace_for = detail::SignerFor<Key>::workspace_size;
  std::size_t workspace_size() const { return type_->workspace_size; }

  // The key's own status: ok once it is set.
  Status status() const { return type_->status(key_); }
  KeyType key_type() const { return schemes().front().key_type; }
  std::size_t max_signature_size() const { return schemes().front().max_signature_size; }

  // The schemes that it can sign with, the best first.
  std::span<const SchemeInfo> schemes() const { return type_->schemes; }
  // Null if that is not one of them.
  const SchemeInfo* find_scheme(std::uint16_t tls_code) const;

  // Reads `message` now, and leaves the rest in `task`. When that succeeds, `output` starts with
  // the signature as TLS and X.509 send it, and `size` is its length; both must outlive the task.
  // `output` has at least max_signature_size() bytes. Ed25519 signs a message of over 208 bytes
  // before this returns.
  Status start_sign(Task& task, const SchemeInfo& scheme, Bytes message, Random& random,
                    MutableBytes output, std::size_t& size) const;

  // The same for a message that outlives the task too. Then Ed25519 never signs before it returns.
  Status start_sign_lasting(Task& task, const SchemeInfo& scheme, Bytes message, Random& random,
                            MutableBytes output, std::size_t& size) const;

  // The same for a digest that the caller made with `hash`, which takes the place of the scheme's
  // own: TLS 1.2 pairs any hash with any curve. Ed25519 signs no digests: wrong_key_type.
  Status start_sign_digest(Task& task, const SchemeInfo& scheme, const HashAlgorithm& hash,
                           Bytes digest, Random& random, MutableBytes output,
                           std::size_t& size) const;

  // key_certificate_mismatch unless this is the private half of `key`. It may derive the public
  // half and wait for that, so call it once, at set-up.
  Status check_matches(const PublicKeyInfo& key) const { return type_->check_matches(key_, key); }

 private:
  Status start(Task& task, const detail::SignRequest& request) const;

  const void* key_;
  const detail::SignerType* type_;
};

}  // namespace ferrule::pki
