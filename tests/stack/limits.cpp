#include "stack/limits.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <fstream>

namespace ferrule::test {
namespace {

struct Limit {
  std::string pattern;
  unsigned long bytes;
};

// In the tables, a figure follows its pattern, which is in backticks.
std::vector<Limit> read_limits() {
  std::vector<Limit> limits;
  for (const char* page : {FERRULE_ROOT "/docs/algorithms.md", FERRULE_ROOT "/docs/stack.md"}) {
    std::ifstream file{page};
    for (std::string line; std::getline(file, line);) {
      if (!line.starts_with("|")) continue;
      std::erase(line, ',');
      for (std::size_t open = line.find('`'); open != std::string::npos;) {
        const std::size_t close = line.find('`', open + 1);
        const unsigned long bytes = std::strtoul(&line.at(close + 1), nullptr, 10);
        if (bytes != 0) limits.push_back({line.substr(open + 1, close - open - 1), bytes});
        open = line.find('`', close + 1);
      }
    }
  }
  return limits;
}

}  // namespace

std::string over_their_limits(const Record& record) {
  static const std::vector<Limit> limits = read_limits();
  std::string lines;
  for (const auto& [name, used] : record.stacks) {
    const std::string call = name + " takes " + std::to_string(used) + " bytes of stack, and ";
    bool is_listed = false;
    for (const Limit& limit : limits) {
      if (fnmatch(limit.pattern.c_str(), name.c_str(), 0) != 0) continue;
      is_listed = true;
      if (100UL * used <= 103 * limit.bytes) continue;
      lines += call + "the docs say " + std::to_string(limit.bytes) + ": ./run figures stack\n";
    }
    if (!is_listed) lines += call + "the docs have no figure for it\n";
  }
  return lines;
}

void check_device(const Device& device, Secrets secrets) {
  secrets.add_shown(device);
  secrets.remove_public(device);
  CHECK_EQ(secrets.found_on(device), "");
  if (const char* const path = std::getenv("FERRULE_STACK_FIGURES")) {
    std::ofstream file{path, std::ios::app};
    for (const auto& [name, used] : device.stacks)
      file << "Stack\t" << name << '\t' << used << '\n';
  } else if (preset_under_test() == "cortex-m4") {
    CHECK_EQ(over_their_limits(device), "");
  }
}

}  // namespace ferrule::test
