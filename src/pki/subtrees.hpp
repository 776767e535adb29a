// Whether a name lies within a name constraint's subtree (RFC 5280, 4.2.1.10).
#pragma once

#include "base/der.hpp"

namespace ferrule::pki {

// Doubt counts against a name: only `inside` is permitted, and only `outside` is not excluded.
enum class Placing : std::uint8_t {
  outside,
  inside,
  doubtful,     // Partly inside, or malformed, or in an encoding that cannot be compared.
  unsupported,  // A form of name that has no rule here.
};

// Both are GeneralNames of one form.
Placing place_in_subtree(const der::Element& name, const der::Element& base);

}  // namespace ferrule::pki
