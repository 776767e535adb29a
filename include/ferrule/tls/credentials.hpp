// How each side proves who it is, and how it checks the other.
#pragma once

#include "ferrule/pki/chain_verifier.hpp"
#include "ferrule/pki/signer.hpp"

namespace ferrule::tls {

// A certificate chain, leaf first, and the leaf's key. The key's own route applies to its signing.
struct Identity {
  pki::Bundle chain;
  pki::Signer key;

  // Whether the key is the leaf's. It costs as much as a signature, so call it once, at set-up.
  Status check() const;
};

// A key that both sides were given beforehand. Make it at least 16 random bytes: one handshake is
// enough to test guesses at a password. The identity travels in the clear.
struct Psk {
  static constexpr std::size_t max_key_size = 64, max_identity_size = 255;

  Bytes identity;
  Bytes key;
  const HashAlgorithm* hash = &sha256;  // TLS 1.3 uses the key only with suites of this hash.
};

namespace detail {
struct ChainReceiver;
extern const ChainReceiver chain_receiver;
}  // namespace detail

// Takes the place of a policy for a side that takes no certificates. It links no X.509.
struct NoCertificates {
  explicit NoCertificates() = default;
};
inline constexpr NoCertificates no_certificates{};

// The peers' certificates that are accepted. There is no way to accept them all.
class Trust {
 public:
  // The policy's schemes are also those accepted for the peer's own signature. Its purpose is set
  // by the peer's role.
  constexpr Trust(const pki::ChainPolicy& policy)
      : policy_{policy}, receiver_{&detail::chain_receiver} {}
  constexpr Trust(NoCertificates /*none*/)
      : policy_{pki::TrustAnchors{Bytes{}}, {}, pki::TimePolicy::at(0)} {}

  constexpr bool takes_certificates() const { return receiver_ != nullptr; }
  constexpr const pki::ChainPolicy& policy() const { return policy_; }

 private:
  friend detail::ChainReceiver;

  pki::ChainPolicy policy_;
  const detail::ChainReceiver* receiver_ = nullptr;
};

}  // namespace ferrule::tls
