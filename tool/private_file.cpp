#include "tool/private_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "tool/io.hpp"

namespace ferrule::tool {
namespace {

constexpr mode_t owner_only = S_IRUSR | S_IWUSR;

}  // namespace

void keep_private(int descriptor, const std::string& name) {
  struct stat facts {};
  if (::fstat(descriptor, &facts) != 0 || !S_ISREG(facts.st_mode)) return;
  if ((facts.st_mode & (S_IRWXG | S_IRWXO)) == 0 || ::fchmod(descriptor, owner_only) == 0) return;
  note("warning: others can read " + name +
       ", and its mode cannot be changed: " + std::strerror(errno));
}

PrivateFile::PrivateFile(const std::string& path, std::string action)
    : path_{path}, action_{std::move(action)} {
  namespace fs = std::filesystem;
  // Replacing must not happen to a link or a device.
  std::error_code error;
  const fs::path target = fs::weakly_canonical(fs::current_path() / path_, error);
  if (error) fail(error.message());
  path_ = target;
  if (::access(path_.parent_path().c_str(), W_OK) != 0) fail(std::strerror(errno));
  if (exists() && !fs::is_regular_file(path_)) fail("it is not a plain file");
}

void PrivateFile::create(Bytes contents) const {
  fill(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, owner_only), path_, contents);
}

void PrivateFile::replace(Bytes contents) const {
  std::string temporary = path_.string() + ".XXXXXX";
  const int descriptor = ::mkstemp(temporary.data());  // With mode 0600.
  fill(descriptor, temporary, contents);
  if (::rename(temporary.c_str(), path_.c_str()) == 0) return;
  const std::string reason = std::strerror(errno);
  ::unlink(temporary.c_str());
  fail(reason);
}

// `descriptor` is that of the new file `name`, or else -1.
void PrivateFile::fill(int descriptor, const std::string& name, Bytes contents) const {
  if (descriptor < 0) fail(std::strerror(errno));
  errno = ENOSPC;  // A short write sets none.
  const bool is_written =
      ::write(descriptor, contents.data(), contents.size()) == std::ssize(contents);
  if (::close(descriptor) == 0 && is_written) return;
  const std::string reason = std::strerror(errno);
  ::unlink(name.c_str());
  fail(reason);
}

void PrivateFile::fail(const std::string& reason) const {
  throw Failure{"cannot " + action_ + " '" + path_.string() + "': " + reason};
}

}  // namespace ferrule::tool
