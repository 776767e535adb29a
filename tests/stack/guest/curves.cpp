// Each makes a key, and uses it with a peer's public key and on a digest.
#include <optional>

#include "ferrule/crypto/ecdh.hpp"
#include "ferrule/crypto/ecdsa.hpp"
#include "ferrule/crypto/eddsa.hpp"
#include "ferrule/crypto/sm2_encryption.hpp"
#include "ferrule/crypto/sm2_key_agreement.hpp"
#include "ferrule/crypto/x25519.hpp"
#include "ferrule/crypto/x448.hpp"
#include "key_files.hpp"

namespace ferrule::test::guest {
namespace {

template <class Curve>
Status sign_by_ecdsa(const EcPrivateKey<Curve>& key, const EcPublicKey<Curve>& half, Bytes digest,
                     Random& random) {
  std::array<std::uint8_t, Curve::signature_size> signature{};
  FERRULE_WATCH("%-sign", ecdsa_sign(key, digest, random, signature));
  show_public("signature", signature);
  FERRULE_WATCH("%-sign", ecdsa_sign_deterministic(key, sha3_256, digest, signature));
  show_public("signature", signature);
  return watched("%-verify", [&] { return ecdsa_verify(half, digest, signature); });
}

[[gnu::noinline]] Status use_sm2(const Sm2PrivateKey& key, const Sm2PublicKey& half,
                                 const Sm2PublicKey& peer, Bytes digest, Random& random) {
  Secret<256> output, opened;
  Sm2KeyAgreement agreement{Sm2Role::initiator, key, half, sm2_default_id};
  const Bytes signature = output.first(Sm2Curve::signature_size);
  FERRULE_WATCH("%-sign", sm2_sign(key, half, sm2_default_id, digest, random, output));
  show_public("signature", signature);
  FERRULE_WATCH("%-verify", sm2_verify(half, sm2_default_id, digest, signature));
  for (const Sm2Format format : {Sm2Format::raw, Sm2Format::der}) {
    std::size_t size = 0;
    FERRULE_WATCH("%-encrypt", sized(size, sm2_encrypt(half, format, digest, random, output)));
    show_public("ciphertext", output.first(size));
    FERRULE_WATCH("%-decrypt", sm2_decrypt(key, format, output.first(size), opened).status());
  }
  FERRULE_WATCH("%-agree", agreement.start(random));
  FERRULE_WATCH("%-agree", agreement.receive(peer, sm2_default_id, peer));
  FERRULE_WATCH("%-agree", agreement.finish_unconfirmed(opened.first(32)));
  show_secret("agreed key", opened.first(32));
  return Status::ok;
}

template <class Curve>
Status weierstrass(Inputs inputs) {
  ShownRandom random, for_signing;
  EcPrivateKey<Curve> key, copy;
  EcPublicKey<Curve> half, peer;
  Secret<Curve::shared_secret_size> secret;
  KeyFiles files;
  FERRULE_WATCH("%-keygen", key.generate(random));
  FERRULE_WATCH("%-keygen", half.derive(key));
  show_secret("key", key.job_key().secret);
  show_public("public key", half.bytes());
  FERRULE_WATCH("set-key-%", peer.set(inputs[0]));
  FERRULE_WATCH("%-ecdh", ecdh(key, peer, secret));
  show_secret("shared secret", secret);
  if constexpr (std::is_same_v<Curve, Sm2Curve>) {
    FERRULE_TRY(use_sm2(key, half, peer, inputs[1], for_signing));
  } else {
    FERRULE_TRY(sign_by_ecdsa(key, half, inputs[1], for_signing));
  }
  FERRULE_TRY(files.pass_public(half, peer, {.compressed = true}));
  return files.pass_private(key, copy, {.compressed = true});
}

template <class Key, class PublicKey, auto Derive, auto Agree>
Status montgomery(Inputs inputs) {
  ShownRandom random;
  Key key, copy;
  PublicKey half{}, peer{};
  Secret<sizeof half> secret;
  KeyFiles files;
  FERRULE_WATCH("%-keygen", key.generate(random));
  FERRULE_WATCH("%-keygen", Derive(key, half));
  show_secret("key", key.job_key().secret);
  show_public("public key", half);
  FERRULE_WATCH("%", Agree(key, inputs[0], secret));
  show_secret("shared secret", secret);
  FERRULE_TRY(files.pass_public(half, peer));
  return files.pass_private(key, copy);
}

template <class Curve>
Status edwards(Inputs inputs) {
  ShownRandom random;
  EddsaPrivateKey<Curve> key, copy;
  EddsaPublicKey<Curve> half, peer;
  std::optional<EddsaVerifier<Curve>> verifier;
  std::array<std::uint8_t, Curve::signature_size> signature{};
  KeyFiles files;
  FERRULE_WATCH("%-keygen", key.generate(random));
  show_secret("key", key.job_key().secret);
  show_public("public key", key.public_key());
  FERRULE_WATCH("set-key-%", half.set(key.public_key()));
  FERRULE_WATCH("%-sign", eddsa_sign(key, inputs[0], signature));
  show_public("signature", signature);
  FERRULE_WATCH("%-verify", eddsa_verify(half, inputs[0], signature));
  FERRULE_WATCH("%-verify",
                (verifier.emplace(half, signature).update(inputs[0]), verifier->finish()));
  FERRULE_TRY(files.pass_public(half, peer));
  return files.pass_private(key, copy);
}

constexpr Scenario curves[] = {
    {"p256", weierstrass<P256>},
    {"p384", weierstrass<P384>},
    {"p521", weierstrass<P521>},
    {"brainpool256", weierstrass<BrainpoolP256r1>},
    {"brainpool384", weierstrass<BrainpoolP384r1>},
    {"brainpool512", weierstrass<BrainpoolP512r1>},
    {"sm2", weierstrass<Sm2Curve>},
    {"x25519", montgomery<X25519PrivateKey, pki::X25519PublicKey, x25519_public_key, x25519>},
    {"x448", montgomery<X448PrivateKey, pki::X448PublicKey, x448_public_key, x448>},
    {"ed25519", edwards<Ed25519>},
    {"ed448", edwards<Ed448>},
};

}  // namespace

constinit const Scenarios curve_scenarios{curves};

}  // namespace ferrule::test::guest
