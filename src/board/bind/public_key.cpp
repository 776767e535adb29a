#include "board/bind/bind.hpp"
#include "ferrule/job/sm2_jobs.hpp"

namespace ferrule::job {

#define FERRULE_BIND_KEYS_AND_ECDH(Curve)        \
  template Outcome run(CheckPoint<Curve>&);      \
  template Outcome run(DecompressPoint<Curve>&); \
  template Outcome run(DerivePoint<Curve>&);     \
  template Outcome run(Ecdh<Curve>&)

#define FERRULE_BIND_CURVE(Curve)          \
  FERRULE_BIND_KEYS_AND_ECDH(Curve);       \
  template Outcome run(EcdsaSign<Curve>&); \
  template Outcome run(EcdsaVerify<Curve>&)

FERRULE_BIND_CURVE(P256);
FERRULE_BIND_CURVE(P384);
FERRULE_BIND_CURVE(P521);
FERRULE_BIND_CURVE(BrainpoolP256r1);
FERRULE_BIND_CURVE(BrainpoolP384r1);
FERRULE_BIND_CURVE(BrainpoolP512r1);

FERRULE_BIND_KEYS_AND_ECDH(Sm2Curve);
template Outcome run(Sm2Sign&);
template Outcome run(Sm2Verify&);
template Outcome run(Sm2Agree&);
template Outcome run(Sm2Encrypt&);
template Outcome run(Sm2Decrypt&);

template Outcome run(DeriveX25519&);
template Outcome run(X25519&);
template Outcome run(ModExp&);

}  // namespace ferrule::job
