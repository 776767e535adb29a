#include "base/hex_literal.hpp"
#include "base/memory.hpp"
#include "tls/message/hello.hpp"

namespace ferrule::tls::detail {
namespace {

// The SHA-256 of "HelloRetryRequest".
constexpr auto retry_marker =
    hex_literal("cf21ad74e59a6111be1d8c021e65b891c2a211167abb8c5e079e09e2c8a8339c");

// 4.1.3: the one for version 1.1 and below counts too.
bool has_downgrade_marker(Bytes random) {
  const std::string_view all_but_last = text_of(random.first(random.size() - 1));
  return random.back() <= 1 && all_but_last.ends_with(std::string_view{
                                   downgrade_marker.data(), downgrade_marker.size() - 1});
}

// 4.2.1.
Result<Version> selected_version(const Extensions& extensions, std::uint16_t legacy_version,
                                 Generations offered, Findings& findings) {
  const Version older = version_12(offered.is_datagram);
  const std::optional<Reader> extension = extensions.find(ExtensionType::supported_versions);
  if (!extension || !offered.has_13) {
    if (offered.has_12 && legacy_version == code_of(older)) return older;
    return findings.mismatch(Status::unsupported_version, code_of(offered.newest()),
                             legacy_version);
  }
  const Result<std::uint16_t> selected = read_number_extension(*extension);
  FERRULE_TRY(selected.status());
  if (selected.value() != code_of(offered.newest())) {
    return findings.mismatch(Status::field_invalid, code_of(offered.newest()), selected.value());
  }
  if (legacy_version == code_of(older)) return offered.newest();
  return findings.mismatch(Status::field_invalid, code_of(older), legacy_version);
}

}  // namespace

bool ServerHello::is_retry() const { return is_13(version) && same_bytes(random, retry_marker); }

// 4.1.3 and 4.1.4.
Result<ServerHello> ServerHello::parse(Reader body, Generations offered, Findings& findings) {
  const std::uint16_t legacy_version = body.u16();
  ServerHello hello{{}, body.take(hello_random_size), body.prefixed8().rest(), body.u16()};
  const std::uint8_t compression_method = body.u8();
  const Reader block = body.empty() ? Reader{} : body.prefixed16();  // 1.2 may have none.
  FERRULE_TRY(body.finish());
  if (hello.session_id.size() > max_session_id_size) return Status::message_malformed;

  const Result<Extensions> extensions = Extensions::parse(block, findings);
  FERRULE_TRY(extensions.status());
  hello.extensions = extensions.value();
  const Result<Version> version =
      selected_version(hello.extensions, legacy_version, offered, findings);
  FERRULE_TRY(version.status());
  hello.version = version.value();

  if (offered.has_13 && is_12(hello.version) && has_downgrade_marker(hello.random)) {
    return Status::downgrade_detected;
  }
  if (compression_method == 0) return hello;
  return findings.mismatch(Status::field_invalid, 0, compression_method);
}

void write_server_hello_fields(Writer& writer, bool is_datagram, Bytes random, Bytes session_id,
                               std::uint16_t suite) {
  writer.u16(code_of(version_12(is_datagram)));
  writer.bytes(random);
  write_prefixed8(writer, session_id);
  writer.u16(suite);
  writer.u8(0);  // No compression.
}

void Retry::write(Writer& writer, bool is_datagram, Bytes session_id) const {
  write_server_hello_fields(writer, is_datagram, retry_marker, session_id, suite);
  const auto extensions = writer.prefixed16();
  write_number_extension(writer, ExtensionType::supported_versions,
                         code_of(version_13(is_datagram)));
  if (group != 0) write_number_extension(writer, ExtensionType::key_share, group);
  if (cookie.empty()) return;
  const auto extension = begin_extension(writer, ExtensionType::cookie);
  write_prefixed16(writer, cookie);
}

}  // namespace ferrule::tls::detail
