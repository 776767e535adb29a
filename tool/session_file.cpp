#include "tool/session_file.hpp"

#include <algorithm>
#include <cctype>

#include "ferrule/base/secret.hpp"
#include "ferrule/pki/files.hpp"
#include "tool/io.hpp"
#include "tool/waiting.hpp"

namespace ferrule::tool {
namespace {

// However a session is damaged, it does not turn into text, a key or a certificate.
bool is_something_else(Bytes file) {
  constexpr std::size_t magic_size = 4;  // Those bytes are letters.
  const auto is_text = [](int c) { return c >= ' ' || std::isspace(c) != 0; };
  return (file.size() > magic_size && std::ranges::all_of(file, is_text)) ||
         pki::read_certificates(file, {}).status() != Status::no_certificate;
}

}  // namespace

SessionFile::SessionFile(const std::string& path, const std::array<std::uint8_t, 32>& context)
    : file_{path, "keep a session in"},
      context_{context},
      memory_(tls::SessionStore::overhead + UINT16_MAX),
      store_{memory_, &unix_now, tls::SessionStore::seven_days, context_} {
  if (!file_.exists()) return;
  const Bytes contents = InputFile{file_.path()}.read(memory_);
  in_file_.assign(store_.saved().begin(), store_.saved().end());
  is_foreign_ = std::filesystem::file_size(file_.path()) > memory_.size() ||
                (in_file_.empty() && is_something_else(contents));
  if (is_foreign_) note("warning: '" + path + "' is not a session, so none is saved over it");
}

SessionFile::~SessionFile() {
  wipe(memory_);
  wipe(in_file_);
}

void SessionFile::save() {
  const Bytes session = store_.saved();
  if (is_foreign_ || std::ranges::equal(session, in_file_)) return;
  file_.replace(session);
  wipe(in_file_);
  in_file_.assign(session.begin(), session.end());
  has_saved_new_session_ = !session.empty();
}

}  // namespace ferrule::tool
