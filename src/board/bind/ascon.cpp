#include "board/bind/bind.hpp"
#include "ferrule/job/ascon_jobs.hpp"

namespace ferrule::job {

template Outcome run(AsconAead128<Sealing>&);
template Outcome run(AsconAead128<Opening>&);
template Outcome run(AsconSealingStep&);

}  // namespace ferrule::job
