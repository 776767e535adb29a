// An application that uses the public API as the docs ask: its keys lie in flash, and it wipes its
// own buffers. So any secret that is found in RAM afterwards was left by the library.
#pragma once

#include "ferrule/c/random.h"
#include "ferrule/crypto/random.hpp"
#include "port.hpp"

namespace ferrule::test::guest {

using Inputs = const Bytes*;

struct Scenario {
  std::string_view name;
  Status (*run)(Inputs);
};
using Scenarios = std::span<const Scenario>;

// A file for each.
extern const Scenarios cipher_scenarios, hash_scenarios, curve_scenarios, modular_scenarios,
    lattice_scenarios, certificate_scenarios, tls_scenarios, psa_scenarios, c_scenarios,
    faulty_scenarios;

// Inlined, so that it leaves nothing on the stack itself.
[[gnu::always_inline]] inline void tell(Event event, const char* name, const void* data = nullptr,
                                        std::size_t size = 0) {
  auto* const port = reinterpret_cast<volatile std::uintptr_t*>(port_address);
  asm volatile("" : : "r"(data) : "memory");
  port[std::size_t(Word::name)] = reinterpret_cast<std::uintptr_t>(name);
  port[std::size_t(Word::data)] = reinterpret_cast<std::uintptr_t>(data);
  port[std::size_t(Word::size)] = size;
  port[std::size_t(Word::event)] = std::uintptr_t(event);
  asm volatile("" : : : "memory");
}

inline void show_public(const char* name, Bytes value) {
  tell(Event::public_value, name, value.data(), value.size());
}
inline void show_secret(const char* name, Bytes value) {
  tell(Event::secret_value, name, value.data(), value.size());
}

template <class Call>
[[gnu::noinline]] Status in_own_frame(const Call& call) {
  return call();
}

// The test measures the stack of `call`, and keeps what it left there. A % in the name stands for
// the subject, such as a curve.
template <class Call>
Status watched(const char* name, const Call& call) {
  tell(Event::call_begins, name);
  const Status status = in_own_frame(call);
  tell(Event::call_ends, name);
  return status;
}

#define FERRULE_WATCH(name, ...) FERRULE_TRY(watched(name, [&] { return __VA_ARGS__; }))

// For a call that has to give this error.
inline Status refused(Status expected, Status given) {
  return given == expected ? Status::ok : Status::wrong_state;
}

inline Status sized(std::size_t& size, Result<std::size_t> result) {
  if (result.status() == Status::ok) size = result.value();
  return result.status();
}

// Drives an operation one step a call, as a protocol does.
template <class Operation>
Status watch_steps(const char* name, Operation& operation) {
  for (;;) {
    WorkBudget budget = WorkBudget::smallest();
    const Status status = watched(name, [&] { return operation.poll(budget); });
    if (status != Status::pending) return status;
  }
}

extern const EntropySource entropy;
extern const ferrule_entropy_t c_entropy;
// The default mechanism, which also shows each seed and each draw.
extern const DrbgMechanism shown_drbg;

// It is not seeded, so its first use is its deepest.
struct ShownRandom : Random {
  ShownRandom() : Random{entropy, shown_drbg} {}
};

}  // namespace ferrule::test::guest
