// ferrule selftest and ferrule bench: the firmware's applications, built for this PC.
#include "firmware/apps/apps.hpp"

#include <cstdio>

#include "tool/command.hpp"

namespace ferrule::tool {
namespace {

app::Format parse_format(CommandLine& line) {
  bool json = false;
  line.flag("--json", json, "Print only JSON");
  line.parse();
  return json ? app::Format::json : app::Format::text;
}

// The applications print through stdio, which keeps its errors until it is asked.
void conclude(int exit_status, const char* failure) {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw Failure{"cannot write to standard output"};
  }
  if (exit_status != 0) throw Failure{failure};
}

}  // namespace

void selftest_command(CommandLine& line) {
  conclude(app::run_selftest(parse_format(line)), "a test failed");
}

void bench_command(CommandLine& line) {
  bool is_long = false;
  line.flag("--long", is_long,
            "Also the slow rows: large keys and groups, and the search for primes");
  const app::Format format = parse_format(line);
  conclude(app::run_bench(format, {}, is_long ? app::RowSet::long_set : app::RowSet::usual),
           "an operation failed");
}

}  // namespace ferrule::tool
