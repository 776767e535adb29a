#include "board/bind/bind.hpp"
#include "ferrule/job/public_key_jobs.hpp"

namespace ferrule::job {

template Outcome run(CheckPoint<P256>&);
template Outcome run(DerivePoint<P256>&);
template Outcome run(Ecdh<P256>&);
template Outcome run(EcdsaSign<P256>&);
template Outcome run(EcdsaVerify<P256>&);

template Outcome run(CheckPoint<P384>&);
template Outcome run(DerivePoint<P384>&);
template Outcome run(Ecdh<P384>&);
template Outcome run(EcdsaSign<P384>&);
template Outcome run(EcdsaVerify<P384>&);

template Outcome run(DeriveX25519&);
template Outcome run(X25519&);
template Outcome run(ModExp&);

}  // namespace ferrule::job
