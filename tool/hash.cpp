// ferrule hash ALGORITHM [FILE] [--length BYTES]
#include <algorithm>
#include <array>

#include "ferrule/crypto/shake.hpp"
#include "tool/command.hpp"
#include "tool/hashing.hpp"
#include "tool/spelling.hpp"

namespace ferrule::tool {
namespace {

constexpr const char* shake_names = ", shake128, shake256";

// As `sha256sum --check` reads it: a leading backslash says that the name holds escapes.
template <class PrintDigest>
void print_checksum_line(const std::string& path, PrintDigest print_digest) {
  std::string name;
  for (const char character : path) {
    switch (character) {
      case '\\': name += "\\\\"; break;
      case '\n': name += "\\n"; break;
      case '\r': name += "\\r"; break;
      default: name += character;
    }
  }
  if (name != path) print("\\");
  print_digest();
  print("  " + name + "\n");
}

void hash_file(const HashAlgorithm& algorithm, const std::string& path) {
  const std::vector<std::uint8_t> digest = digest_of_file(algorithm, path);
  print_checksum_line(path, [&] { print(to_hex(digest)); });
}

void shake_file(Shake&& running, const std::string& path, std::size_t length) {
  absorb_file(path, running);
  print_checksum_line(path, [&] {
    std::array<std::uint8_t, 4096> buffer{};
    while (length != 0) {
      const MutableBytes piece{buffer.data(), std::min(length, buffer.size())};
      check(running.squeeze(piece), "SHAKE");
      print(to_hex(piece));
      length -= piece.size();
    }
  });
}

}  // namespace

void hash_command(CommandLine& line) {
  std::string name;
  std::string path = "-";
  std::optional<std::uint32_t> length;
  line.required("ALGORITHM", name, hash_names() + shake_names);
  line.optional("FILE", path, "Standard input if it is left out, or is -");
  line.optional("--length", length, "Of the output: 32 for shake128 and 64 for shake256 by default",
                "BYTES");
  line.parse();

  if (length == 0U) throw UsageError{"--length must be at least 1"};
  if (is_same_name(name, "shake128")) return shake_file(Shake128{}, path, length.value_or(32));
  if (is_same_name(name, "shake256")) return shake_file(Shake256{}, path, length.value_or(64));
  const HashAlgorithm& algorithm = hash_named(name, shake_names);
  if (length)
    throw UsageError{"--length is for shake128 and shake256; " + name + " has a fixed length"};
  hash_file(algorithm, path);
}

}  // namespace ferrule::tool
