#include "base/hex_literal.hpp"
#include "base/memory.hpp"
#include "tls/message/hello.hpp"
#include "tls/message/message.hpp"
#include "tls/record/record.hpp"

namespace ferrule::tls::detail {
namespace {

// The SHA-256 of "HelloRetryRequest".
constexpr auto retry_marker =
    hex_literal("cf21ad74e59a6111be1d8c021e65b891c2a211167abb8c5e079e09e2c8a8339c");

// 4.2.1. This comes first, since an older server's extensions are all unexpected.
Status check_selected_version(const Extensions& extensions, std::uint16_t hello_version,
                              Findings& findings) {
  std::optional<Reader> extension = extensions.find(ExtensionType::supported_versions);
  if (!extension)
    return findings.mismatch(Status::unsupported_version, tls13_version, hello_version);
  const std::uint16_t version = extension->u16();
  FERRULE_TRY(extension->finish());
  if (version != tls13_version) {
    return findings.mismatch(Status::field_invalid, tls13_version, version);
  }
  if (hello_version != legacy_version) {
    return findings.mismatch(Status::field_invalid, legacy_version, hello_version);
  }
  return Status::ok;
}

Status read_retry(const Extensions& extensions, ServerHello& hello) {
  if (std::optional<Reader> extension = extensions.find(ExtensionType::key_share)) {
    hello.share = KeyShare{extension->u16()};
    FERRULE_TRY(extension->finish());
  }
  if (std::optional<Reader> extension = extensions.find(ExtensionType::cookie)) {
    hello.cookie = extension->prefixed16().rest();
    FERRULE_TRY(extension->finish());
    if (hello.cookie.empty()) return Status::message_malformed;
  }
  // 4.1.4: a retry must ask for a change.
  return hello.share || !hello.cookie.empty() ? Status::ok : Status::retry_invalid;
}

Status read_share(const Extensions& extensions, ServerHello& hello, Findings& findings) {
  if (extensions.find(ExtensionType::cookie)) {
    return findings.met(Status::extension_misplaced, static_cast<unsigned>(ExtensionType::cookie));
  }
  const Result<Reader> found = extensions.require(ExtensionType::key_share, findings);
  FERRULE_TRY(found.status());
  Reader extension = found.value();
  const KeyShare share{extension.u16(), extension.prefixed16().rest()};
  hello.share = share;
  return share.key.empty() ? Status::message_malformed : extension.finish();
}

}  // namespace

Bytes retry_random() { return retry_marker; }

bool ServerHello::is_retry() const { return same_bytes(random, retry_marker); }

// 4.1.3 and 4.1.4.
Result<ServerHello> ServerHello::parse(Reader body, Findings& findings) {
  ServerHello hello;
  const std::uint16_t version = body.u16();
  hello.random = body.take(hello_random_size);
  hello.session_id = body.prefixed8().rest();
  hello.suite = body.u16();
  const std::uint8_t compression_method = body.u8();
  const Reader block =
      body.empty() ? Reader{} : body.prefixed16();  // Older versions may have none.
  FERRULE_TRY(body.finish());

  const Result<Extensions> extensions = Extensions::parse(block, findings);
  FERRULE_TRY(extensions.status());
  FERRULE_TRY(check_selected_version(extensions.value(), version, findings));
  if (compression_method != 0)
    return findings.mismatch(Status::field_invalid, 0, compression_method);

  using Type = ExtensionType;
  FERRULE_TRY(extensions->check_answers(
      {Type::supported_versions, Type::key_share, Type::cookie},
      {Type::server_name, Type::supported_groups, Type::signature_algorithms, Type::alpn},
      findings));
  FERRULE_TRY(hello.is_retry() ? read_retry(extensions.value(), hello)
                               : read_share(extensions.value(), hello, findings));
  return hello;
}

void write_server_hello(Writer& writer, Bytes random, Bytes session_id, std::uint16_t suite,
                        const KeyShare& share) {
  const auto message = begin_message(writer, MessageType::server_hello);
  writer.u16(legacy_version);
  writer.bytes(random);
  {
    const auto echo = writer.prefixed8();
    writer.bytes(session_id);
  }
  writer.u16(suite);
  writer.u8(0);
  const auto extensions = writer.prefixed16();
  {
    const auto extension = begin_extension(writer, ExtensionType::supported_versions);
    writer.u16(tls13_version);
  }
  const auto extension = begin_extension(writer, ExtensionType::key_share);
  writer.u16(share.group);
  if (share.key.empty()) return;
  const auto key = writer.prefixed16();
  writer.bytes(share.key);
}

}  // namespace ferrule::tls::detail
