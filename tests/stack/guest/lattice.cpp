// Each makes a key and uses it. ML-DSA's input is a message.
#include "ferrule/crypto/ml_dsa.hpp"
#include "ferrule/crypto/ml_kem.hpp"
#include "key_files.hpp"

namespace ferrule::test::guest {
namespace {

template <class Set>
struct LatticeUser {
  Status generate() {
    FERRULE_WATCH("%-keygen", key.generate(random));
    show_secret("expanded key", key.expanded());
    show_public("public key", key.public_key().bytes());
    show_public("its hash", key.public_key().job_hash());
    FERRULE_WATCH("set-key-%", half.set(key.public_key().bytes()));
    return watched("%-import", [&] { return copy.set_expanded(key.expanded()); });
  }

  // A file holds the seed, or else the expanded key.
  Status pass_files() {
    FERRULE_TRY(files.pass_private(copy, copy));
    FERRULE_TRY(files.pass_private(key, copy));
    return files.pass_public(half, half, {}, files.storage());
  }

  ShownRandom random;
  detail::LatticePrivateKey<Set> key, copy;
  detail::LatticePublicKey<Set> half;
  KeyFiles files;
};

template <class Set>
Status ml_kem(Inputs /*inputs*/) {
  LatticeUser<Set> user;
  ShownRandom senders;
  std::array<std::uint8_t, Set::ciphertext_size> ciphertext{};
  Secret<Set::shared_secret_size> secret;
  FERRULE_TRY(user.generate());
  FERRULE_WATCH("%-encaps", ml_kem_encapsulate(user.half, senders, ciphertext, secret));
  show_public("ciphertext", ciphertext);
  for (const char* name : {"shared secret", "rejection secret"}) {
    FERRULE_WATCH("%-decaps", ml_kem_decapsulate(user.key, ciphertext, secret));
    show_secret(name, secret);
    ciphertext[0] ^= 1;
  }
  return user.pass_files();
}

template <class Set>
Status ml_dsa(Inputs inputs) {
  LatticeUser<Set> user;
  ShownRandom signers;
  std::array<std::uint8_t, Set::signature_size> signature{};
  FERRULE_TRY(user.generate());
  FERRULE_WATCH("%-sign", ml_dsa_sign(user.key, inputs[0], signers, signature));
  show_public("signature", signature);
  FERRULE_WATCH("%-verify", ml_dsa_verify(user.half, inputs[0], signature));
  return user.pass_files();
}

constexpr Scenario lattice[] = {
    {"mlkem512", ml_kem<MlKem512>},   {"mlkem768", ml_kem<MlKem768>},
    {"mlkem1024", ml_kem<MlKem1024>}, {"mldsa44", ml_dsa<MlDsa44>},
    {"mldsa65", ml_dsa<MlDsa65>},     {"mldsa87", ml_dsa<MlDsa87>},
};

}  // namespace

constinit const Scenarios lattice_scenarios{lattice};

}  // namespace ferrule::test::guest
