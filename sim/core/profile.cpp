#include "sim/core/profile.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <map>

namespace ferrule::sim {

std::string profile(const Machine& machine) {
  constexpr std::size_t max_lines = 10;

  std::map<std::string, std::uint64_t> sums;
  std::uint64_t total = 0;
  for (const Machine::Block& block : machine.blocks_run()) {
    const std::uint64_t cycles = block.runs * block.decoded.cycles;
    sums[machine.image().name_at(block.range.address)] += cycles;
    total += cycles;
  }

  std::vector<std::pair<std::uint64_t, std::string>> rows;
  rows.reserve(sums.size());
  for (const auto& [name, cycles] : sums) rows.emplace_back(cycles, name);
  std::sort(rows.rbegin(), rows.rend());
  rows.resize(std::min(rows.size(), max_lines));

  std::string text;
  for (const auto& [cycles, name] : rows) {
    char figures[48];
    std::snprintf(figures, sizeof figures, "  %5.1f%% %12" PRIu64 "  ",
                  100.0 * static_cast<double>(cycles) / static_cast<double>(total), cycles);
    text += figures + name + '\n';
  }
  return text;
}

}  // namespace ferrule::sim
