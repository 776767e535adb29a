// The late board's device as a secure element: it makes a P-256 key, and has no way to give it out.
#pragma once

#include "ferrule/crypto/random.hpp"
#include "ferrule/job/route.hpp"

namespace ferrule::test {

extern const EntropySource element_entropy;

Result<DeviceKey> generate_in_element();
unsigned signatures_by_element();

}  // namespace ferrule::test
