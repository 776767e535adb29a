#include <algorithm>

#include "tls/message/hello.hpp"
#include "tls/message/message.hpp"
#include "tls/record/record.hpp"

namespace ferrule::tls::detail {
namespace {

constexpr std::uint8_t host_name = 0;  // RFC 6066, section 3.
constexpr std::size_t max_host_name_size = 255;

void write_extensions(Writer& writer, const ClientOffer& offer) {
  if (!offer.server_name.empty()) {
    const auto extension = begin_extension(writer, ExtensionType::server_name);
    const auto list = writer.prefixed16();
    writer.u8(host_name);
    const auto name = writer.prefixed16();
    writer.bytes(bytes_of(offer.server_name));
  }
  {
    const auto extension = begin_extension(writer, ExtensionType::supported_versions);
    const auto list = writer.prefixed8();
    writer.u16(tls13_version);
  }
  {
    const auto extension = begin_extension(writer, ExtensionType::supported_groups);
    const auto list = writer.prefixed16();
    for (const Group* group : offer.groups) writer.u16(group->code);
  }
  {
    const auto extension = begin_extension(writer, ExtensionType::signature_algorithms);
    const auto list = writer.prefixed16();
    for (const pki::SignatureScheme* scheme : offer.schemes) writer.u16(scheme->tls_code);
  }
  if (!offer.protocols.empty()) ProtocolList::write_extension(writer, offer.protocols);
  if (!offer.cookie.empty()) {
    const auto extension = begin_extension(writer, ExtensionType::cookie);
    const auto cookie = writer.prefixed16();
    writer.bytes(offer.cookie);
  }
  const auto extension = begin_extension(writer, ExtensionType::key_share);
  const auto list = writer.prefixed16();
  writer.u16(offer.share.group);
  const auto key = writer.prefixed16();
  writer.bytes(offer.share.key);
}

// 4.2.1: only the extension says that a client speaks TLS 1.3.
Status check_version(const Extensions& extensions, std::uint16_t hello_version,
                     Findings& findings) {
  std::uint16_t best = std::min(hello_version, legacy_version);
  if (const std::optional<Reader> extension = extensions.find(ExtensionType::supported_versions)) {
    const Result<CodeList> versions = CodeList::parse_extension(*extension, 1);
    FERRULE_TRY(versions.status());
    // D.5: SSL 3.0 in the old field is refused whatever the extension says.
    if (hello_version > 0x0300) {
      if (versions->contains(tls13_version)) return Status::ok;
      best = versions->front();
    }
  }
  return findings.mismatch(Status::unsupported_version, tls13_version, best);
}

Status read_codes(const Extensions& extensions, ExtensionType type, CodeList& codes,
                  Findings& findings) {
  const Result<Reader> extension = extensions.require(type, findings);
  FERRULE_TRY(extension.status());
  const Result<CodeList> list = CodeList::parse_extension(extension.value());
  codes = list.value();
  return list.status();
}

Status read_shares(const Extensions& extensions, ClientHello& hello, Findings& findings) {
  const Result<Reader> found = extensions.require(ExtensionType::key_share, findings);
  FERRULE_TRY(found.status());
  Reader extension = found.value();
  Reader shares = extension.prefixed16();
  hello.shares = shares.unread();
  for (; !shares.empty(); ++hello.share_count) {
    shares.u16();
    if (shares.prefixed16().empty()) return Status::message_malformed;
  }
  return extension.finish();
}

// No second type of name was ever defined, and RFC 6066 allows one name of each.
Status read_server_name(Reader extension, ClientHello& hello) {
  Reader list = extension.prefixed16();
  const std::uint8_t type = list.u8();
  const Bytes name = list.prefixed16().rest();
  FERRULE_TRY(extension.finish());
  FERRULE_TRY(list.finish());
  if (type != host_name || name.empty()) return Status::message_malformed;
  const auto is_printable = [](std::uint8_t byte) { return byte > ' ' && byte <= '~'; };
  if (name.size() > max_host_name_size || !std::all_of(name.begin(), name.end(), is_printable)) {
    return Status::field_invalid;
  }
  hello.server_name = text_of(name);
  return Status::ok;
}

Status read_extensions(const Extensions& extensions, ClientHello& hello, Findings& findings) {
  // 9.2. A pre-shared key is passed over, so the rest is always required.
  if (extensions.find(ExtensionType::pre_shared_key)) {
    FERRULE_TRY(extensions.require(ExtensionType::psk_key_exchange_modes, findings).status());
  }
  FERRULE_TRY(read_codes(extensions, ExtensionType::supported_groups, hello.groups, findings));
  FERRULE_TRY(read_codes(extensions, ExtensionType::signature_algorithms, hello.schemes, findings));
  FERRULE_TRY(read_shares(extensions, hello, findings));

  if (const std::optional<Reader> extension = extensions.find(ExtensionType::server_name)) {
    FERRULE_TRY(read_server_name(*extension, hello));
  }
  if (const std::optional<Reader> extension = extensions.find(ExtensionType::alpn)) {
    const Result<ProtocolList> protocols = ProtocolList::parse_extension(*extension);
    FERRULE_TRY(protocols.status());
    hello.protocols = protocols.value();
  }
  hello.offers_early_data = extensions.find(ExtensionType::early_data).has_value();
  return Status::ok;
}

}  // namespace

void write_client_hello(Writer& writer, const ClientOffer& offer) {
  const auto message = begin_message(writer, MessageType::client_hello);
  writer.u16(legacy_version);
  writer.bytes(offer.random);
  {
    const auto session_id = writer.prefixed8();
    writer.bytes(offer.session_id);
  }
  {
    const auto suites = writer.prefixed16();
    for (const CipherSuite* suite : offer.suites) writer.u16(suite->code);
  }
  {
    const auto compression_methods = writer.prefixed8();
    writer.u8(0);
  }
  const auto extensions = writer.prefixed16();
  write_extensions(writer, offer);
}

// 4.1.2.
Result<ClientHello> ClientHello::parse(Reader body, Findings& findings) {
  ClientHello hello;
  const std::uint16_t version = body.u16();
  body.take(hello_random_size);
  hello.session_id = body.prefixed8().rest();
  const Result<CodeList> suites = CodeList::parse(body.prefixed16());
  const Bytes compression_methods = body.prefixed8().rest();
  const Reader block =
      body.empty() ? Reader{} : body.prefixed16();  // Older versions may have none.
  FERRULE_TRY(body.finish());
  FERRULE_TRY(suites.status());
  hello.suites = suites.value();
  if (hello.session_id.size() > max_session_id_size || compression_methods.empty()) {
    return Status::message_malformed;
  }

  const Result<Extensions> extensions = Extensions::parse(block, findings);
  FERRULE_TRY(extensions.status());
  FERRULE_TRY(check_version(extensions.value(), version, findings));
  if (compression_methods.size() != 1 || compression_methods[0] != 0) return Status::field_invalid;
  FERRULE_TRY(read_extensions(extensions.value(), hello, findings));
  return hello;
}

Bytes ClientHello::share_for(std::uint16_t group) const {
  for (Reader list{shares}; !list.empty();) {
    const std::uint16_t code = list.u16();
    const Bytes key = list.prefixed16().rest();
    if (code == group) return key;
  }
  return {};
}

}  // namespace ferrule::tls::detail
