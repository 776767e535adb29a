#include "selftest/list.hpp"

namespace ferrule::selftest {

std::span<const Test> all() { return list; }

}  // namespace ferrule::selftest
