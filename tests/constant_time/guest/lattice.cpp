// ML-KEM and ML-DSA. Seeds, private keys, messages and randomness are secret.
#include "constant_time/guest/inputs.hpp"
#include "ferrule/crypto/ml_dsa.hpp"
#include "ferrule/crypto/ml_kem.hpp"

namespace ferrule::timing {
namespace {

// The ciphertext is concealed, so that it is genuine in one run and is rejected in the others.
template <class Set>
Status encapsulate_and_decapsulate() {
  SecretRandom random;
  MlKemPrivateKey<Set> key;
  FERRULE_TRY(key.generate(random));
  std::array<std::uint8_t, Set::ciphertext_size> sealed;
  std::array<std::uint8_t, Set::shared_secret_size> sent, received;
  FERRULE_TRY(ml_kem_encapsulate(key.public_key(), random, sealed, sent));
  conceal(sealed);
  conceal(key.expanded().first(Set::parameters.public_key_at()));
  FERRULE_TRY(ml_kem_decapsulate(key, sealed, received));
  return expect_equal(sent, received);
}

// Any seed will do. These were picked because few attempts are rejected.
template <class Set, std::uint32_t Seed>
Status sign_ml_dsa() {
  SecretRandom random{Seed};
  MlDsaPrivateKey<Set> key;
  FERRULE_TRY(key.generate(random));
  std::array<std::uint8_t, Set::signature_size> signature;
  return ml_dsa_sign(key, Concealed<40>{}, random, signature);
}

template <class Set>
Status import_expanded() {
  detail::LatticePrivateKey<Set> made, imported;
  FERRULE_TRY(made.set_seed(Arbitrary<Set::seed_size>{}));
  conceal(made.expanded());
  return imported.set_expanded(made.expanded());
}

constexpr Operation lattices[] = {
    {"mlkem512-keygen-encaps-decaps", encapsulate_and_decapsulate<MlKem512>},
    {"mlkem768-keygen-encaps-decaps", encapsulate_and_decapsulate<MlKem768>},
    {"mlkem1024-keygen-encaps-decaps", encapsulate_and_decapsulate<MlKem1024>},
    {"mlkem512-import", import_expanded<MlKem512>},
    {"mldsa44-keygen-sign", sign_ml_dsa<MlDsa44, 1>},
    {"mldsa65-keygen-sign", sign_ml_dsa<MlDsa65, 5>},
    {"mldsa87-keygen-sign", sign_ml_dsa<MlDsa87, 10>, Kind::large},
    {"mldsa44-import", import_expanded<MlDsa44>},
};

}  // namespace

constinit const Operations lattice_operations{lattices};

}  // namespace ferrule::timing
