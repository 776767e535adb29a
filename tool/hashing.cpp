#include "tool/hashing.hpp"

#include "tool/command.hpp"
#include "tool/spelling.hpp"

namespace ferrule::tool {

std::string hash_names() {
  std::string names;
  for (const HashAlgorithm* algorithm : all_hashes()) {
    names.append(names.empty() ? "" : ", ").append(algorithm->name);
  }
  return names;
}

const HashAlgorithm& hash_named(const std::string& name, const std::string& others) {
  for (const HashAlgorithm* algorithm : all_hashes()) {
    if (is_same_name(name, algorithm->name)) return *algorithm;
  }
  throw UsageError{"there is no hash '" + name + "' among " + hash_names() + others};
}

std::vector<std::uint8_t> digest_of_file(const HashAlgorithm& algorithm, const std::string& path) {
  Hash running{algorithm};
  absorb_file(path, running);
  std::vector<std::uint8_t> digest(algorithm.digest_size);
  check(running.finish(digest), algorithm.name);
  return digest;
}

}  // namespace ferrule::tool
