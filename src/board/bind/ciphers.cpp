#include "board/bind/bind.hpp"
#include "ferrule/job/cipher_jobs.hpp"

namespace ferrule::job {

template Outcome run(ExpandKey<Aes>&);
template Outcome run(Ecb<Aes, Direction::encrypt>&);
template Outcome run(Ecb<Aes, Direction::decrypt>&);
template Outcome run(Cbc<Aes, Direction::encrypt>&);
template Outcome run(Cbc<Aes, Direction::decrypt>&);
template Outcome run(Ctr<Aes>&);
template Outcome run(Ghash&);
template Outcome run(Gcm<Aes, Sealing>&);
template Outcome run(Gcm<Aes, Opening>&);
template Outcome run(ChaCha20Poly1305<Sealing>&);
template Outcome run(ChaCha20Poly1305<Opening>&);

}  // namespace ferrule::job
