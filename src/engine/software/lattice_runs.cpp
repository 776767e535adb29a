#include "engine/software/lattice_runs.hpp"

#include "engine/job_steps.hpp"
#include "kernel/lattice/scratch.hpp"
#include "kernel/ml_dsa/ml_dsa.hpp"
#include "kernel/ml_kem/ml_kem.hpp"
#include "kernel/wipe_stack.hpp"

namespace ferrule::engine {
namespace {

namespace ml_dsa = kernel::ml_dsa;
namespace ml_kem = kernel::ml_kem;
using job::Outcome;

// Not inlined, so that a small parameter set takes no stack for a large one.
template <class Polynomial, std::size_t Count, class Work>
[[gnu::noinline]] void with_polynomials(const Work& work) {
  kernel::lattice::Scratch<Count, Polynomial> workspace;
  kernel::run_and_wipe_stack<kernel::lattice::stack_words * sizeof(void*)>(
      [&] { work(workspace.data()); });
}

static_assert(sizeof(job::MlKemRoom<2>) - sizeof(job::Room) >= ml_kem::State::size_for(2) &&
              sizeof(job::MlKemRoom<4>) - sizeof(job::Room) >= ml_kem::State::size_for(4));

template <class Job, class Work>
Outcome in_room(Job& job, const Work& work) {
  JobSteps steps{job};
  kernel::run_and_wipe_stack<ml_kem::stack_words * sizeof(void*)>(
      [&] { work(steps.array<ml_kem::State>(), steps); });
  return steps.outcome();
}

template <class Work>
void with_workspace(const MlDsaParameters& set, const Work& work) {
  using ml_dsa::Polynomial;
  if (set.k <= 4) return with_polynomials<Polynomial, ml_dsa::workspace_polynomials(4)>(work);
  if (set.k <= 6) return with_polynomials<Polynomial, ml_dsa::workspace_polynomials(6)>(work);
  with_polynomials<Polynomial, ml_dsa::workspace_polynomials(8)>(work);
}

}  // namespace

Outcome LatticeRuns::run(job::MlKemGenerate& job) {
  return in_room(job, [&](ml_kem::State* state, kernel::Steps& steps) {
    ml_kem::generate(job.parameters, job.seed, job.key_pair, state, steps);
  });
}

Outcome LatticeRuns::run(job::MlKemEncapsulate& job) {
  return in_room(job, [&](ml_kem::State* state, kernel::Steps& steps) {
    ml_kem::encapsulate(job.parameters, job.public_key, job.public_key_hash, job.randomness,
                        job.ciphertext, job.secret, state, steps);
  });
}

Outcome LatticeRuns::run(job::MlKemDecapsulate& job) {
  return in_room(job, [&](ml_kem::State* state, kernel::Steps& steps) {
    ml_kem::decapsulate(job.parameters, job.key.secret, job.ciphertext, job.secret, state, steps);
  });
}

Outcome LatticeRuns::run(job::MlDsaGenerate& job) {
  const MlDsaParameters& set = job.parameters;
  with_workspace(set, [&](ml_dsa::Polynomial* workspace) {
    ml_dsa::generate(set, job.seed, job.key_pair.first(set.private_key_size()),
                     job.key_pair.subspan(set.public_key_at()), workspace);
  });
  return Outcome::done;
}

Outcome LatticeRuns::run(job::MlDsaCheckKey& job) {
  with_workspace(job.parameters, [&](ml_dsa::Polynomial* workspace) {
    job.valid = ml_dsa::check_key(job.parameters, job.private_key, job.public_key, workspace);
  });
  return Outcome::done;
}

Outcome LatticeRuns::run(job::MlDsaSign& job) {
  bool accepted = false;
  with_workspace(job.parameters, [&](ml_dsa::Polynomial* workspace) {
    accepted = ml_dsa::sign(job.parameters, job.key.secret, job.mu, job.randomness, job.signature,
                            workspace);
  });
  return accepted ? Outcome::done : Outcome::fault;
}

Outcome LatticeRuns::run(job::MlDsaVerify& job) {
  with_workspace(job.parameters, [&](ml_dsa::Polynomial* workspace) {
    job.valid = ml_dsa::verify(job.parameters, job.public_key, job.mu, job.signature, workspace);
  });
  return Outcome::done;
}

}  // namespace ferrule::engine
