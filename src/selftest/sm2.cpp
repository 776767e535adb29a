#include "ferrule/crypto/ecdh.hpp"
#include "ferrule/crypto/sm2_encryption.hpp"
#include "ferrule/crypto/sm2_key_agreement.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {
namespace {
namespace sm2_example {

// GB/T 32918.5-2017, annexes A and C: one key and nonce sign "message digest" and encrypt
// "encryption standard".
constexpr auto scalar =
    hex_literal("3945208f7b2144b13f36e38ac6d39f95889393692860b51a42fb81ef4df7c5b8");
constexpr auto point = hex_literal(
    "04"
    "09f9df311e5421a150dd7d161e4bc5c672179fad1833fc076bb08ff356f35020"
    "ccea490ce26775a52dc6ea718cc1aa600aed05fbf35e084a6632f6072da9ad13");
constexpr auto nonce =
    hex_literal("59276e27d506861a16680f3ad9c02dccef3cc1fa3cdbe4ce6d54b80deac1bc21");
constexpr auto message = hex_literal("6d65737361676520646967657374");
constexpr auto digest =
    hex_literal("f0b43e94ba45accaace692ed534382eb17e6ab5a19ce7b31f4486fdfc0d28640");
constexpr auto signature = hex_literal(
    "f5a03b0648d2c4630eeac513e1bb81a15944da3827d5b74143ac7eaceee720b3"
    "b1b6aa29df212fd8763182bc0d421ca1bb9038fd1f7f42d4840b69c485bbc1aa");
constexpr auto plaintext = hex_literal("656e6372797074696f6e207374616e64617264");
constexpr auto ciphertext = hex_literal(
    "04"
    "04ebfc718e8d1798620432268e77feb6415e2ede0e073c0f4f640ecd2e149a73"
    "e858f9d81e5430a57b36daab8f950a3c64e6ee6a63094d99283aff767e124df0"
    "59983c18f809e262923c53aec295d30383b54e39d609d160afcb1908d0bd8766"
    "21886ca989ca9c7d58087307ca93092d651efa");
// The nonce times the public key: (x2, y2).
constexpr auto shared_point = hex_literal(
    "335e18d751e51f040e27d468138b7ab1dc86ad7f981d7d416222fd6ab3ed230d"
    "ab743ebcfb22d64f7b6ab791f70658f25b48fa93e54064fdbfbed3f0bd847ac9");

// Annex B, from the side of A.
constexpr auto a_scalar =
    hex_literal("81eb26e941bb5af16df116495f90695272ae2cd63d6c4ae1678418be48230029");
constexpr auto a_ephemeral =
    hex_literal("d4de15474db74d06491c440d305e012400990f3e390c7e87153c12db2ea60bb3");
constexpr auto b_point = hex_literal(
    "04"
    "6ae848c57c53c7b1b5fa99eb2286af078ba64c64591b8b566f7357d576f16dfb"
    "ee489d771621a27b36c5c7992062e9cd09a9264386f3fbea54dff69305621c4d");
constexpr auto b_ephemeral = hex_literal(
    "04"
    "acc27688a6f7b706098bc91ff3ad1bff7dc2802cdb14ccccdb0a90471f9bd707"
    "2fedac0494b2ffc4d6853876c79b8f301c6573ad0aa50f39fc87181e1a1b46fe");
constexpr auto a_confirmation =
    hex_literal("18c7894b3816df16cf07b05c5ec0bef5d655d58f779cc1b400a4f3884644db88");
constexpr auto b_confirmation =
    hex_literal("d3a0fe15dee185ceae907a6b595cc32a266ed7b3367e9983a896dc32fa20f8eb");
constexpr auto agreed_key = hex_literal("6c89347354de2484c60b4ab1fde4c6e5");

// The API never takes a nonce, so these two go to the jobs.
Status check_signing(Route route) {
  const job::Key key{scalar};
  std::array<std::uint8_t, Sm2Curve::signature_size> output{};
  job::Sm2Sign sign{{route, Sm2Curve::parameters, key, digest, nonce, output}};
  FERRULE_TRY(job::complete(sign));
  return expect(output, signature);
}

Status check_encrypting(Route route) {
  std::array<std::uint8_t, shared_point.size()> c1{}, product{};
  job::Sm2Encrypt encrypt{route, nonce, Bytes{point}.subspan(1), c1, product};
  FERRULE_TRY(job::complete(encrypt));
  FERRULE_TRY(expect(c1, Bytes{ciphertext}.subspan(1, c1.size())));
  return expect(product, shared_point);
}

}  // namespace sm2_example
}  // namespace

Status sm2_signature(Route route) {
  using namespace sm2_example;
  FERRULE_TRY(check_signing(route));
  const Sm2PublicKey key{point, route};
  FERRULE_TRY(expect_acceptance(key.status(), Status::point_not_on_curve));
  FERRULE_TRY(expect_acceptance(sm2_verify(key, sm2_default_id, message, signature),
                                Status::signature_mismatch));
  return expect_refusal(sm2_verify_digest(key, spoilt(digest), signature),
                        Status::signature_mismatch);
}

Status sm2_encryption(Route route) {
  using namespace sm2_example;
  FERRULE_TRY(check_encrypting(route));
  const Sm2PrivateKey key{scalar, route};
  std::array<std::uint8_t, plaintext.size()> output{};
  FERRULE_TRY(expect_acceptance(sm2_decrypt(key, Sm2Format::raw, ciphertext, output).status(),
                                Status::decryption_failed));
  FERRULE_TRY(expect(output, plaintext));
  auto forged = ciphertext;
  forged.back() ^= 1;
  return expect_refusal(sm2_decrypt(key, Sm2Format::raw, forged, output).status(),
                        Status::decryption_failed);
}

Status sm2_key_agreement(Route route) {
  using namespace sm2_example;
  const Sm2PrivateKey key{a_scalar, route};
  Sm2PublicKey own;
  FERRULE_TRY(own.derive(key));
  Sm2KeyAgreement exchange{Sm2Role::initiator, key, own, sm2_default_id};
  FERRULE_TRY(exchange.start_with_ephemeral(a_ephemeral));
  const Status received = exchange.receive(Sm2PublicKey{b_point, route}, sm2_default_id,
                                           Sm2PublicKey{b_ephemeral, route});
  FERRULE_TRY(expect_acceptance(received, Status::point_not_on_curve));

  std::array<std::uint8_t, Sm2KeyAgreement::confirmation_size> output{};
  FERRULE_TRY(exchange.confirmation(output));
  FERRULE_TRY(expect(output, a_confirmation));
  FERRULE_TRY(
      expect_acceptance(exchange.finish(b_confirmation, output), Status::key_confirmation_failed));
  return expect(output, agreed_key);
}

Status ecdh_sm2(Route route) {
  using namespace sm2_example;
  const Sm2PublicKey peer{point, route};
  FERRULE_TRY(expect_acceptance(peer.status(), Status::point_not_on_curve));
  std::array<std::uint8_t, Sm2Curve::shared_secret_size> output{};
  FERRULE_TRY(ecdh(Sm2PrivateKey{nonce, route}, peer, output));
  FERRULE_TRY(expect(output, Bytes{shared_point}.first(output.size())));
  return expect_refusal(Sm2PublicKey{spoilt(point), route}.status(), Status::point_not_on_curve);
}

}  // namespace ferrule::selftest
