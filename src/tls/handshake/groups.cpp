// The groups that use one curve.
#include "ferrule/crypto/ecdh.hpp"
#include "tls/handshake/diffie_hellman.hpp"

namespace ferrule::tls {
namespace {

using detail::KeyExchange;

template <class Curve>
struct WeierstrassKind {
  static constexpr std::size_t share_size = Curve::public_key_size;
  static constexpr std::size_t secret_size = Curve::shared_secret_size;
  using PrivateKey = EcPrivateKey<Curve>;
  using Generation = EcKeyGeneration<Curve>;
  using Agreement = EcdhAgreement<Curve>;
};

template <class Kind>
constexpr KeyExchange exchange_on{KeyExchange::side<detail::DiffieHellman<Kind>>,
                                  KeyExchange::side<detail::DiffieHellman<Kind>>, Kind::secret_size,
                                  /*serves_12=*/true};

}  // namespace

constinit const Group x25519{0x001d, "x25519", &exchange_on<detail::X25519Kind>};
constinit const Group secp256r1{0x0017, "secp256r1", &exchange_on<WeierstrassKind<P256>>};
constinit const Group secp384r1{0x0018, "secp384r1", &exchange_on<WeierstrassKind<P384>>};
constinit const Group secp521r1{0x0019, "secp521r1", &exchange_on<WeierstrassKind<P521>>};

}  // namespace ferrule::tls
