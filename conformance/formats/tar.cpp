#include "conformance/formats/tar.hpp"

#include <zlib.h>

#include <array>
#include <charconv>
#include <memory>

namespace ferrule::conformance {

Archive read_tar_gz(const std::string& path) {
  constexpr std::size_t block_size = 512, name_size = 100, size_at = 124, type_at = 156;
  constexpr std::size_t max_file_size = 1 << 24;

  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file{gzopen(path.c_str(), "rb"), gzclose};
  if (file == nullptr) fail("cannot open '" + path + "'");
  const auto read = [&](void* to, std::size_t size) {
    if (gzfread(to, 1, size, file.get()) != size) fail("'" + path + "' is damaged or cut short");
  };

  Archive archive;
  for (std::array<char, block_size> header{};;) {
    read(header.data(), header.size());
    if (header[0] == '\0') return archive;
    std::size_t size = 0;
    if (std::from_chars(&header[size_at], &header[type_at], size, 8).ec != std::errc{} ||
        size > max_file_size) {
      fail("'" + path + "' is not a tar archive of small files");
    }
    Buffer contents((size + block_size - 1) / block_size * block_size);
    read(contents.data(), contents.size());
    contents.resize(size);
    header[name_size] = '\0';
    const std::string name = header.data();
    if (header[type_at] == '0') archive[name.substr(name.rfind('/') + 1)] = std::move(contents);
  }
}

}  // namespace ferrule::conformance
