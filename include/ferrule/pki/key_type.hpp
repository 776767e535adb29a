// The types of key that files and certificates can name.
#pragma once

#include <cstdint>

namespace ferrule {

// Declared, not included, so that a program compiles only the algorithms that it uses.
struct P256;
struct P384;
struct P521;
struct BrainpoolP256r1;
struct BrainpoolP384r1;
struct BrainpoolP512r1;
struct Sm2Curve;
struct Ed25519;
struct Ed448;
struct MlKem512;
struct MlKem768;
struct MlKem1024;
struct MlDsa44;
struct MlDsa65;
struct MlDsa87;

namespace pki {

enum class KeyType : std::uint8_t {
  unknown,
  rsa,
  dsa,
  dh,
  p256,
  p384,
  p521,
  brainpool_p256r1,
  brainpool_p384r1,
  brainpool_p512r1,
  sm2,
  ed25519,
  ed448,
  x25519,
  x448,
  ml_kem_512,
  ml_kem_768,
  ml_kem_1024,
  ml_dsa_44,
  ml_dsa_65,
  ml_dsa_87,
};

// Such as "P-256".
const char* name(KeyType type);

namespace detail {

// Of a curve or a parameter set.
template <class>
inline constexpr KeyType key_type_of = KeyType::unknown;

#define FERRULE_KEY_TYPE(Family, type) \
  template <>                          \
  inline constexpr KeyType key_type_of<Family> = KeyType::type
FERRULE_KEY_TYPE(P256, p256);
FERRULE_KEY_TYPE(P384, p384);
FERRULE_KEY_TYPE(P521, p521);
FERRULE_KEY_TYPE(BrainpoolP256r1, brainpool_p256r1);
FERRULE_KEY_TYPE(BrainpoolP384r1, brainpool_p384r1);
FERRULE_KEY_TYPE(BrainpoolP512r1, brainpool_p512r1);
FERRULE_KEY_TYPE(Sm2Curve, sm2);
FERRULE_KEY_TYPE(Ed25519, ed25519);
FERRULE_KEY_TYPE(Ed448, ed448);
FERRULE_KEY_TYPE(MlKem512, ml_kem_512);
FERRULE_KEY_TYPE(MlKem768, ml_kem_768);
FERRULE_KEY_TYPE(MlKem1024, ml_kem_1024);
FERRULE_KEY_TYPE(MlDsa44, ml_dsa_44);
FERRULE_KEY_TYPE(MlDsa65, ml_dsa_65);
FERRULE_KEY_TYPE(MlDsa87, ml_dsa_87);
#undef FERRULE_KEY_TYPE

}  // namespace detail
}  // namespace pki
}  // namespace ferrule
