// Object identifiers, as the content of their DER. Most that X.509 uses are one number under one of
// a few arcs.
#pragma once

#include "base/hex_literal.hpp"
#include "base/memory.hpp"

namespace ferrule::pki::oid {

inline constexpr auto attribute_arc = hex_literal("5504");                  // 2.5.4
inline constexpr auto extension_arc = hex_literal("551d");                  // 2.5.29
inline constexpr auto key_purpose_arc = hex_literal("2b060105050703");      // 1.3.6.1.5.5.7.3
inline constexpr auto pkcs1_arc = hex_literal("2a864886f70d0101");          // 1.2.840.113549.1.1
inline constexpr auto ecdsa_with_sha2_arc = hex_literal("2a8648ce3d0403");  // 1.2.840.10045.4.3
inline constexpr auto nist_hash_arc = hex_literal("6086480165030402");      // 2.16.840.1.101.3.4.2

inline constexpr auto dsa_arc = hex_literal("2a8648ce3804");                 // 1.2.840.10040.4
inline constexpr auto nist_signature_arc = hex_literal("6086480165030403");  // 2.16.840.1.101.3.4.3

inline constexpr auto any_key_purpose = hex_literal("551d2500");          // 2.5.29.37.0
inline constexpr auto ec_public_key = hex_literal("2a8648ce3d0201");      // 1.2.840.10045.2.1
inline constexpr auto ecdsa_with_sha1 = hex_literal("2a8648ce3d0401");    // 1.2.840.10045.4.1
inline constexpr auto ed25519 = hex_literal("2b6570");                    // 1.3.101.112
inline constexpr auto sha1 = hex_literal("2b0e03021a");                   // 1.3.14.3.2.26
inline constexpr auto email_address = hex_literal("2a864886f70d010901");  // 1.2.840.113549.1.9.1
// 1.2.840.113549.1.9.14
inline constexpr auto extension_request = hex_literal("2a864886f70d01090e");
// 0.9.2342.19200300.100.1.25
inline constexpr auto domain_component = hex_literal("0992268993f22c640119");

// Under `extension_arc` (RFC 5280, 4.2.1, 5.2 and 5.3).
namespace ce {
enum Number : unsigned {
  subject_key_identifier = 14,
  key_usage = 15,
  subject_alt_name = 17,
  basic_constraints = 19,
  crl_number = 20,
  reason_code = 21,
  invalidity_date = 24,
  delta_crl_indicator = 27,
  issuing_distribution_point = 28,
  certificate_issuer = 29,
  name_constraints = 30,
  crl_distribution_points = 31,
  certificate_policies = 32,
  policy_mappings = 33,
  authority_key_identifier = 35,
  policy_constraints = 36,
  extended_key_usage = 37,
  inhibit_any_policy = 54,
};
}  // namespace ce

// The last number of an identifier that lies directly under `arc`, or else zero.
inline unsigned under(Bytes arc, Bytes identifier) {
  return identifier.size() == arc.size() + 1 && same_bytes(identifier.first(arc.size()), arc)
             ? identifier.back()
             : 0;
}

}  // namespace ferrule::pki::oid
