// A file of keys or certificates, in memory.
#pragma once

#include <string>
#include <vector>

#include "ferrule/pki/failure.hpp"

namespace ferrule::tool {

std::string describe(const pki::Failure& failure);

// A file's bytes, narrowed if they are UTF-16, and wiped at the end since they may hold a key.
class Contents {
 public:
  explicit Contents(const std::string& path);
  Contents(const Contents&) = delete;
  Contents& operator=(const Contents&) = delete;
  ~Contents();

  Bytes bytes() const { return Bytes{storage_}.first(size_); }

  // Throws a failure, with the file's name and the line.
  void check(pki::Failure failure) const;

 private:
  bool is_pem() const { return text_of(bytes()).find("-----") != std::string_view::npos; }
  void narrow();

  std::string path_;
  std::vector<std::uint8_t> storage_;
  std::size_t size_ = storage_.size();
};

}  // namespace ferrule::tool
