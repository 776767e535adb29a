// What a ferrule_failure_t holds.
#pragma once

#include "c/bridge.hpp"
#include "ferrule/c/certificates.h"
#include "ferrule/pki/failure.hpp"

namespace ferrule::c {

// Starts it afresh, with this status. Null for NULL.
inline pki::Failure* failure_in(ferrule_failure_t* failure, Status status = Status::ok) {
  return failure != nullptr ? &place_in<pki::Failure>(*failure, status) : nullptr;
}

inline ferrule_status_t refuse(ferrule_failure_t* failure, Status reason) {
  failure_in(failure, reason);
  return to_c(reason);
}

}  // namespace ferrule::c
