// libFuzzer's entry points. It leaves alone the arguments that start with two dashes:
//   --list           Prints the targets' names.
//   --target=NAME    Chooses one.
//   --seeds=FOLDER   Writes its seeds there first.
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "base/memory.hpp"
#include "fuzz/fixtures.hpp"
#include "fuzz/target.hpp"

namespace ferrule::fuzz {
namespace {

Target target_in_use;
unsigned long long inputs_at_goal = 0;

std::vector<Target> all_targets() {
  std::vector<Target> targets{file_target(), chain_target(), key_target(), signature_target()};
  for (const Target& target : protocol_targets()) targets.push_back(target);
  return targets;
}

void prepare_seeds(const std::string& folder) {
  std::size_t count = 0;
  for (const Buffer& seed : target_in_use.seeds()) {
    const std::string name = "seed-" + std::to_string(count++);
    if (folder.empty()) continue;
    std::ofstream file{std::filesystem::path{folder} / name, std::ios::binary};
    demand(!(file << text_of(seed)).flush().fail(), "a seed can be written");
    demand(target_in_use.run(seed), (name + " reaches the goal").c_str());
  }
}

void start(std::span<char*> arguments) {
  std::string name, seed_folder;
  for (const std::string_view argument : arguments) {
    if (argument.starts_with("--target=")) name = argument.substr(argument.find('=') + 1);
    if (argument.starts_with("--seeds=")) seed_folder = argument.substr(argument.find('=') + 1);
    if (argument != "--list") continue;
    for (const Target& target : all_targets()) std::puts(target.name.c_str());
    std::exit(0);
  }
  for (const Target& target : all_targets()) {
    if (target.name == name) target_in_use = target;
  }
  if (target_in_use.name.empty()) {
    std::fputs("Give --target=NAME, with a name from --list.\n", stderr);
    std::exit(2);
  }
  make_openssl_repeatable();
  prepare_seeds(seed_folder);
  std::atexit(
      [] { std::fprintf(stderr, "stat::at_goal: %llu %s\n", inputs_at_goal, target_in_use.goal); });
}

}  // namespace
}  // namespace ferrule::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names them.
extern "C" {

int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  ferrule::fuzz::start({*arguments, static_cast<std::size_t>(*count)});
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (ferrule::fuzz::target_in_use.run({data, size})) ++ferrule::fuzz::inputs_at_goal;
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                    unsigned seed) {
  ferrule::test::Seeded seeded{seed};
  ferrule::test::Buffer input(data, data + size);
  ferrule::fuzz::target_in_use.mutate(input, seeded);
  input.resize(std::min(input.size(), max_size));
  ferrule::copy_bytes(input, {data, max_size});
  return input.size();
}
}
// NOLINTEND(readability-identifier-naming)
