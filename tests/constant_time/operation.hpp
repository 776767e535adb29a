// What both checks of constant time run: a table of operations that say which bytes are secret.
#pragma once

#include <span>

#include "ferrule/base/bytes.hpp"
#include "ferrule/base/status.hpp"

namespace ferrule::timing {

// The numbers are read by the tracer.
enum class Kind : std::uint32_t {
  constant = 0,
  // The same, but slow to emulate, and on arithmetic that quicker operations run too.
  large = 1,
  // Known to index memory by secrets. It fails if that goes unseen.
  exempt = 2,
};

struct Operation {
  const char* name;
  Status (*run)();
  Kind kind = Kind::constant;
};

using Operations = std::span<const Operation>;

// Null past the end. guest/ has the library's table, and planted/ one of faults.
const Operation* operation_at(std::size_t index);

// From here on, these bytes and all that is computed from them are secret, until ct::declassify().
// Valgrind takes them for undefined, and the tracer puts other values in their place.
void conceal(Bytes bytes);

}  // namespace ferrule::timing
