// Ephemeral Diffie-Hellman (RFC 8446, 4.2.8.2 and 7.4.2).
#include <optional>

#include "ferrule/crypto/ecdh.hpp"
#include "ferrule/crypto/x25519.hpp"
#include "tls/v13/key_exchange.hpp"

namespace ferrule::tls {
namespace {

using detail::KeyExchange;
using detail::Shares;

struct X25519Kind {
  static constexpr std::size_t share_size = x25519_size, secret_size = x25519_size;
  using PrivateKey = X25519PrivateKey;
  using Derivation = X25519PublicKeyDerivation;

  struct Agreement : X25519Agreement {
    Agreement(const PrivateKey& key, const Shares& shares)
        : X25519Agreement{key, shares.peer, shares.secret} {}
  };
};

template <class Curve>
struct WeierstrassKind {
  static constexpr std::size_t share_size = Curve::public_key_size;
  static constexpr std::size_t secret_size = Curve::shared_secret_size;
  using PrivateKey = EcPrivateKey<Curve>;
  using Derivation = EcPublicKeyDerivation<Curve>;

  class Agreement {
   public:
    Agreement(const PrivateKey& key, const Shares& shares)
        : peer_{shares.peer, shares.route}, agreement_{key, peer_, shares.secret} {}
    Status poll() { return agreement_.poll(); }

   private:
    EcPublicKey<Curve> peer_;
    EcdhAgreement<Curve> agreement_;
  };
};

template <class Kind>
class DiffieHellman {
 public:
  explicit DiffieHellman(Shares& shares) : shares_{shares} {}

  Status poll() {
    if (!shares_.has_own) FERRULE_TRY(make_own_share());
    if (shares_.peer.empty()) return Status::pending;
    // The length also rules out compressed points, which TLS 1.3 forbids.
    if (shares_.peer.size() != Kind::share_size) return Status::key_share_invalid;
    if (!agreement_) agreement_.emplace(key_, shares_);
    const Status status = agreement_->poll();
    const bool is_peers_fault = status == Status::unsupported_point_format ||
                                status == Status::point_not_on_curve ||
                                status == Status::point_of_small_order;
    return is_peers_fault ? Status::key_share_invalid : status;
  }

 private:
  Status make_own_share() {
    if (!derivation_) {
      FERRULE_TRY(key_.generate(*shares_.random, shares_.route));
      derivation_.emplace(key_, shares_.own);
    }
    FERRULE_TRY(derivation_->poll());
    shares_.has_own = true;
    return Status::ok;
  }

  Shares& shares_;
  typename Kind::PrivateKey key_;
  std::optional<typename Kind::Derivation> derivation_;
  std::optional<typename Kind::Agreement> agreement_;
};

template <class Kind>
Status start(Task& task, Shares& shares) {
  return task.start<DiffieHellman<Kind>>(shares);
}

template <class Kind>
constexpr KeyExchange exchange{Kind::share_size, Kind::secret_size,
                               Task::workspace_for<DiffieHellman<Kind>>, &start<Kind>};

}  // namespace

constinit const Group x25519{0x001d, "x25519", &exchange<X25519Kind>};
constinit const Group secp256r1{0x0017, "secp256r1", &exchange<WeierstrassKind<P256>>};
constinit const Group secp384r1{0x0018, "secp384r1", &exchange<WeierstrassKind<P384>>};

}  // namespace ferrule::tls
