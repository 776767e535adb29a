#include "c/trust.hpp"

#include "c/failure.hpp"

namespace ferrule::c {
namespace {

pki::TimePolicy time_from_c(const ferrule_time_policy_t& time) {
  using pki::TimePolicy;
  if (time.kind == ferrule_detail_time_clock && time.clock != nullptr) {
    return TimePolicy::clock(time.clock);
  }
  if (time.kind == ferrule_detail_time_at_least) return TimePolicy::at_least(time.time);
  if (time.kind == ferrule_detail_time_unchecked) return TimePolicy::unchecked();
  return TimePolicy::at(time.kind == ferrule_detail_time_at ? time.time : 0);
}

}  // namespace

Status Trust::convert(const ferrule_trust_t* given, pki::ChainPolicy& policy) {
  if (given == nullptr) return Status::argument_invalid;
  const ferrule_trust_t& trust = *given;
  // A check that was filled in by hand would be passed over in silence.
  if ((trust.pins.check == nullptr && (trust.pins.keys != nullptr || trust.pins.count != 0)) ||
      (trust.crls.check == nullptr && trust.crls.lists.data != nullptr)) {
    return Status::argument_invalid;
  }
  FERRULE_TRY(schemes_.assign(trust.schemes));
  pki::PathChecks checks;
  for (const ferrule_check_t* check :
       {trust.name_constraints, trust.pins.check, trust.crls.check}) {
    if (check != nullptr) FERRULE_TRY((this->*check->add)(trust, checks));
  }
  policy = {pki::TrustAnchors{from_c(trust.anchors)}, schemes_.items(), time_from_c(trust.time),
            policy.purpose, checks};
  return Status::ok;
}

Status Trust::add_name_constraints(const ferrule_trust_t& /*trust*/, pki::PathChecks& checks) {
  checks.name_constraints = &pki::name_constraints;
  return Status::ok;
}

Status Trust::add_pins(const ferrule_trust_t& trust, pki::PathChecks& checks) {
  static_assert(sizeof(ferrule_pin_t) == sizeof(pki::KeyPin));
  if (is_missing(trust.pins.keys, trust.pins.count)) return Status::argument_invalid;
  const auto* const keys = reinterpret_cast<const pki::KeyPin*>(trust.pins.keys);
  checks.pins = &pins_.emplace(std::span{keys, trust.pins.count});
  return Status::ok;
}

Status Trust::add_crls(const ferrule_trust_t& trust, pki::PathChecks& checks) {
  using Required = pki::Revocation::Required;
  static_assert(Required{FERRULE_CRL_FOR_ALL} == Required::all &&
                Required{FERRULE_CRL_FOR_LEAF} == Required::leaf &&
                Required{FERRULE_CRL_FOR_NONE} == Required::none);
  const int required = trust.crls.required;
  if (required < 0 || required > FERRULE_CRL_FOR_NONE ||
      is_missing(trust.crls.lists.data, trust.crls.lists.size)) {
    return Status::argument_invalid;
  }
  checks.revocation =
      &revocation_.emplace(pki::Bundle{from_c(trust.crls.lists)}, static_cast<Required>(required));
  return Status::ok;
}

}  // namespace ferrule::c

using namespace ferrule;

constinit const ferrule_check_t ferrule_name_constraints{&c::Trust::add_name_constraints},
    ferrule_detail_pins{&c::Trust::add_pins}, ferrule_detail_crls{&c::Trust::add_crls};

size_t ferrule_verify_workspace_size(const ferrule_trust_t* trust, size_t certificates) {
  c::Trust lists;
  pki::ChainPolicy policy = c::Trust::nothing();
  if (lists.convert(trust, policy) != Status::ok) return 0;
  return pki::ChainVerifier::workspace_for(policy.schemes, certificates, policy.checks);
}

ferrule_status_t ferrule_verify_chain(const ferrule_trust_t* trust,
                                      const ferrule_verification_t* verification,
                                      ferrule_failure_t* failure) {
  using pki::Purpose;
  static_assert(Purpose{FERRULE_PURPOSE_SERVER} == Purpose::server &&
                Purpose{FERRULE_PURPOSE_CLIENT} == Purpose::client &&
                Purpose{FERRULE_PURPOSE_ANY} == Purpose::any);
  if (verification == nullptr) return c::refuse(failure, Status::argument_invalid);
  const char* const name = verification->name;
  const bool any_name = verification->any_name;
  const int purpose = verification->purpose;
  const bool is_sound =
      purpose >= 0 && purpose <= FERRULE_PURPOSE_ANY && !(any_name && name != nullptr);
  c::Trust lists;
  pki::ChainPolicy policy = c::Trust::nothing();
  const Status set_up = is_sound ? lists.convert(trust, policy) : Status::argument_invalid;
  if (set_up != Status::ok) return c::refuse(failure, set_up);

  policy.purpose = static_cast<Purpose>(purpose);
  const auto verify = [&](auto peer) {
    return c::to_c(pki::verify_chain(policy, peer, pki::Bundle{c::from_c(verification->chain)},
                                     c::from_c(verification->workspace), c::failure_in(failure),
                                     c::from_c(verification->route)));
  };
  return any_name ? verify(pki::any_name) : verify(pki::PeerName{name});
}
