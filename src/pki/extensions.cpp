#include <algorithm>

#include "base/der.hpp"
#include "pki/certificate_parts.hpp"
#include "pki/oid.hpp"

namespace ferrule::pki {
namespace {

// Under id-ce (RFC 5280, 4.2.1).
enum Extension : unsigned {
  subject_key_identifier = 14,
  key_usage = 15,
  subject_alt_name = 17,
  basic_constraints = 19,
  name_constraints = 30,
  certificate_policies = 32,
  policy_mappings = 33,
  authority_key_identifier = 35,
  policy_constraints = 36,
  extended_key_usage = 37,
  inhibit_any_policy = 54,
};

// Under id-kp (RFC 5280, 4.2.1.12).
enum KeyPurpose : unsigned { server_auth = 1, client_auth = 2 };

// DER leaves out a FALSE that is the default, but many issuers write it.
bool read_flag(Reader& reader) {
  return der::next_is(reader, der::Tag::boolean) && der::boolean(reader);
}

void read_basic_constraints(Reader& value, Certificate& certificate) {
  der::Nested fields{value};
  certificate.is_ca = read_flag(fields);
  if (fields.empty()) return;
  const std::uint32_t length = std::min<std::uint32_t>(der::small_integer(fields), UINT8_MAX);
  certificate.max_path_length = static_cast<std::uint8_t>(length);
}

void read_extended_key_usage(Reader& value, Certificate& certificate) {
  certificate.for_servers = certificate.for_clients = false;
  for (der::Nested purposes{value}; !purposes.empty();) {
    const Bytes identifier = der::oid(purposes);
    const bool any = same_bytes(identifier, oid::any_key_purpose);
    const unsigned purpose = oid::under(oid::key_purpose_arc, identifier);
    if (any || purpose == server_auth) certificate.for_servers = true;
    if (any || purpose == client_auth) certificate.for_clients = true;
  }
}

Bytes read_alt_names(Reader& value) {
  der::Nested names{value};
  const Bytes all = names.unread();
  while (!names.empty()) der::element(names);
  return all;
}

Bytes read_authority_key_id(Reader& value) {
  Reader fields{der::content(value, der::Tag::sequence)};
  return der::content(fields, der::primitive(0));  // Empty if it names the issuer another way.
}

// False if the extension is unknown.
bool read_value(unsigned extension, bool critical, Reader& value, Certificate& certificate) {
  switch (extension) {
    case subject_key_identifier:
      certificate.subject_key_id = der::content(value, der::Tag::octet_string);
      return true;
    case key_usage: certificate.key_usage = der::named_bits(value); return true;
    case subject_alt_name: certificate.alt_names = read_alt_names(value); return true;
    case basic_constraints: read_basic_constraints(value, certificate); return true;
    case name_constraints:
      certificate.name_constraints = der::element(value, der::Tag::sequence).encoding;
      return true;
    case authority_key_identifier:
      certificate.authority_key_id = read_authority_key_id(value);
      return true;
    case extended_key_usage: read_extended_key_usage(value, certificate); return true;

    // Any policy is acceptable, so policies decide nothing unless a CA constrains them.
    case certificate_policies:
    case policy_mappings:
    case inhibit_any_policy:
    case policy_constraints:
      if (extension == policy_constraints || (critical && extension != certificate_policies)) {
        certificate.constrains_policies = true;
      }
      value.rest();
      return true;
    default: value.rest(); return false;
  }
}

}  // namespace

void read_extensions(Reader& reader, Certificate& certificate) {
  std::array<bool, inhibit_any_policy + 1> seen{};
  for (der::Nested extensions{reader}; !extensions.empty();) {
    der::Nested fields{extensions};
    const Bytes identifier = der::oid(fields);
    const bool critical = read_flag(fields);
    der::Nested value{fields, der::Tag::octet_string};

    const unsigned extension = oid::under(oid::extension_arc, identifier);
    if (read_value(extension, critical, value, certificate)) {
      // Two readers could each believe a different one.
      if (seen[extension]) value.fail(Status::der_bad_value);
      seen[extension] = true;
    } else if (critical && certificate.unknown_critical_extension.empty()) {
      certificate.unknown_critical_extension = identifier;
    }
  }
}

}  // namespace ferrule::pki
