#include "board/bind/bind.hpp"
#include "ferrule/job/lattice_jobs.hpp"

namespace ferrule::job {

template Outcome run(MlKemGenerate&);
template Outcome run(MlKemEncapsulate&);
template Outcome run(MlKemDecapsulate&);

template Outcome run(MlDsaGenerate&);
template Outcome run(MlDsaCheckKey&);
template Outcome run(MlDsaSign&);
template Outcome run(MlDsaVerify&);

}  // namespace ferrule::job
