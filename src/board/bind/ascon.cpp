#include "board/bind/bind.hpp"
#include "ferrule/job/ascon_jobs.hpp"
#include "ferrule/job/stream_jobs.hpp"

namespace ferrule::job {

template Outcome run(AsconAead128<Sealing>&);
template Outcome run(AsconAead128<Opening>&);
template Outcome run(SealingStep<AsconAead128<Sealing>>&);

}  // namespace ferrule::job
