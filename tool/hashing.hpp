// Hashes by name, and of files of any size.
#pragma once

#include "ferrule/crypto/hash.hpp"
#include "tool/io.hpp"

namespace ferrule::tool {

std::string hash_names();
// Throws UsageError, which lists hash_names() and then `others`.
const HashAlgorithm& hash_named(const std::string& name, const std::string& others = "");

template <class Running>
void absorb_file(const std::string& path, Running& running) {
  InputFile file{path};
  std::vector<std::uint8_t> buffer(64 << 10);
  for (Bytes piece; !(piece = file.read(buffer)).empty();) running.update(piece);
}

std::vector<std::uint8_t> digest_of_file(const HashAlgorithm& algorithm, const std::string& path);

}  // namespace ferrule::tool
