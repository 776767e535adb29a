// Making a key pair as an operation (see task.hpp), for the curves' headers to name.
#pragma once

#include <optional>

#include "ferrule/crypto/operation.hpp"
#include "ferrule/crypto/random.hpp"

namespace ferrule::detail {

// Generates `key`, and then writes its public key as `Derivation` does.
template <class Key, class Derivation>
class KeyGeneration {
 public:
  KeyGeneration(Key& key, Random& random, MutableBytes public_key, Route route = {})
      : key_{key}, random_{random}, output_{public_key}, route_{route} {}

  Status poll() {
    WorkBudget unlimited;
    return poll(unlimited);
  }
  Status poll(WorkBudget& budget) {
    FERRULE_TRY(draw(budget));
    return derivation_->poll(budget);
  }
  Status wait() {
    WorkBudget unlimited;
    FERRULE_TRY(draw(unlimited));
    return derivation_->wait();
  }

 private:
  // The derivation repeats the error of a key that could not be made.
  Status draw(WorkBudget& budget) {
    if (derivation_) return Status::ok;
    if (key_.generate(random_, budget, route_) == Status::pending) return Status::pending;
    derivation_.emplace(key_, output_);
    return Status::ok;
  }

  Key& key_;
  Random& random_;
  MutableBytes output_;
  Route route_;
  std::optional<Derivation> derivation_;
};

}  // namespace ferrule::detail
