#include "tool/spelling.hpp"

#include <algorithm>
#include <cctype>

namespace ferrule::tool {
namespace {

std::string plain_name(std::string_view name) {
  std::string plain;
  for (const char character : name) {
    if (character == '-' || character == '_') continue;
    plain += static_cast<char>(std::tolower(static_cast<unsigned char>(character)));
  }
  return plain;
}

// Whether it has only digits and white space, and is long enough for a key or a signature.
bool is_written_in(Bytes file, bool (*is_digit)(std::uint8_t)) {
  constexpr std::ptrdiff_t fewest_digits = 40;
  const std::ptrdiff_t digits = std::ranges::count_if(file, is_digit);
  const std::ptrdiff_t spaces = std::ranges::count_if(file, [](int c) { return std::isspace(c); });
  return digits >= fewest_digits && digits + spaces == std::ssize(file);
}

bool is_hex_digit(std::uint8_t c) { return std::isxdigit(c) != 0; }
bool is_base64_digit(std::uint8_t c) {
  return std::isalnum(c) != 0 || c == '+' || c == '/' || c == '=';
}

}  // namespace

bool is_same_name(std::string_view one, std::string_view other) {
  return plain_name(one) == plain_name(other);
}

std::string conversion_hint(Bytes file) {
  const std::string_view text = text_of(file);
  if (text.starts_with("ssh-") || text.starts_with("ecdsa-sha2-")) {
    return "; this is OpenSSH's format: for RSA and ECDSA, convert it with: ssh-keygen -e -m PKCS8";
  }
  if (text.find("-----\\n") != std::string_view::npos) {
    return "; its line ends are written as \\n, as in JSON: replace them with real ones";
  }
  if (is_written_in(file, is_hex_digit)) return "; it looks like hex: decode it with: xxd -r -p";
  if (is_written_in(file, is_base64_digit)) {
    return "; it looks like bare base64: decode it with: base64 -d";
  }
  return "";
}

}  // namespace ferrule::tool
