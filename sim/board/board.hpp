// Boots firmware on a simulated board.
#pragma once

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace ferrule::sim {

struct Options {
  std::string board;
  std::string firmware;
  std::string link;  // ADDRESS:PORT, or empty.
  bool datagrams = false;
  unsigned link_timeout_seconds = 30;
  std::vector<std::string> settings;                               // NAME=VALUE
  std::vector<std::string> file_settings;                          // NAME=PATH
  std::vector<std::pair<std::uint32_t, std::string>> flash_files;  // By address.
  std::time_t time = std::time(nullptr);
  std::optional<std::uint64_t> random_seed;
  std::uint64_t device_number = 1;
  std::string forbidden_in_ram;  // Hexadecimal.
  bool without_latency = false;
  std::uint64_t instruction_limit = 10'000'000'000;
  bool instant = false;
  bool profile = false;
  bool statistics = false;
};

std::vector<std::string> board_names();

// Returns the firmware's exit status. Throws Error if it cannot start, faults, or breaks a rule of
// a peripheral.
int run_firmware(const Options& options);

}  // namespace ferrule::sim
