// Ties a hash's descriptor to the jobs of its family, and to no others.
#pragma once

#include "ferrule/job/hash_jobs.hpp"

namespace ferrule {

template <class Job, class Fields>
job::Outcome run_as(const Fields& fields) {
  Job job{fields};
  return job::run(job);
}

template <JobKind Family>
inline constexpr HashAlgorithm::Detail hash_family{&run_as<job::HashMessage<Family>>,
                                                   &run_as<job::HashStream<Family>>};

}  // namespace ferrule
