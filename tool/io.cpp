#include "tool/io.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>

namespace ferrule::tool {
namespace {

[[noreturn]] void fail(std::string_view action, std::string_view name) {
  const char* const reason = std::strerror(errno);
  throw Failure{"cannot " + std::string{action} + " " + std::string{name} + ": " + reason};
}

}  // namespace

void print(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(STDOUT_FILENO, text.data(), text.size());
    if (written < 0 && errno != EINTR) fail("write to", "standard output");
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
}

void print_untrusted(Bytes data) {
  static const bool is_terminal = ::isatty(STDOUT_FILENO) != 0;
  if (!is_terminal) return print(data);
  std::string text;
  for (; !data.empty(); data = data.subspan(1)) {
    // Alone, a carriage return would let the rest of the line cover its start.
    if (text_of(data).starts_with("\r\n")) continue;
    text += is_plain_text(data[0]) ? std::string{text_of(data.first(1))}
                                   : "\\x" + to_hex(data.first(1));
  }
  print(text);
}

void note(std::string_view line) {
  if (line.ends_with('\n')) line.remove_suffix(1);
  std::fprintf(stderr, "%.*s\n", static_cast<int>(line.size()), line.data());
}

std::string to_hex(Bytes bytes) {
  std::string text;
  for (const std::uint8_t byte : bytes) {
    std::array<char, 3> pair{};
    std::snprintf(pair.data(), pair.size(), "%02x", byte);
    text += pair.data();
  }
  return text;
}

bool read_hex(std::string_view digits, MutableBytes bytes) {
  if (digits.size() != 2 * bytes.size() ||
      digits.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) {
    return false;
  }
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::from_chars(&digits[2 * i], &digits[2 * i] + 2, bytes[i], 16);
  }
  return true;
}

InputFile::InputFile(const std::string& path)
    : name_{path == "-" ? "standard input" : "'" + path + "'"},
      descriptor_{path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)} {
  if (descriptor_ < 0) fail("open", name_);
}

InputFile::~InputFile() { ::close(descriptor_); }

Bytes InputFile::read(MutableBytes buffer) {
  for (;;) {
    const ssize_t size = ::read(descriptor_, buffer.data(), buffer.size());
    if (size >= 0) return buffer.first(static_cast<std::size_t>(size));
    if (errno != EINTR) fail("read", name_);
  }
}

std::vector<std::uint8_t> read_file(const std::string& path, std::size_t max_size) {
  InputFile file{path};
  std::vector<std::uint8_t> contents;
  std::array<std::uint8_t, 4096> buffer{};
  for (Bytes piece; !(piece = file.read(buffer)).empty();) {
    if (piece.size() > max_size - contents.size()) {
      throw Failure{"'" + path + "' is larger than the limit of " + std::to_string(max_size) +
                    " bytes"};
    }
    contents.insert(contents.end(), piece.begin(), piece.end());
  }
  return contents;
}

}  // namespace ferrule::tool
