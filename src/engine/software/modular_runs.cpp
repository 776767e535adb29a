#include "engine/software/modular_runs.hpp"

#include "kernel/bignum/modexp.hpp"

namespace ferrule::engine {

job::Outcome ModularRuns::run(job::SecretModExp& job) {
  if (job.modulus.size() > job::SecretModExp::max_modulus_size) return job::Outcome::declined;
  kernel::bignum::modexp_secret(job.base, job.exponent, job.modulus, job.result);
  return job::Outcome::done;
}

}  // namespace ferrule::engine
