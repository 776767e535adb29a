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
  conclude(app::run_bench(parse_format(line)), "an operation failed");
}

}  // namespace ferrule::tool
