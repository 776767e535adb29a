#include "ferrule/crypto/x25519.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {
namespace {

// RFC 7748, 6.1.
constexpr auto alice_private =
    hex_literal("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a");
constexpr auto alice_public =
    hex_literal("8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a");
constexpr auto bob_public =
    hex_literal("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f");
constexpr auto shared_secret =
    hex_literal("4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742");

constexpr std::array<std::uint8_t, x25519_size> small_order_point{1};

}  // namespace

Status x25519(Route route) {
  const X25519PrivateKey key{alice_private, route};
  std::array<std::uint8_t, x25519_size> output{};
  FERRULE_TRY(x25519_public_key(key, output));
  FERRULE_TRY(expect(output, alice_public));
  FERRULE_TRY(ferrule::x25519(key, bob_public, output));
  FERRULE_TRY(expect(output, shared_secret));
  return expect_refusal(ferrule::x25519(key, small_order_point, output),
                        Status::point_of_small_order);
}

}  // namespace ferrule::selftest
