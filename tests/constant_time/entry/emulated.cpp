// What the tracer calls. There is no start-up code: it loads the data and sets the stack.
#include "constant_time/operation.hpp"

extern "C" {

const ferrule::timing::Operation* timing_operation_at(std::size_t index) {
  return ferrule::timing::operation_at(index);
}

const char* timing_name_of(ferrule::Status status) { return ferrule::name(status); }

// For the Cortex-M0+, Clang leaves this to the firmware's run-time library, and GCC's lacks it.
std::uint32_t timing_atomic_load(const volatile std::uint32_t* word) asm("__atomic_load_4");
std::uint32_t timing_atomic_load(const volatile std::uint32_t* word) { return *word; }

// The tracer watches for calls of this.
[[gnu::noinline]] void timing_conceal(const std::uint8_t* bytes, std::size_t size) {
  asm volatile("" : : "r"(bytes), "r"(size) : "memory");
}
}

void ferrule::timing::conceal(Bytes bytes) {
  // Through a pointer, so that no compiler makes a private copy of it.
  static constinit auto* const volatile watched = &timing_conceal;
  watched(bytes.data(), bytes.size());
}
