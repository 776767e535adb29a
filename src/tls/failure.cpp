// Failures and alerts as text. Firmware that never asks for it links none of this.
#include "ferrule/tls/failure.hpp"

#include "base/text.hpp"
#include "ferrule/tls/version.hpp"
#include "tls/message/message.hpp"

namespace ferrule::tls {
namespace {

struct AlertText {
  Alert alert;
  const char* name;
  const char* advice;  // For the side that receives it.
};

constexpr const char* peer_blames_us = "it could not make sense of what was sent; check its log";

constexpr AlertText alert_texts[]{
    {Alert::close_notify, "close_notify", "it has finished"},
    {Alert::unexpected_message, "unexpected_message", peer_blames_us},
    {Alert::bad_record_mac, "bad_record_mac",
     "bytes were lost or altered on the way; check the transport"},
    {Alert::record_overflow, "record_overflow",
     "a record was too long for it; use a smaller send buffer"},
    {Alert::handshake_failure, "handshake_failure",
     "it has none of the suites, groups or signature schemes listed; list more"},
    {Alert::bad_certificate, "bad_certificate",
     "it refuses our certificate; check the names in it, and the chain"},
    {Alert::unsupported_certificate, "unsupported_certificate",
     "it cannot use our certificate; check its key type and usages"},
    {Alert::certificate_revoked, "certificate_revoked",
     "it holds our certificate revoked; get a new one"},
    {Alert::certificate_expired, "certificate_expired",
     "by its clock our certificate is not valid now; renew it"},
    {Alert::certificate_unknown, "certificate_unknown",
     "it refuses our certificate without saying why; check its log"},
    {Alert::illegal_parameter, "illegal_parameter", peer_blames_us},
    {Alert::unknown_ca, "unknown_ca",
     "it does not trust our CA; give it the root, and send the intermediates"},
    {Alert::access_denied, "access_denied",
     "it knows who we are and refuses us; check its access rules"},
    {Alert::decode_error, "decode_error", peer_blames_us},
    {Alert::decrypt_error, "decrypt_error",
     "it refuses our signature; check that the key matches the certificate"},
    {Alert::protocol_version, "protocol_version", "it has none of the versions listed; list more"},
    {Alert::insufficient_security, "insufficient_security",
     "it wants stronger suites or groups; list them"},
    {Alert::internal_error, "internal_error", "it has a fault of its own; check its log"},
    {Alert::inappropriate_fallback, "inappropriate_fallback", peer_blames_us},
    {Alert::user_canceled, "user_canceled", "it gave up"},
    {Alert::no_renegotiation, "no_renegotiation", "it does not renegotiate"},
    {Alert::missing_extension, "missing_extension",
     "it needs an extension that was not sent; connect by DNS name, not by address"},
    {Alert::unsupported_extension, "unsupported_extension", peer_blames_us},
    {Alert::unrecognized_name, "unrecognized_name",
     "it serves no site of that name; check the name"},
    {Alert::bad_certificate_status_response, "bad_certificate_status_response",
     "it wants a certificate status that was not sent"},
    {Alert::unknown_psk_identity, "unknown_psk_identity",
     "it wants a pre-shared key that it knows"},
    {Alert::certificate_required, "certificate_required", "it demands a client certificate"},
    {Alert::no_application_protocol, "no_application_protocol",
     "it has none of the ALPN protocols offered; offer one that it has"},
};

AlertText text_for(Alert alert) {
  for (const AlertText& text : alert_texts) {
    if (text.alert == alert) return text;
  }
  return {alert, "unknown", "check its log"};
}

// A refusal of credentials often has no alert of its own, and only its moment gives it away.
const char* advice_for(Alert alert, Step step) {
  const bool is_at_end = step == Step::new_session_ticket || step == Step::finished;
  if (is_at_end && alert == Alert::handshake_failure) {
    return "it refuses at the last; a server may be demanding a client certificate";
  }
  if (is_at_end && alert == Alert::bad_record_mac) {
    return "its keys differ from ours; check any pre-shared key, and the transport";
  }
  if (step == Step::server_hello &&
      (alert == Alert::decrypt_error || alert == Alert::illegal_parameter)) {
    return "it refuses our hello; check any pre-shared key, and its log";
  }
  return text_for(alert).advice;
}

const char* message_name(std::uint32_t type) {
  using Type = detail::MessageType;
  switch (static_cast<Type>(type)) {
    case Type::hello_request: return "HelloRequest";
    case Type::client_hello: return "ClientHello";
    case Type::server_hello: return "ServerHello";
    case Type::hello_verify_request: return "HelloVerifyRequest";
    case Type::new_session_ticket: return "NewSessionTicket";
    case Type::encrypted_extensions: return "EncryptedExtensions";
    case Type::certificate: return "Certificate";
    case Type::server_key_exchange: return "ServerKeyExchange";
    case Type::certificate_request: return "CertificateRequest";
    case Type::server_hello_done: return "ServerHelloDone";
    case Type::certificate_verify: return "CertificateVerify";
    case Type::client_key_exchange: return "ClientKeyExchange";
    case Type::finished: return "Finished";
    case Type::key_update: return "KeyUpdate";
    default: return "an unknown message";
  }
}

// Null for a number that no version has.
const char* version_name(std::uint32_t code) {
  switch (code) {
    case 0x0300: return "SSL 3.0";
    case 0x0301: return "TLS 1.0";
    case 0x0302: return "TLS 1.1";
    case 0x0303: return "TLS 1.2";
    case 0x0304: return "TLS 1.3";
    case 0xfeff: return "DTLS 1.0";
    case 0xfefd: return "DTLS 1.2";
    case 0xfefc: return "DTLS 1.3";
    default: return nullptr;
  }
}

void add_value(Text& text, Status status, std::uint32_t value, bool is_expected) {
  switch (status) {
    case Status::receive_buffer_too_small:
    case Status::send_buffer_too_small:
    case Status::flight_buffer_too_small:
    case Status::scratch_too_small:
      text.add(is_expected ? "at least " : "").decimal(value).add(" bytes");
      break;
    case Status::record_too_long:
      text.add(is_expected ? "at most " : "").decimal(value).add(" bytes");
      break;
    case Status::unexpected_message: text.add(message_name(value)); break;
    case Status::not_tls: {
      const auto first = static_cast<std::uint8_t>(value);
      text.add("a first byte of '").escaped({&first, 1}).add('\'');
      break;
    }
    case Status::unexpected_record: text.add("content type ").decimal(value); break;
    case Status::extension_not_offered:
    case Status::extension_misplaced:
    case Status::extension_missing: text.add("extension ").decimal(value); break;
    default:
      if (status == Status::unsupported_version && version_name(value) != nullptr) {
        text.add(version_name(value));
      } else {
        text.add("0x").hex(value, 4);
      }
  }
}

}  // namespace

const char* name(Alert alert) { return text_for(alert).name; }

const char* name(Step step) {
  if (step == Step::setup) return "set-up";
  if (step == Step::established) return "after the handshake";
  return message_name(static_cast<std::uint8_t>(step));
}

const char* name(Version version) {
  const char* const known = version_name(static_cast<std::uint16_t>(version));
  return known != nullptr ? known : "none";
}

std::string_view Failure::describe(std::span<char> buffer) const {
  Text text{buffer};
  if (status == Status::ok) return text.add(message(status)).view();
  text.add(step == Step::established ? "" : "at ").add(name(step)).add(": ");

  if (chain.status != Status::ok) {
    text.skip(chain.describe(text.unused()).size());
  } else {
    text.add(message(status));
    if (expected) add_value(text.add(" (expected "), status, *expected, true);
    if (found) add_value(text.add(expected ? ", found " : " (found "), status, *found, false);
    if (expected || found) text.add(')');
    if (status == Status::record_damaged && step == Step::finished) {
      text.add(", or the two sides' pre-shared keys differ");
    }
  }

  if (alert && status == Status::alert_received) {
    text.add(", ").add(name(*alert)).add(" (").decimal(static_cast<std::uint8_t>(*alert));
    text.add("): ").add(advice_for(*alert, step));
  } else if (alert) {
    text.add(" [alert ").add(name(*alert)).add(']');
  }
  return text.view();
}

}  // namespace ferrule::tls
