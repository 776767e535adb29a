// Files that hold secrets. Only their owner can read them.
#pragma once

#include <filesystem>
#include <string>

#include "ferrule/base/bytes.hpp"

namespace ferrule::tool {

// For a file that is already open, such as the shell's redirection. It leaves pipes and terminals
// alone, and warns if the mode cannot be changed.
void keep_private(int descriptor, const std::string& name);

// It is written whole or not at all, with mode 0600, and through any symbolic link.
class PrivateFile {
 public:
  // Errors start with "cannot `action` 'path'". Throws Failure unless a plain file can be there.
  PrivateFile(const std::string& path, std::string action);

  const std::filesystem::path& path() const { return path_; }
  bool exists() const { return std::filesystem::exists(path_); }

  // Fails if it exists.
  void create(Bytes contents) const;
  void replace(Bytes contents) const;

 private:
  void fill(int descriptor, const std::string& name, Bytes contents) const;
  [[noreturn]] void fail(const std::string& reason) const;

  std::filesystem::path path_;
  std::string action_;
};

}  // namespace ferrule::tool
