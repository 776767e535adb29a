#include "sim/core/read_file.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "sim/core/error.hpp"

namespace ferrule::sim {

std::vector<std::uint8_t> read_file(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::fopen(path.c_str(), "rb"),
                                                             std::fclose};
  std::vector<std::uint8_t> bytes;
  while (file && std::ferror(file.get()) == 0) {
    if (std::feof(file.get()) != 0) return bytes;
    std::uint8_t chunk[4096];
    bytes.insert(bytes.end(), chunk, chunk + std::fread(chunk, 1, sizeof chunk, file.get()));
  }
  throw Error{"cannot read " + path + ": " + std::strerror(errno)};
}

}  // namespace ferrule::sim
