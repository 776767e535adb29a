#include "tool/tls_report.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "tool/private_file.hpp"

namespace ferrule::tool {
namespace {

// One write for each line, so that several programs can share the file.
void append_key_line(void* descriptor, std::string_view line) {
  const std::string whole = std::string{line} + "\n";
  if (::write(*static_cast<int*>(descriptor), whole.data(), whole.size()) < 0) {
    note(std::string{"cannot write to SSLKEYLOGFILE: "} + std::strerror(errno));
  }
}

}  // namespace

std::string summary(const tls::Connection& connection, bool has_connection_ids,
                    bool has_client_certificate) {
  const tls::Group* const group = connection.group();
  std::string text = std::string{name(connection.version())} + ", " + connection.suite()->name +
                     ", " + (group != nullptr ? group->name : "no group");
  if (connection.is_resumed()) text += ", resumed";
  if (has_connection_ids) text += ", Connection ID";
  if (has_client_certificate) text += ", client certificate";
  if (!connection.alpn_protocol().empty()) {
    text.append(", ALPN ").append(connection.alpn_protocol());
  }
  return text;
}

std::string summary(const tls::Connection& connection, bool has_connection_ids,
                    const tls::ClientDetails& client) {
  std::string text = summary(connection, has_connection_ids, client.fingerprint.has_value());
  if (!client.requested_name().empty()) text.append(", for ").append(client.requested_name());
  return text;
}

std::string exported_line(const tls::Connection& connection, const TlsOptions::Export& wanted) {
  std::vector<std::uint8_t> material(wanted.size);
  check(connection.export_keys(wanted.label, std::nullopt, material), "--export");
  return "Exported: " + to_hex(material);
}

std::string describe(const tls::Failure& failure) {
  std::array<char, tls::Failure::description_size> buffer{};
  return std::string{failure.describe(buffer)};
}

KeyLogFile::KeyLogFile() {
  const char* const path = std::getenv("SSLKEYLOGFILE");
  if (path == nullptr || *path == '\0') return;
  descriptor_ = ::open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor_ < 0) {
    throw Failure{std::string{"cannot open SSLKEYLOGFILE '"} + path + "': " + std::strerror(errno)};
  }
  keep_private(descriptor_, "SSLKEYLOGFILE");
}

KeyLogFile::~KeyLogFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

tls::KeyLog KeyLogFile::log() {
  return descriptor_ < 0 ? tls::KeyLog{} : tls::KeyLog{&append_key_line, &descriptor_};
}

}  // namespace ferrule::tool
