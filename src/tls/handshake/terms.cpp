#include "tls/handshake/terms.hpp"

#include <algorithm>

namespace ferrule::tls::detail {
namespace {

// RFC 6066, section 4.
constexpr std::uint8_t last_fragment_code = 4;
constexpr std::uint16_t size_of_fragment_code(std::uint8_t code) {
  return static_cast<std::uint16_t>(256U << code);
}

// RFC 8449, section 4: in version 1.3 the limit counts the content type, so no limit is one more.
void write_record_limit(Writer& writer, std::uint16_t limit, bool has_inner_type) {
  if (limit == max_fragment_size && has_inner_type) ++limit;
  write_number_extension(writer, ExtensionType::record_size_limit, limit);
}

void keep_to(Handshake& handshake, std::size_t peers_limit) {
  handshake.channel.send_limit =
      static_cast<std::uint16_t>(std::min(peers_limit, max_fragment_size));
  handshake.channel.receive_limit = handshake.record_limit;
}

Status read_record_limit(Handshake& handshake, Reader extension) {
  const Result<std::uint16_t> limit = read_number_extension(extension);
  FERRULE_TRY(limit.status());
  if (limit.value() < min_record_limit) {
    return handshake.findings().mismatch(Status::field_invalid, min_record_limit, limit.value());
  }
  const Channel& channel = handshake.channel;
  const bool has_inner_type =
      is_13(channel.version) || (channel.is_datagram() && !channel.ids->peer().empty());
  keep_to(handshake, limit.value() - (has_inner_type ? 1U : 0U));
  return Status::ok;
}

Result<std::uint8_t> read_fragment_code(Reader extension, Findings& findings) {
  const std::uint8_t code = extension.u8();
  FERRULE_TRY(extension.finish());
  if (code == 0 || code > last_fragment_code) return findings.met(Status::field_invalid, code);
  return code;
}

bool wants_connection_ids(const Handshake& handshake) {
  return handshake.channel.is_datagram() && handshake.settings.datagrams.connection_id_size;
}

void write_connection_id(Writer& writer, const ConnectionIds& ids) {
  const auto extension = begin_extension(writer, ExtensionType::connection_id);
  write_prefixed8(writer, Bytes{ids.own_storage}.first(ids.own_size));
}

// Leaves them unagreed if the peer's is too long to hold.
Status read_connection_id(ConnectionIds& ids, Reader extension) {
  const Bytes id = extension.prefixed8().rest();
  FERRULE_TRY(extension.finish());
  ids.are_agreed = ids.set_peer(id);
  return Status::ok;
}

}  // namespace

std::uint8_t fragment_code_for(std::size_t limit) {
  std::uint8_t code = limit < max_fragment_size ? last_fragment_code : 0;
  while (code != 0 && size_of_fragment_code(code) > limit) --code;
  return code;
}

Status make_connection_id(Handshake& handshake) {
  if (!wants_connection_ids(handshake)) return Status::ok;
  ConnectionIds& ids = *handshake.channel.ids;
  ids.own_size = handshake.settings.datagrams.connection_id_size.value_or(0);
  if (ids.own_size == 0) return Status::ok;
  return handshake.draw(MutableBytes{ids.own_storage}.first(ids.own_size));
}

// The newer limit is always sent, since only then can the server name its own.
void offer_terms(Writer& writer, const Handshake& handshake, bool offers_13) {
  if (const std::uint8_t code = fragment_code_for(handshake.record_limit); code != 0) {
    write_extension(writer, ExtensionType::max_fragment_length, {&code, 1});
  }
  write_record_limit(writer, handshake.record_limit, offers_13);
  if (!handshake.settings.alpn.empty()) {
    ProtocolList::write_extension(writer, handshake.settings.alpn);
  }
  if (wants_connection_ids(handshake)) write_connection_id(writer, *handshake.channel.ids);
}

Status take_connection_id(Handshake& handshake, const Extensions& answers) {
  const std::optional<Reader> extension = answers.find(ExtensionType::connection_id);
  if (!extension) return Status::ok;
  FERRULE_TRY(read_connection_id(*handshake.channel.ids, *extension));
  return handshake.channel.ids->are_agreed ? Status::ok : Status::field_invalid;
}

Status take_terms(Handshake& handshake, const Extensions& answers) {
  FERRULE_TRY(answers.check_empty(ExtensionType::server_name));
  // RFC 7301, 3.1: exactly one of those offered.
  if (const std::optional<Reader> extension = answers.find(ExtensionType::alpn)) {
    const Result<ProtocolList> chosen = ProtocolList::parse_extension(*extension);
    FERRULE_TRY(chosen.status());
    if (chosen->size() != 1) return Status::message_malformed;
    handshake.traffic.protocol = chosen->first_of(handshake.settings.alpn);
    if (handshake.traffic.protocol.empty()) return Status::protocol_not_offered;
  }

  const std::optional<Reader> newer = answers.find(ExtensionType::record_size_limit);
  const std::optional<Reader> older = answers.find(ExtensionType::max_fragment_length);
  if (newer && older) return Status::field_invalid;  // RFC 8449, section 5.
  if (newer) return read_record_limit(handshake, *newer);
  if (!older) return Status::ok;
  const Result<std::uint8_t> code = read_fragment_code(*older, handshake.findings());
  FERRULE_TRY(code.status());
  const std::uint8_t asked = fragment_code_for(handshake.record_limit);
  if (code.value() != asked) {
    return handshake.findings().mismatch(Status::field_invalid, asked, code.value());
  }
  keep_to(handshake, size_of_fragment_code(asked));
  return Status::ok;
}

Status TermsAnswer::choose(Handshake& handshake, const ClientHello& hello) {
  // RFC 7301, 3.2.
  handshake.traffic.protocol = hello.protocols.first_of(handshake.settings.alpn);
  const bool both_ask = hello.protocols.size() != 0 && !handshake.settings.alpn.empty();
  if (both_ask && handshake.traffic.protocol.empty()) return Status::no_common_protocol;

  const std::optional<Reader> id = hello.extensions.find(ExtensionType::connection_id);
  if (id && wants_connection_ids(handshake)) {
    FERRULE_TRY(read_connection_id(*handshake.channel.ids, *id));
  }

  const std::optional<Reader> newer = hello.extensions.find(ExtensionType::record_size_limit);
  const std::optional<Reader> older = hello.extensions.find(ExtensionType::max_fragment_length);
  has_record_limit_ = newer.has_value();
  fragment_code_ = 0;
  if (newer) return read_record_limit(handshake, *newer);
  if (!older) return Status::ok;
  const Result<std::uint8_t> code = read_fragment_code(*older, handshake.findings());
  FERRULE_TRY(code.status());
  fragment_code_ = code.value();
  // The client has been told of no smaller limit than its own.
  handshake.channel.send_limit = size_of_fragment_code(fragment_code_);
  handshake.channel.receive_limit = handshake.channel.send_limit;
  return Status::ok;
}

void TermsAnswer::write(Writer& writer, const Handshake& handshake) const {
  if (fragment_code_ != 0) {
    write_extension(writer, ExtensionType::max_fragment_length, {&fragment_code_, 1});
  }
  if (has_record_limit_) {
    write_record_limit(writer, handshake.record_limit, is_13(handshake.channel.version));
  }
  const std::string_view& protocol = handshake.traffic.protocol;
  if (!protocol.empty()) ProtocolList::write_extension(writer, {&protocol, 1});
}

void answer_connection_id(Writer& writer, const Handshake& handshake) {
  const ConnectionIds* const ids = handshake.channel.ids;
  if (ids != nullptr && ids->are_agreed) write_connection_id(writer, *ids);
}

}  // namespace ferrule::tls::detail
