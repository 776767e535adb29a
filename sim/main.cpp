#include <CLI/CLI.hpp>
#include <cstdio>

#include "sim/board/board.hpp"

namespace {

constexpr int usage_status = 2;
constexpr int simulator_status = 125;

void describe(CLI::App& app, ferrule::sim::Options& options) {
  app.add_option("board", options.board, "The preset that built the firmware")
      ->required()
      ->check(CLI::IsMember(ferrule::sim::board_names()));
  app.add_option("firmware", options.firmware, "An ELF file")->required();
  app.add_option("--link", options.link, "Join the link UART to a TCP server on this machine")
      ->type_name("127.0.0.1:PORT");
  app.add_flag("--datagrams", options.datagrams, "Use UDP instead: each SLIP frame is a datagram")
      ->needs("--link");
  app.add_option("--link-timeout", options.link_timeout_seconds,
                 "Fail if the firmware waits this long for the server")
      ->type_name("SECONDS")
      ->capture_default_str();
  app.add_option("--set", options.settings, "Put a value in the firmware's settings page")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  app.add_option("--set-file", options.file_settings, "The same, from a text file")
      ->type_name("NAME=PATH")
      ->allow_extra_args(false);
  app.add_option("--flash", options.flash_files, "Program a binary file too, such as an update")
      ->type_name("ADDRESS PATH")
      ->allow_extra_args(false);
  app.add_option("--time", options.time, "Set the calendar: seconds since 1970, or 0 for not set")
      ->type_name("SECONDS");
  app.add_option("--seed", options.random_seed, "Make the RNG model repeatable")->type_name("N");
  app.add_option("--device", options.device_number, "Which one of its kind: each has its own keys")
      ->type_name("N")
      ->capture_default_str();
  app.add_option("--forbid-in-ram", options.forbidden_in_ram,
                 "Fail if these bytes are in RAM after a peripheral has written to it, or at exit")
      ->type_name("HEX");
  app.add_flag("--no-latency", options.without_latency,
               "Have a Secure Element answer at once, so that cycles are the driver's alone");
  app.add_option("--limit", options.instruction_limit, "Fail after this many instructions")
      ->type_name("N")
      ->capture_default_str();
  app.add_flag("--instant", options.instant,
               "Make the part's peripherals finish at once, so that no waiting is counted");
  app.add_flag("--profile", options.profile, "List the costliest functions of each benchmark row");
  app.add_flag("--statistics", options.statistics, "Give the instructions and cycles of the run");
  app.footer(
      "The console goes to standard output. The exit status is the firmware's, or 125 if it\n"
      "cannot start, faults, or breaks a rule of a peripheral.");
}

}  // namespace

int main(int argc, char** argv) try {
  CLI::App app{"Boots Ferrule firmware on a simulated board.", "ferrule-sim"};
  ferrule::sim::Options options;
  describe(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : usage_status;
  }
  const int status = ferrule::sim::run_firmware(options);
  // Only the low byte reaches the shell, and a failure must not turn into 0.
  return status >= 0 && status <= UINT8_MAX ? status : UINT8_MAX;
} catch (const std::exception& error) {
  std::fflush(stdout);
  std::fprintf(stderr, "ferrule-sim: %s\n", error.what());
  return simulator_status;
}
