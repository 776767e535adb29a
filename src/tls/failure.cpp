// Failures and alerts as text. Firmware that never asks for it links none of this.
#include "ferrule/tls/failure.hpp"

#include "base/text.hpp"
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
    {Alert::protocol_version, "protocol_version", "it does not speak TLS 1.3; enable that there"},
    {Alert::insufficient_security, "insufficient_security",
     "it wants stronger suites or groups; list them"},
    {Alert::internal_error, "internal_error", "it has a fault of its own; check its log"},
    {Alert::inappropriate_fallback, "inappropriate_fallback", peer_blames_us},
    {Alert::user_canceled, "user_canceled", "it gave up"},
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

const char* message_name(std::uint32_t type) {
  switch (static_cast<detail::MessageType>(type)) {
    case detail::MessageType::client_hello: return name(Step::client_hello);
    case detail::MessageType::server_hello: return name(Step::server_hello);
    case detail::MessageType::new_session_ticket: return "NewSessionTicket";
    case detail::MessageType::encrypted_extensions: return name(Step::encrypted_extensions);
    case detail::MessageType::certificate: return name(Step::certificate);
    case detail::MessageType::certificate_request: return "CertificateRequest";
    case detail::MessageType::certificate_verify: return name(Step::certificate_verify);
    case detail::MessageType::finished: return name(Step::finished);
    case detail::MessageType::key_update: return "KeyUpdate";
    default: return "an unknown message";
  }
}

void add_value(Text& text, Status status, std::uint32_t value, bool is_expected) {
  constexpr std::uint32_t tls10 = 0x0301, tls13 = 0x0304;
  switch (status) {
    case Status::receive_buffer_too_small:
    case Status::send_buffer_too_small:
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
      if (status == Status::unsupported_version && value >= tls10 && value <= tls13) {
        text.add("TLS 1.").decimal(value - tls10);
      } else {
        text.add("0x").hex(value, 4);
      }
  }
}

}  // namespace

const char* name(Alert alert) { return text_for(alert).name; }

const char* name(Step step) {
  switch (step) {
    case Step::setup: return "set-up";
    case Step::client_hello: return "ClientHello";
    case Step::server_hello: return "ServerHello";
    case Step::encrypted_extensions: return "EncryptedExtensions";
    case Step::certificate: return "Certificate";
    case Step::certificate_verify: return "CertificateVerify";
    case Step::finished: return "Finished";
    case Step::established: return "after the handshake";
  }
  return "unknown";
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
  }

  if (alert && status == Status::alert_received) {
    text.add(", ").add(name(*alert)).add(" (").decimal(static_cast<std::uint8_t>(*alert));
    text.add("): ").add(text_for(*alert).advice);
  } else if (alert) {
    text.add(" [alert ").add(name(*alert)).add(']');
  }
  return text.view();
}

}  // namespace ferrule::tls
