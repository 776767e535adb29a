#include "selftest/known_answer.hpp"

#include "ferrule/base/secret.hpp"

namespace ferrule::selftest {

Status expect(MutableBytes output, Bytes answer) {
  const bool right = same_bytes(output.first(answer.size()), answer);
  wipe(output);
  return right ? Status::ok : Status::self_test_failed;
}

Status expect_acceptance(Status verdict, Status refusal) {
  return verdict == refusal ? Status::self_test_failed : verdict;
}

Status expect_refusal(Status verdict, Status refusal) {
  if (verdict == Status::ok) return Status::self_test_failed;
  return verdict == refusal ? Status::ok : verdict;
}

}  // namespace ferrule::selftest
