// Files and the standard streams. Every error is thrown as a Failure that names the file.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "ferrule/base/bytes.hpp"

namespace ferrule::tool {

// Printed on standard error after the command's name. The exit status is 1.
struct Failure : std::runtime_error {
  using runtime_error::runtime_error;
};

// Data, on standard output. Nothing is buffered, so a full disk or a closed pipe is always noticed.
void print(std::string_view text);
inline void print(Bytes data) { print(text_of(data)); }

// A peer's data. A file or a pipe gets it as it is. A terminal gets only plain text, with \xNN for
// any other byte.
void print_untrusted(Bytes data);
// Printable ASCII, a tab or a line feed.
constexpr bool is_plain_text(std::uint8_t byte) {
  return (byte >= ' ' && byte <= '~') || byte == '\t' || byte == '\n';
}

// One line of diagnostics, on standard error.
void note(std::string_view line);

std::string to_hex(Bytes bytes);
// False, with nothing written, unless there are exactly two digits for each byte of `bytes`.
[[nodiscard]] bool read_hex(std::string_view digits, MutableBytes bytes);

// The path "-" is standard input.
class InputFile {
 public:
  explicit InputFile(const std::string& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  // The start of `buffer`, filled; empty at the end of the file.
  Bytes read(MutableBytes buffer);

 private:
  std::string name_;
  int descriptor_;
};

// All of a key, a certificate or the like. The limit stops a wrong path from filling the memory.
std::vector<std::uint8_t> read_file(const std::string& path, std::size_t max_size = 16 << 20);

}  // namespace ferrule::tool
