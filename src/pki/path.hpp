// What a PathCheck sees of its verifier.
#pragma once

#include "ferrule/pki/chain_verifier.hpp"
#include "pki/summary.hpp"

namespace ferrule::pki::detail {

// A path whose signatures are right: the leaf first, and the anchor last.
class Path {
 public:
  explicit Path(ChainVerifier& verifier);

  std::size_t size() const { return verifier_.path_size_ + (verifier_.leaf_is_anchor_ ? 0U : 1U); }
  Summary operator[](std::size_t index) const;
  // The stored summaries of all but the leaf, whether on the path or not.
  Bytes extras() const;

  const ChainPolicy& policy() const { return verifier_.policy_; }
  const TimePolicy::Reading& now() const { return verifier_.now_; }
  Route route() const { return verifier_.route_; }

  // For a check's own signature checks.
  MutableBytes signature_workspace() const;
  // False if the verifier has made all the signature checks that a peer may cause.
  bool may_check_signature() { return verifier_.count_signature_check(); }

  // Says why the path will not do, and returns the status.
  Status refuse(const Failure& failure);

 private:
  ChainVerifier& verifier_;
  Summary anchor_;
};

// What a step of a check is taken to cost.
inline constexpr std::uint32_t cycles_per_check_step = 30000;

// Makes an operation of a check that needs no engine. Its step() gives Status::pending until the
// verdict.
template <class Check>
class Stepped {
 public:
  explicit Stepped(ChainVerifier& verifier) : check_{verifier} {}

  Status poll(WorkBudget& budget) {
    Status status = Status::pending;
    for (; status == Status::pending && !budget.is_spent(); status = check_.step()) {
      budget.spend(cycles_per_check_step);
    }
    return status;
  }
  Status wait() {
    WorkBudget unlimited;
    return poll(unlimited);
  }

 private:
  Check check_;
};

}  // namespace ferrule::pki::detail
