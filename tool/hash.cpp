// ferrule hash ALGORITHM [FILE]
#include "ferrule/crypto/hash.hpp"

#include <array>

#include "tool/command.hpp"
#include "tool/io.hpp"

namespace ferrule::tool {
namespace {

constexpr std::array algorithms{&sha224, &sha256, &sha384, &sha512};

std::string algorithm_names() {
  std::string names;
  for (const HashAlgorithm* algorithm : algorithms) {
    names.append(names.empty() ? "" : ", ").append(algorithm->name);
  }
  return names;
}

const HashAlgorithm& algorithm_named(const std::string& name) {
  for (const HashAlgorithm* algorithm : algorithms) {
    if (name == algorithm->name) return *algorithm;
  }
  throw UsageError{"there is no hash '" + name + "' among " + algorithm_names()};
}

// As `sha256sum --check` reads it: a leading backslash says that the name holds escapes.
std::string checksum_line(Bytes digest, const std::string& path) {
  std::string name;
  for (const char character : path) {
    switch (character) {
      case '\\': name += "\\\\"; break;
      case '\n': name += "\\n"; break;
      case '\r': name += "\\r"; break;
      default: name += character;
    }
  }
  return (name == path ? "" : "\\") + to_hex(digest) + "  " + name + "\n";
}

}  // namespace

void hash_command(CommandLine& line) {
  std::string name;
  std::string path = "-";
  line.required("ALGORITHM", name, algorithm_names());
  line.optional("FILE", path, "Standard input if it is left out, or is -");
  line.parse();

  Hash running{algorithm_named(name)};
  InputFile file{path};
  std::vector<std::uint8_t> buffer(64 << 10);
  for (Bytes piece; !(piece = file.read(buffer)).empty();) running.update(piece);

  std::array<std::uint8_t, max_digest_size> digest{};
  check(running.finish(digest), name);
  print(checksum_line(Bytes{digest}.first(running.algorithm().digest_size), path));
}

}  // namespace ferrule::tool
