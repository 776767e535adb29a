// Elliptic curves. Keys, nonces and shared secrets are secret.
#include <algorithm>

#include "constant_time/guest/inputs.hpp"
#include "ferrule/crypto/ecdh.hpp"
#include "ferrule/crypto/ecdsa.hpp"
#include "ferrule/crypto/eddsa.hpp"
#include "ferrule/crypto/sm2_encryption.hpp"
#include "ferrule/crypto/sm2_key_agreement.hpp"
#include "ferrule/crypto/x25519.hpp"
#include "ferrule/crypto/x448.hpp"

namespace ferrule::timing {
namespace {

// The generator serves as the peer's key, and costs nothing to make.
template <class Curve>
EcPublicKey<Curve> peer_on() {
  std::array<std::uint8_t, Curve::public_key_size> encoded{4};
  if constexpr (std::is_same_v<Curve, P256>) {
    std::ranges::copy(P256::all_parameters.generator, &encoded[1]);
  } else {
    std::ranges::copy(Curve::parameters.generator, &encoded[1]);
  }
  return EcPublicKey<Curve>{encoded};
}

// A generated key is never an edge value, so the public key is that of a given one.
template <class Curve>
Status make_key() {
  SecretRandom random;
  EcPrivateKey<Curve> key;
  FERRULE_TRY(key.generate(random));
  Concealed<Curve::private_key_size> scalar;
  FERRULE_TRY(key.set(scalar));
  FERRULE_TRY(key.export_to(scalar));
  return EcPublicKey<Curve>{}.derive(key);
}

template <class Curve>
Status agree() {
  const EcPrivateKey<Curve> key{Concealed<Curve::private_key_size>{}};
  std::array<std::uint8_t, Curve::shared_secret_size> secret;
  return ecdh(key, peer_on<Curve>(), secret);
}

template <class Curve>
Status agree_in_steps() {
  const EcPrivateKey<Curve> key{Concealed<Curve::private_key_size>{}};
  const EcPublicKey<Curve> peer = peer_on<Curve>();
  std::array<std::uint8_t, Curve::shared_secret_size> secret;
  return poll_to_end(EcdhAgreement<Curve>{key, peer, secret});
}

template <class Curve>
Status sign_hedged() {
  const EcPrivateKey<Curve> key{Concealed<Curve::private_key_size>{}};
  SecretRandom random;
  std::array<std::uint8_t, Curve::signature_size> signature;
  return ecdsa_sign(key, Concealed<32>{}, random, signature);
}

template <class Curve>
Status sign_deterministically_in_steps() {
  const EcPrivateKey<Curve> key{Concealed<Curve::private_key_size>{}};
  std::array<std::uint8_t, Curve::signature_size> signature;
  return poll_to_end(EcdsaSigning<Curve>{key, sha256, Concealed<32>{}, signature});
}

template <class Curve>
Status sign_eddsa() {
  SecretRandom random;
  EddsaPrivateKey<Curve> key;
  FERRULE_TRY(key.generate(random));
  conceal(key.job_key().secret);
  std::array<std::uint8_t, Curve::signature_size> signature;
  return eddsa_sign(key, Concealed<40>{}, signature);
}

template <class Key, std::size_t Size, auto Derive, auto Agree>
Status montgomery() {
  SecretRandom random;
  Key key;
  FERRULE_TRY(key.generate(random));
  FERRULE_TRY(key.set(Concealed<Size>{}));
  std::array<std::uint8_t, Size> output;
  FERRULE_TRY(Derive(key, output));
  return Agree(key, public_bytes(Size), output);
}

Status sign_sm2() {
  SecretRandom random;
  std::array<std::uint8_t, Sm2Curve::signature_size> signature;
  return sm2_sign(Sm2PrivateKey{Concealed<32>{}}, peer_on<Sm2Curve>(), sm2_default_id,
                  Concealed<40>{}, random, signature);
}

template <Sm2Format Format>
Status encrypt_sm2() {
  const Sm2PrivateKey key{Concealed<32>{}};
  Sm2PublicKey half;
  FERRULE_TRY(half.derive(key));
  ct::declassify(half.bytes());
  SecretRandom random;
  Concealed<40> text;
  std::array<std::uint8_t, sm2_max_ciphertext_size(40, Format)> storage;
  const Result<std::size_t> size = sm2_encrypt(half, Format, text, random, storage);
  FERRULE_TRY(size.status());
  const Bytes sealed = Bytes{storage}.first(size.value());
  ct::declassify(sealed);
  return sm2_decrypt(key, Format, sealed, text).status();
}

// The initiator's check of the confirmation fails, as nobody plays the peer.
template <Sm2Role Role>
Status agree_sm2() {
  const Sm2PrivateKey key{Concealed<32>{}};
  const Sm2PublicKey point = peer_on<Sm2Curve>();
  SecretRandom random;
  std::array<std::uint8_t, 32> output;
  Sm2KeyAgreement side{Role, key, point, sm2_default_id};
  FERRULE_TRY(side.start(random));
  ct::declassify(side.ephemeral_key().bytes());
  FERRULE_TRY(side.receive(point, sm2_default_id, point));
  FERRULE_TRY(side.confirmation(output));
  if (Role == Sm2Role::responder) return side.finish_unconfirmed(output);
  return side.finish(public_bytes(32), output) == Status::ok ? Status::result_check_failed
                                                             : Status::ok;
}

constexpr Operation curves[] = {
    {"p256-keygen", make_key<P256>},
    {"p256-ecdh", agree<P256>},
    {"p256-ecdh-in-steps", agree_in_steps<P256>},
    {"p256-sign", sign_hedged<P256>},
    {"p256-sign-in-steps", sign_deterministically_in_steps<P256>},
    {"p384-keygen", make_key<P384>},
    {"p384-ecdh-in-steps", agree_in_steps<P384>},
    {"p384-sign-in-steps", sign_deterministically_in_steps<P384>},
    {"p521-keygen", make_key<P521>},
    {"p521-ecdh", agree<P521>, Kind::large},
    {"p521-sign", sign_hedged<P521>},
    {"brainpool256-keygen", make_key<BrainpoolP256r1>},
    {"brainpool256-ecdh", agree<BrainpoolP256r1>},
    {"brainpool256-sign", sign_hedged<BrainpoolP256r1>},
    {"brainpool384-keygen", make_key<BrainpoolP384r1>, Kind::large},
    {"brainpool384-ecdh", agree<BrainpoolP384r1>, Kind::large},
    {"brainpool384-sign", sign_hedged<BrainpoolP384r1>, Kind::large},
    {"brainpool512-keygen", make_key<BrainpoolP512r1>, Kind::large},
    {"brainpool512-ecdh", agree<BrainpoolP512r1>, Kind::large},
    {"brainpool512-sign", sign_hedged<BrainpoolP512r1>, Kind::large},
    {"sm2-keygen", make_key<Sm2Curve>},
    {"sm2-ecdh", agree<Sm2Curve>, Kind::large},
    {"sm2-sign", sign_sm2},
    {"sm2-encrypt-decrypt", encrypt_sm2<Sm2Format::der>},
    {"sm2-agree-responder", agree_sm2<Sm2Role::responder>},
    {"sm2-agree-initiator", agree_sm2<Sm2Role::initiator>, Kind::large},
    {"ed25519-keygen-sign", sign_eddsa<Ed25519>},
    {"ed448-keygen-sign", sign_eddsa<Ed448>},
    {"x25519-keygen-agree", montgomery<X25519PrivateKey, x25519_size, x25519_public_key, x25519>},
    {"x448-keygen-agree", montgomery<X448PrivateKey, x448_size, x448_public_key, x448>},
};

}  // namespace

constinit const Operations curve_operations{curves};

}  // namespace ferrule::timing
