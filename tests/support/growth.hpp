// Checks that work grows in line with the input.
#pragma once

#include <cstdio>
#include <functional>

#include "support/testing.hpp"

namespace ferrule::test {

// Gives the cycles for an input of so many items.
using CostOf = std::function<std::uint64_t(int items)>;

// What one more item costs, which leaves out all that is done only once.
struct Growth {
  Growth(int usual, const CostOf& cost_of) {
    const int few = std::max(usual / 10, 1);
    const std::uint64_t of_few = cost_of(few), of_usual = cost_of(usual),
                        of_many = cost_of(10 * usual);
    up_to_usual = (of_usual - of_few) / static_cast<unsigned>(usual - few);
    up_to_tenfold = (of_many - of_usual) / static_cast<unsigned>(9 * usual);
  }

  // Were the work quadratic, the second would be ten times the first.
  bool is_linear() const {
    return up_to_usual != 0 && up_to_tenfold <= up_to_usual + up_to_usual / 4;
  }
  // For items that are compared with each other, up to a limit.
  bool is_nearly_linear() const { return up_to_usual != 0 && up_to_tenfold <= 2 * up_to_usual; }

  std::uint64_t up_to_usual, up_to_tenfold;
};

// Prints the figures that docs/limits.md has.
inline Growth measure_growth(const char* item, int usual, const CostOf& cost_of) {
  const Growth growth{usual, cost_of};
  std::printf("%s: %lu cycles each up to %d, and %lu up to %d\n", item, growth.up_to_usual, usual,
              growth.up_to_tenfold, 10 * usual);
  return growth;
}

}  // namespace ferrule::test
