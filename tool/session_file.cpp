#include "tool/session_file.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "ferrule/base/secret.hpp"
#include "tool/io.hpp"
#include "tool/waiting.hpp"

namespace ferrule::tool {

SessionFile::SessionFile(const std::string& path, const std::array<std::uint8_t, 32>& context)
    : path_{path},
      context_{context},
      memory_(tls::SessionStore::overhead + UINT16_MAX),
      store_{memory_, &unix_now, tls::SessionStore::seven_days, context_} {
  namespace fs = std::filesystem;
  // Saving replaces the file, which must not happen to a link or a device.
  std::error_code error;
  const fs::path target = fs::weakly_canonical(fs::current_path() / path_, error);
  if (error) fail(error.message());
  path_ = target;
  if (::access(path_.parent_path().c_str(), W_OK) != 0) fail(std::strerror(errno));
  if (!fs::exists(path_)) return;
  if (!fs::is_regular_file(path_)) fail("it is not a plain file");

  InputFile{path_}.read(memory_);
  in_file_.assign(store_.saved().begin(), store_.saved().end());
}

SessionFile::~SessionFile() {
  wipe(memory_);
  wipe(in_file_);
}

void SessionFile::fail(const std::string& reason) const {
  throw Failure{"cannot keep a session in '" + path_.string() + "': " + reason};
}

void SessionFile::save() {
  const Bytes session = store_.saved();
  if (std::ranges::equal(session, in_file_)) return;
  replace_with(session);
  wipe(in_file_);
  in_file_.assign(session.begin(), session.end());
  has_saved_new_session_ = !session.empty();
}

void SessionFile::replace_with(Bytes session) const {
  std::string temporary = path_.string() + ".XXXXXX";
  const int descriptor = ::mkstemp(temporary.data());  // With mode 0600.
  if (descriptor < 0) fail(std::strerror(errno));
  errno = ENOSPC;  // A short write sets none.
  const bool is_written =
      ::write(descriptor, session.data(), session.size()) == std::ssize(session);
  if (::close(descriptor) == 0 && is_written && ::rename(temporary.c_str(), path_.c_str()) == 0) {
    return;
  }
  const std::string reason = std::strerror(errno);
  ::unlink(temporary.c_str());
  fail(reason);
}

}  // namespace ferrule::tool
