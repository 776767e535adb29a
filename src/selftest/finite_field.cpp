#include "ferrule/crypto/dh.hpp"
#include "ferrule/crypto/dsa.hpp"
#include "selftest/modular.hpp"

namespace ferrule::selftest {
namespace {

// RFC 6979, A.2.1: "sample", with SHA-256.
constexpr auto dsa_p = hex_literal(
    "86f5ca03dcfeb225063ff830a0c769b9dd9d6153ad91d7ce27f787c43278b447"
    "e6533b86b18bed6e8a48b784a14c252c5be0dbf60b86d6385bd2f12fb763ed88"
    "73abfd3f5ba2e0a8c0a59082eac056935e529daf7c610467899c77adedfc846c"
    "881870b7b19b2b58f9be0521a17002e3bdd6b86685ee90b3d9a1b02b782b1779");
constexpr auto dsa_q = hex_literal("996f967f6c8e388d9e28d01e205fba957a5698b1");
constexpr auto dsa_g = hex_literal(
    "07b0f92546150b62514bb771e2a0c0ce387f03bda6c56b505209ff25fd3c133d"
    "89bbcd97e904e09114d9a7defdeadfc9078ea544d2e401aeecc40bb9fbbf78fd"
    "87995a10a1c27cb7789b594ba7efb5c4326a9fe59a070e136db77175464adca4"
    "17be5dce2f40d10a46a3a3943f26ab7fd9c0398ff8c76ee0a56826a8a88f1dbd");
constexpr auto dsa_x = hex_literal("411602cb19a6ccc34494d79d98ef1e7ed5af25f7");
constexpr auto dsa_digest =
    hex_literal("af2bdbe1aa9b6ec1e2ade1d694f41fc71a831d0268e9891562113d8a62add1bf");
constexpr auto dsa_signature = hex_literal(
    "81f2f5850be5bc123c43f71a3033e9384611c5454cdd914b65eb6c66a8aaad27"
    "299bee6b035f5e89");

// RFC 5114, A.1.
constexpr auto dh_p = hex_literal(
    "b10b8f96a080e01dde92de5eae5d54ec52c99fbcfb06a3c69a6a9dca52d23b61"
    "6073e28675a23d189838ef1e2ee652c013ecb4aea906112324975c3cd49b83bf"
    "accbdd7d90c4bd7098488e9c219a73724effd6fae5644738faa31a4ff55bccc0"
    "a151af5f0dc8b4bd45bf37df365c1a65e68cfda76d4da708df1fb2bc2e4a4371");
constexpr auto dh_q = hex_literal("f518aa8781a8df278aba4e7d64b7cb9d49462353");
constexpr auto dh_g = hex_literal(
    "a4d1cbd5c3fd34126765a442efb99905f8104dd258ac507fd6406cff14266d31"
    "266fea1e5c41564b777e690f5504f213160217b4b01b886a5e91547f9e2749f4"
    "d7fbd7d3b9a92ee1909d0d2263f80a76a6a24c087a091f531dbf0a0169b6a28a"
    "d662a4d18e73afa32d779d5918d08bc8858f4dcef97c2a24855e6eeb22b3b2e5");
constexpr auto dh_x = hex_literal("9392c9f9eb6a7a6a9022f7d83e7223c6835bbdda");
constexpr auto dh_y = hex_literal(
    "717a6cb053371ff4a3b932941c1e5663f861a1d6ad34ae66576dfb98f6c6cbf9"
    "ddd5a56c7833f6bcfdff095582ad868e440e8d09fd769e3ceccdc3d3b1e4cfa0"
    "57776caaf9739b6a9fee8e7411f8d6dac09d6a4edb46cc2b5d5203090eae6126"
    "311e53fd2c14b574e6a3109a3da1be41bdceaa186f5ce06716a2b6a07b3c33fe");
constexpr auto dh_peer = hex_literal(
    "2a853b3d92197501b9015b2deb3ed84f5e021dcc3e52f109d3273d2b7521281c"
    "babe0e76ff5727fa8acce26956ba9a1fca26f20228d8693feb10841d84a73600"
    "54ece5a7f5b7a61ad3dfb3c60d2e43106d8727da37df9cce95b478755d06bcea"
    "8f9d45965f75a5f3d1df3701165fc9e50c4279ceb07f989540ae96d5d88ed776");
constexpr auto dh_secret = hex_literal(
    "5c804f454d30d9c4df85271f93528c91df6b48ab5f80b3b59caac1b28f8acba9"
    "cd3e39f3cb614525d9521d2e644c53b807b810f340062f257d7d6fbfe8d5e8f0"
    "72e9b6e9afda9413eafb2e8b0699b1fb5a0caceddeaead7e9cfbb36ae2b42083"
    "5bd83a19fb0b5e96bf8fa4d09e345525167ecd9155416f46f408ed31b63c6e6d");

}  // namespace

Status dsa(Route route) {
  const legacy::DsaPrivateKey key{legacy::DsaParameters{{dsa_p, dsa_q, dsa_g}, route}, dsa_x,
                                  route};
  std::array<std::uint8_t, dsa_signature.size()> signature{};
  FERRULE_TRY(
      expect_no_refusal(dsa_sign_deterministic(key, ferrule::sha256, dsa_digest, signature)));
  FERRULE_TRY(expect(signature, dsa_signature));
  legacy::DsaPublicKey public_key;
  FERRULE_TRY(public_key.derive(key));
  FERRULE_TRY(expect_no_refusal(dsa_verify(public_key, dsa_digest, dsa_signature)));
  return expect_refusal(dsa_verify(public_key, spoilt(dsa_digest), dsa_signature),
                        Status::signature_mismatch);
}

Status dh(Route route) {
  const legacy::DhParameters parameters{{dh_p, dh_q, dh_g}, route};
  const DhPrivateKey key{parameters, dh_x, route};
  DhPublicKey public_key;
  FERRULE_TRY(expect_no_refusal(public_key.derive(key)));
  if (!same_bytes(public_key.bytes(), dh_y)) return Status::self_test_failed;
  FERRULE_TRY(expect_refusal(public_key.set(parameters, spoilt(dh_peer), route),
                             Status::public_key_invalid));
  FERRULE_TRY(expect_no_refusal(public_key.set(parameters, dh_peer, route)));
  std::array<std::uint8_t, dh_secret.size()> secret{};
  FERRULE_TRY(ferrule::dh(key, public_key, secret));
  return expect(secret, dh_secret);
}

}  // namespace ferrule::selftest
