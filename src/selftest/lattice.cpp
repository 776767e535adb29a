// The standards print no examples, so the answers are OpenSSL's.
#include "ferrule/crypto/ml_dsa.hpp"
#include "ferrule/crypto/ml_kem.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {
namespace {

using Answer = std::array<std::uint8_t, 32>;

// Seeds and randomness are the bytes 0, 1, 2 and so on.
constexpr auto counting = [] {
  std::array<std::uint8_t, 64> bytes{};
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<std::uint8_t>(i);
  return bytes;
}();

// `secret` depends on all of the public key, and `rejection` on all of the ciphertext.
template <class Set>
Status check_ml_kem(Route route, const Answer& secret, const Answer& rejection) {
  MlKemPrivateKey<Set> key;
  FERRULE_TRY(key.set_seed(counting, route));
  const detail::KnownRandomness randomness{Bytes{counting}.first<32>()};
  std::array<std::uint8_t, Set::ciphertext_size> ciphertext{};
  Answer output{};
  FERRULE_TRY(MlKemEncapsulation<Set>{key.public_key(), randomness, ciphertext, output}.wait());
  FERRULE_TRY(expect(output, secret));
  FERRULE_TRY(ml_kem_decapsulate(key, ciphertext, output));
  FERRULE_TRY(expect(output, secret));
  ciphertext[ciphertext.size() / 2] ^= 1;
  FERRULE_TRY(ml_kem_decapsulate(key, ciphertext, output));
  return expect(output, rejection);
}

// `fingerprint` is the SHAKE256 of the deterministic signature.
template <class Set>
Status check_ml_dsa(Route route, const Answer& fingerprint) {
  const Bytes message = bytes_of("abc"), context = bytes_of("self-test");
  MlDsaPrivateKey<Set> key;
  FERRULE_TRY(key.set_seed(Bytes{counting}.first(Set::seed_size), route));
  std::array<std::uint8_t, Set::signature_size> signature{};
  FERRULE_TRY(ml_dsa_sign_deterministic(key, message, signature, context));
  Answer output{};
  FERRULE_TRY(ferrule::shake256(signature, output, detail::hashing_route(route)));
  FERRULE_TRY(expect(output, fingerprint));
  FERRULE_TRY(expect_acceptance(ml_dsa_verify(key.public_key(), message, signature, context),
                                Status::signature_mismatch));
  return expect_refusal(ml_dsa_verify(key.public_key(), message, signature),
                        Status::signature_mismatch);
}

}  // namespace

Status ml_kem_512(Route route) {
  static constexpr Answer secret =
      hex_literal("40a832e418f10e1000bda5faef8f682e85039dc6572dad28e436b65021031b6f");
  static constexpr Answer rejection =
      hex_literal("763872c9309ead4784bfd5edbe42e5179c6f5f18f879568c5e062bd70df74ece");
  return check_ml_kem<MlKem512>(route, secret, rejection);
}

Status ml_kem_768(Route route) {
  static constexpr Answer secret =
      hex_literal("42f558b0bc5d700a911b0fc67f62376f7aee4667f1969e03f18bdfdf3c59fbdc");
  static constexpr Answer rejection =
      hex_literal("8b2bc7757bbe3b30d630cc161b7309b85edb5b2df9d12a6e69805815ae4dd8d8");
  return check_ml_kem<MlKem768>(route, secret, rejection);
}

Status ml_kem_1024(Route route) {
  static constexpr Answer secret =
      hex_literal("738a88cd9a25861e9a37c65a67ec1b39f069aed9646ede89410ace47a96a9b57");
  static constexpr Answer rejection =
      hex_literal("022b6c43387e8c4a58247cf730f915e267f143ec9b8a0956fd775dd86dd97972");
  return check_ml_kem<MlKem1024>(route, secret, rejection);
}

Status ml_dsa_44(Route route) {
  static constexpr Answer fingerprint =
      hex_literal("c9b3c95e85d59157da53345f408236a996c078c5280b30872150c495ffaf06d6");
  return check_ml_dsa<MlDsa44>(route, fingerprint);
}

Status ml_dsa_65(Route route) {
  static constexpr Answer fingerprint =
      hex_literal("2cd47a65266c96be1bcee6281273fa35c252e0c6ebc0baf05ccdb91f23a0cef4");
  return check_ml_dsa<MlDsa65>(route, fingerprint);
}

Status ml_dsa_87(Route route) {
  static constexpr Answer fingerprint =
      hex_literal("2406bacfce451872e1d488417bfe4a273350b8a63a9e537eea79516677d60cb9");
  return check_ml_dsa<MlDsa87>(route, fingerprint);
}

}  // namespace ferrule::selftest
