#include "tool/contents.hpp"

#include <algorithm>

#include "ferrule/base/secret.hpp"
#include "ferrule/pki/files.hpp"
#include "tool/io.hpp"
#include "tool/spelling.hpp"

namespace ferrule::tool {

std::string describe(const pki::Failure& failure) {
  std::array<char, pki::Failure::description_size> buffer{};
  return std::string{failure.describe(buffer)};
}

Contents::Contents(const std::string& path) : path_{path}, storage_{read_file(path)} {
  if (pki::read_certificates(bytes(), {}).status() == Status::text_is_utf16) narrow();
}

Contents::~Contents() { wipe(storage_); }

void Contents::check(pki::Failure failure) const {
  if (failure.status == Status::ok) return;
  std::string place = path_;
  if (failure.offset != pki::Failure::no_offset && is_pem()) {
    const Bytes before = bytes().first(failure.offset);
    place += ", line " + std::to_string(1 + std::count(before.begin(), before.end(), '\n'));
    failure.offset = pki::Failure::no_offset;
  }
  if (size_ == 0) throw Failure{place + ": the file is empty"};
  throw Failure{place + ": " + describe(failure) + conversion_hint(bytes())};
}

// PEM is ASCII, which in UTF-16 only gains zeros. So this suits either byte order, and a file that
// is UTF-16 only in parts. What is left of other characters must not look like DER.
void Contents::narrow() {
  size_ = 0;
  for (const std::uint8_t byte : storage_) {
    if (byte != 0)
      storage_[size_++] = is_plain_text(byte) || byte == '\r' ? byte : std::uint8_t{'?'};
  }
}

}  // namespace ferrule::tool
