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

// PEM is ASCII, so any other character can be a question mark.
void Contents::narrow() {
  const std::size_t low = text_of(bytes()).find({"-\0-\0-", 5}) % 2;
  size_ /= 2;
  for (std::size_t i = 0; i < size_; ++i) {
    storage_[i] = storage_[2 * i + 1 - low] == 0 ? storage_[2 * i + low] : '?';
  }
}

}  // namespace ferrule::tool
