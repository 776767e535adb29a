#include "ferrule/crypto/arc4.hpp"

#include "crypto/output.hpp"

namespace ferrule::legacy {

Arc4Stream::Arc4Stream(Bytes key, Route route) : route_{route} {
  if (!key.empty() && key.size() <= 256) status_ = run(key, {}, {});
}

Status Arc4Stream::crypt(Bytes input, MutableBytes output) {
  FERRULE_TRY(status_);
  FERRULE_TRY(fit_output(input, output));
  return status_ = run({}, input, output);
}

Status Arc4Stream::run(Bytes key, Bytes input, MutableBytes output) {
  const job::Key job_key{.secret = key};
  job::Arc4Step step{route_, job_key, state_, input, output};
  return complete_into(step, output);
}

}  // namespace ferrule::legacy
