// The applications that the ferrule command shares with firmware. Each prints to the console and
// returns an exit status.
#pragma once

#include <string_view>

#include "firmware/apps/common/format.hpp"

namespace ferrule::app {

int run_selftest(Format format = Format::text);

// The long set adds the rows that take tens of millions of cycles or more.
enum class RowSet : bool { usual, long_set };

// Runs the rows whose names begin with `prefix`.
int run_bench(Format format = Format::text, std::string_view prefix = {},
              RowSet set = RowSet::usual);

}  // namespace ferrule::app
