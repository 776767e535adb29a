#include "board/bind/bind.hpp"
#include "ferrule/job/edwards_jobs.hpp"

namespace ferrule::job {

template Outcome run(CheckEddsaKey<Ed25519>&);
template Outcome run(DeriveEddsaKey<Ed25519>&);
template Outcome run(EddsaSign<Ed25519>&);
template Outcome run(EddsaVerify<Ed25519>&);
template Outcome run(EddsaVerifyHashed<Ed25519>&);

template Outcome run(CheckEddsaKey<Ed448>&);
template Outcome run(DeriveEddsaKey<Ed448>&);
template Outcome run(EddsaSign<Ed448>&);
template Outcome run(EddsaVerify<Ed448>&);
template Outcome run(EddsaVerifyHashed<Ed448>&);

template Outcome run(DeriveX448&);
template Outcome run(X448&);

}  // namespace ferrule::job
