// A ferrule_trust_t as C++ has it.
#pragma once

#include "c/bridge.hpp"
#include "ferrule/c/trust.h"
#include "ferrule/pki/chain_verifier.hpp"

namespace ferrule::c {

// It holds the lists that its policy points to, so it does not move.
class Trust {
 public:
  Trust() = default;
  Trust(const Trust&) = delete;
  Trust& operator=(const Trust&) = delete;

  // Fills in `policy`, but for its purpose.
  Status convert(const ferrule_trust_t* given, pki::ChainPolicy& policy);
  static constexpr pki::ChainPolicy nothing() {
    return {pki::TrustAnchors{Bytes{}}, {}, pki::TimePolicy::at(0)};
  }

  // Reached only through the constants that name them, so that the others are not linked.
  Status add_name_constraints(const ferrule_trust_t& trust, pki::PathChecks& checks);
  Status add_pins(const ferrule_trust_t& trust, pki::PathChecks& checks);
  Status add_crls(const ferrule_trust_t& trust, pki::PathChecks& checks);

 private:
  List<const pki::SignatureScheme*, pki::all_schemes.size()> schemes_;
  std::optional<pki::Pins> pins_;
  std::optional<pki::Revocation> revocation_;
};

}  // namespace ferrule::c

struct ferrule_scheme {
  const ferrule::pki::SignatureScheme* item;
};

struct ferrule_check {
  ferrule::Status (ferrule::c::Trust::*add)(const ferrule_trust_t&, ferrule::pki::PathChecks&);
};
