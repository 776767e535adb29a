#include "tls/handshake/terms.hpp"

#include <algorithm>

#include "base/constant_time.hpp"
#include "tls/dtls/datagram_channel.hpp"
#include "tls/handshake/client_handshake.hpp"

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

Status read_record_limit(Handshake& handshake) {
  const std::size_t limit = handshake.in.u16();
  FERRULE_TRY(handshake.finish_reading());
  if (limit < min_record_limit) {
    return handshake.mismatch(Status::field_invalid, min_record_limit, limit);
  }
  const Channel& channel = handshake.channel;
  const bool has_inner_type =
      is_13(channel.version) || (channel.is_datagram() && !channel.ids->peer().empty());
  keep_to(handshake, limit - (has_inner_type ? 1U : 0U));
  return Status::ok;
}

// Null unless it is to be negotiated.
const std::uint8_t* own_id_size(const Handshake& handshake) {
  if (!handshake.channel.is_datagram()) return nullptr;
  const auto& size = static_cast<DatagramChannel&>(handshake.channel).settings->connection_id_size;
  return size ? &*size : nullptr;
}

void write_connection_id(Writer& writer, const ConnectionIds& ids) {
  const auto extension = begin_extension(writer, ExtensionType::connection_id);
  write_prefixed8(writer, Bytes{ids.own_storage}.first(ids.own_size));
}

// Leaves them unagreed if the peer's is too long to hold.
Status read_connection_id(Handshake& handshake) {
  const Bytes id = handshake.in.prefixed8().unread();
  FERRULE_TRY(handshake.finish_reading());
  ConnectionIds& ids = *handshake.channel.ids;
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
  const std::uint8_t* const size = own_id_size(handshake);
  if (size == nullptr || *size == 0) return Status::ok;
  ConnectionIds& ids = *handshake.channel.ids;
  ids.own_size = *size;
  const MutableBytes id = MutableBytes{ids.own_storage}.first(ids.own_size);
  FERRULE_TRY(handshake.draw(id));
  ct::declassify(id);  // The peer puts it in each record's header.
  return Status::ok;
}

Status hook::make_id(ClientHandshake& client) { return make_connection_id(client); }

Status hook::offer_id(ClientHandshake& client) {
  if (own_id_size(client) != nullptr) write_connection_id(client.out, *client.channel.ids);
  return Status::ok;
}

Status hook::take_id(ClientHandshake& client) {
  if (!client.open(ExtensionType::connection_id)) return Status::ok;
  FERRULE_TRY(read_connection_id(client));
  return client.channel.ids->are_agreed ? Status::ok : Status::field_invalid;
}

Status hook::offer_alpn(ClientHandshake& client) {
  if (!client.config.alpn.empty()) ProtocolList::write_extension(client.out, client.config.alpn);
  return Status::ok;
}

// RFC 7301, 3.1: exactly one of those offered.
Status hook::take_alpn(ClientHandshake& client) {
  if (!client.open(ExtensionType::alpn)) return Status::ok;
  const Result<ProtocolList> chosen = ProtocolList::parse_extension(client.in);
  FERRULE_TRY(chosen.status());
  if (chosen->size() != 1) return Status::message_malformed;
  client.traffic.protocol = chosen->first_of(client.config.alpn);
  return client.traffic.protocol.empty() ? Status::protocol_not_offered : Status::ok;
}

// The newer limit is always sent, since only then can the server name its own.
void offer_limits(Handshake& handshake, bool offers_13) {
  if (const std::uint8_t code = fragment_code_for(handshake.record_limit); code != 0) {
    write_byte_extension(handshake.out, ExtensionType::max_fragment_length, code);
  }
  write_record_limit(handshake.out, handshake.record_limit, offers_13);
}

Status take_limits(Handshake& handshake) {
  const bool has_older = handshake.open(ExtensionType::max_fragment_length);
  if (handshake.open(ExtensionType::record_size_limit)) {
    return has_older ? Status::field_invalid
                     : read_record_limit(handshake);  // RFC 8449, section 5.
  }
  if (!has_older) return Status::ok;
  const std::uint8_t code = handshake.in.u8(), asked = fragment_code_for(handshake.record_limit);
  FERRULE_TRY(handshake.finish_reading());
  if (code != asked) return handshake.mismatch(Status::field_invalid, asked, code);
  keep_to(handshake, size_of_fragment_code(asked));
  return Status::ok;
}

Status TermsAnswer::choose(Handshake& handshake, const ClientHello& hello) {
  // RFC 7301, 3.2.
  handshake.traffic.protocol = hello.protocols.first_of(handshake.settings.alpn);
  const bool both_ask = hello.protocols.size() != 0 && !handshake.settings.alpn.empty();
  if (both_ask && handshake.traffic.protocol.empty()) return Status::no_common_protocol;

  if (own_id_size(handshake) != nullptr && handshake.open(ExtensionType::connection_id)) {
    FERRULE_TRY(read_connection_id(handshake));
  }

  has_record_limit_ = handshake.open(ExtensionType::record_size_limit);
  fragment_code_ = 0;
  if (has_record_limit_) return read_record_limit(handshake);
  if (!handshake.open(ExtensionType::max_fragment_length)) return Status::ok;
  const std::uint8_t code = handshake.in.u8();
  FERRULE_TRY(handshake.finish_reading());
  if (code == 0 || code > last_fragment_code) return handshake.met(Status::field_invalid, code);
  fragment_code_ = code;
  // The client has been told of no smaller limit than its own.
  handshake.channel.send_limit = size_of_fragment_code(fragment_code_);
  handshake.channel.receive_limit = handshake.channel.send_limit;
  return Status::ok;
}

void TermsAnswer::write(Writer& writer, const Handshake& handshake) const {
  if (fragment_code_ != 0) {
    write_byte_extension(writer, ExtensionType::max_fragment_length, fragment_code_);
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
