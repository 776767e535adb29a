// What every call shares: statuses, outputs, and the life of a multi-part operation.
#pragma once

#include <new>

#include "base/memory.hpp"
#include "ferrule/base/secret.hpp"
#include "ferrule/base/status.hpp"
#include "psa/crypto.h"

// Returns from the calling function unless the expression, a status of either kind, is success.
#define FERRULE_PSA_TRY(...)                                                                  \
  do {                                                                                        \
    if (const psa_status_t tried = ::ferrule::psa::to_psa(__VA_ARGS__); tried != PSA_SUCCESS) \
      return tried;                                                                           \
  } while (false)

namespace ferrule::psa {

psa_status_t to_psa(Status status);
inline psa_status_t to_psa(psa_status_t status) { return status; }

inline psa_status_t require(bool condition, psa_status_t otherwise = PSA_ERROR_INVALID_ARGUMENT) {
  return condition ? PSA_SUCCESS : otherwise;
}

inline psa_status_t compare(Bytes computed, Bytes given) {
  return require(equal_in_constant_time(computed, given), PSA_ERROR_INVALID_SIGNATURE);
}

// A caller's buffer. Its length stays zero unless the call succeeds.
class Output {
 public:
  Output(std::uint8_t* data, std::size_t size, std::size_t* length)
      : room_{data, size}, length_{length} {
    *length_ = 0;
  }

  MutableBytes room() const { return room_; }
  psa_status_t holds(std::size_t size) const {
    return require(size <= room_.size(), PSA_ERROR_BUFFER_TOO_SMALL);
  }

  // For a call that wrote `size` bytes at the start of room() if it succeeded.
  template <class AnyStatus>
  psa_status_t written(AnyStatus status, std::size_t size) const {
    FERRULE_PSA_TRY(status);
    *length_ = size;
    return PSA_SUCCESS;
  }
  psa_status_t put(Bytes bytes) const {
    FERRULE_PSA_TRY(holds(bytes.size()));
    copy_bytes(bytes, room_);
    return written(PSA_SUCCESS, bytes.size());
  }

 private:
  MutableBytes room_;
  std::size_t* length_;
};

// PSA lets buffers overlap anyhow, and the C++ API only exactly. This moves the input to the start
// of the output if need be, and returns where it then is.
inline Bytes align_with(Bytes input, MutableBytes output) {
  if (input.data() == output.data() || !overlap(input, output)) return input;
  copy_bytes(input, output);
  return output.first(input.size());
}

// An operation's state is wiped, never destroyed: none holds an engine between calls.
template <class State, class Operation, class... Argument>
State& begin(Operation& operation, const Argument&... argument) {
  static_assert(sizeof(State) <= sizeof operation.room && alignof(State) <= alignof(Operation),
                "psa/detail/operations.h leaves too little room");
  operation.kind = 1;
  return *new (operation.room) State{argument...};
}

// `State` may be the first base of the type that began.
template <class State, class Operation>
State& state_of(Operation& operation) {
  return *std::launder(reinterpret_cast<State*>(operation.room));
}

template <class Operation>
psa_status_t check_inactive(const Operation& operation) {
  return require(operation.kind == 0, PSA_ERROR_BAD_STATE);
}

template <class Operation>
psa_status_t end(Operation& operation, psa_status_t status = PSA_SUCCESS) {
  wipe(&operation, sizeof operation);
  return status;
}

template <class Operation>
psa_status_t end_if_failed(Operation& operation, psa_status_t status) {
  return status == PSA_SUCCESS ? status : end(operation, status);
}

// A step of an active operation, which ends if the step fails.
template <class State, class Operation, class Step>
psa_status_t advance(Operation& operation, Step step) {
  if (operation.kind == 0) return PSA_ERROR_BAD_STATE;
  return end_if_failed(operation, to_psa(step(state_of<State>(operation))));
}

// The same for the last step, after which it ends in any case.
template <class State, class Operation, class Step>
psa_status_t conclude(Operation& operation, Step step) {
  return end(operation, advance<State>(operation, step));
}

}  // namespace ferrule::psa
