#include "tls/channel/alert_for.hpp"

#include "ferrule/job/job.hpp"
#include "tls/record/may_use.hpp"

namespace ferrule::tls::detail {
namespace {

// Two bytes each, where a switch takes ten.
class AlertRule {
 public:
  consteval AlertRule(Status status, Alert alert)
      : bits_{static_cast<std::uint16_t>(static_cast<unsigned>(status) << alert_bits |
                                         static_cast<unsigned>(alert))} {
    if (!is_for(status) || this->alert() != alert) does_not_fit();
  }

  constexpr bool is_for(Status status) const {
    return unsigned{bits_} >> alert_bits == static_cast<unsigned>(status);
  }
  constexpr Alert alert() const { return static_cast<Alert>(bits_ % (1U << alert_bits)); }

 private:
  static constexpr unsigned alert_bits = 7;
  static void does_not_fit() {}  // Not constexpr, so reaching it fails the build.

  std::uint16_t bits_;
};

// RFC 8446, 6.2.
constexpr AlertRule chain_rules[] = {
    {Status::unknown_issuer, Alert::unknown_ca},
    {Status::untrusted_root, Alert::unknown_ca},
    {Status::wrong_issuer_key, Alert::unknown_ca},

    {Status::certificate_revoked, Alert::certificate_revoked},
    {Status::certificate_expired, Alert::certificate_expired},
    {Status::certificate_not_yet_valid, Alert::certificate_expired},

    {Status::wrong_key_usage, Alert::unsupported_certificate},
    {Status::wrong_extended_key_usage, Alert::unsupported_certificate},
    {Status::unknown_critical_extension, Alert::unsupported_certificate},
    {Status::unsupported_name_constraints, Alert::unsupported_certificate},
    {Status::unsupported_policy_constraints, Alert::unsupported_certificate},
    {Status::unsupported_signature_algorithm, Alert::unsupported_certificate},
    {Status::scheme_not_listed, Alert::unsupported_certificate},

    // Faults of this side, not of the chain.
    {Status::clock_not_set, Alert::internal_error},
    {Status::no_trust_anchors, Alert::internal_error},
    {Status::no_engine, Alert::internal_error},
    {Status::engine_busy, Alert::internal_error},
};

constexpr AlertRule common_rules[] = {
    {Status::alert_received, no_alert},
    {Status::connection_truncated, no_alert},
    {Status::handshake_abandoned, no_alert},
    {Status::peer_silent, no_alert},
    {Status::sequence_exhausted, no_alert},

    {Status::cancelled, Alert::close_notify},
    {Status::too_many_forgeries, Alert::bad_record_mac},
    {Status::record_damaged, Alert::bad_record_mac},
    {Status::record_too_long, Alert::record_overflow},
    {Status::unsupported_version, Alert::protocol_version},
    {Status::extension_not_offered, Alert::unsupported_extension},
    {Status::extension_missing, Alert::missing_extension},

    {Status::not_tls, Alert::unexpected_message},
    {Status::unexpected_record, Alert::unexpected_message},
    {Status::unexpected_message, Alert::unexpected_message},
    {Status::message_spans_key_change, Alert::unexpected_message},
    {Status::too_many_idle_records, Alert::unexpected_message},
    {Status::too_many_idle_messages, Alert::unexpected_message},
    {Status::too_many_fragments, Alert::unexpected_message},

    {Status::message_malformed, Alert::decode_error},

    {Status::psk_declined, Alert::handshake_failure},
    {Status::renegotiation_attempted, Alert::handshake_failure},

    {Status::suite_not_offered, Alert::illegal_parameter},
    {Status::protocol_not_offered, Alert::illegal_parameter},
    {Status::extension_misplaced, Alert::illegal_parameter},
    {Status::field_invalid, Alert::illegal_parameter},
    {Status::retry_invalid, Alert::illegal_parameter},

    {Status::finished_mismatch, Alert::decrypt_error},
};

// A client of version 1.2 that has only a pre-shared key meets none of these.
constexpr Features beyond_bare_psk =
    feature::server | feature::certificates | feature::groups | feature::resumption | feature::v13;
constexpr AlertRule further_rules[] = {
    // Version 1.2 passes over these (RFC 8446, 4.2.11 and 4.4.2.4, and RFC 7627, 5.2).
    {Status::client_certificate_required, Alert::certificate_required},
    {Status::session_mismatch, Alert::illegal_parameter},

    {Status::no_common_protocol, Alert::no_application_protocol},
    {Status::inappropriate_fallback, Alert::inappropriate_fallback},
    {Status::unknown_psk_identity, Alert::unknown_psk_identity},
    {Status::unsupported_key_type, Alert::unsupported_certificate},
    {Status::message_too_long, Alert::decode_error},
    {Status::peer_sent_no_certificate, Alert::decode_error},
    {Status::client_certificate_required, Alert::handshake_failure},
    {Status::session_mismatch, Alert::handshake_failure},
    {Status::no_common_suite, Alert::handshake_failure},
    {Status::no_common_group, Alert::handshake_failure},
    {Status::no_common_scheme, Alert::handshake_failure},
    {Status::group_not_offered, Alert::illegal_parameter},
    {Status::scheme_not_offered, Alert::illegal_parameter},
    {Status::downgrade_detected, Alert::illegal_parameter},
    {Status::cookie_invalid, Alert::illegal_parameter},
    {Status::key_share_invalid, Alert::illegal_parameter},
    {Status::psk_mismatch, Alert::decrypt_error},
    {Status::handshake_signature_invalid, Alert::decrypt_error},
};
constexpr std::size_t rules_only_for_13 = 2;

Alert look_up(std::span<const AlertRule> rules, Status status, Alert otherwise) {
  for (const AlertRule& rule : rules) {
    if (rule.is_for(status)) return rule.alert();
  }
  return otherwise;
}

}  // namespace

Alert alert_for(Status status, Version version) {
  const Alert common = look_up(common_rules, status, Alert::internal_error);
  if (!may_use(beyond_bare_psk)) return common;
  const std::span<const AlertRule> rules{further_rules};
  return look_up(rules.subspan(is_13(version) ? 0 : rules_only_for_13), status, common);
}

Alert alert_for_chain(Status status) {
  return look_up(chain_rules, status,
                 is_engine_failure(status) ? Alert::internal_error : Alert::bad_certificate);
}

}  // namespace ferrule::tls::detail
