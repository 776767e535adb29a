// A client's saved session, kept in a file from one run to the next.
#pragma once

#include <vector>

#include "ferrule/tls/resumption.hpp"
#include "tool/private_file.hpp"

namespace ferrule::tool {

class SessionFile {
 public:
  // The file need not exist, nor hold a session. Throws Failure if one could not be saved there.
  SessionFile(const std::string& path, const std::array<std::uint8_t, 32>& context);
  ~SessionFile();

  tls::SessionStore& store() { return store_; }

  // Brings the file up to date with the store, in one step that others see whole or not at all.
  void save();
  bool has_saved_new_session() const { return has_saved_new_session_; }

 private:
  PrivateFile file_;
  std::array<std::uint8_t, 32> context_;
  std::vector<std::uint8_t> memory_, in_file_;
  tls::SessionStore store_;
  bool is_foreign_ = false;  // It was named by mistake, and is left alone.
  bool has_saved_new_session_ = false;
};

}  // namespace ferrule::tool
