#include <algorithm>

#include "base/der.hpp"
#include "pki/certificate_parts.hpp"
#include "pki/oid.hpp"

namespace ferrule::pki {
namespace {

// Under id-kp (RFC 5280, 4.2.1.12).
enum KeyPurpose : unsigned { server_auth = 1, client_auth = 2 };

// Whether there is a further element, which is counted against `left`.
bool has_another(Reader& list, std::size_t& left) {
  if (!list.empty() && left-- == 0) list.fail(Status::certificate_too_complex);
  return !list.empty();
}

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
  std::size_t left = Certificate::max_list_size;
  for (der::Nested purposes{value}; has_another(purposes, left);) {
    const Bytes identifier = der::oid(purposes);
    const bool any = same_bytes(identifier, oid::any_key_purpose);
    const unsigned purpose = oid::under(oid::key_purpose_arc, identifier);
    if (any || purpose == server_auth) certificate.for_servers = true;
    if (any || purpose == client_auth) certificate.for_clients = true;
  }
}

// The elements of a SEQUENCE OF, back to back.
Bytes read_elements(Reader& value) {
  der::Nested elements{value};
  const Bytes all = elements.unread();
  for (std::size_t left = Certificate::max_list_size; has_another(elements, left);)
    der::element(elements);
  return all;
}

// False if the extension is unknown.
bool read_value(unsigned extension, bool critical, Reader& value, Certificate& certificate) {
  switch (extension) {
    case oid::ce::subject_key_identifier:
      certificate.subject_key_id = der::content(value, der::Tag::octet_string);
      return true;
    case oid::ce::key_usage: certificate.key_usage = der::named_bits(value); return true;
    case oid::ce::subject_alt_name:
      certificate.alt_names = der::content(value, der::Tag::sequence);
      return true;
    case oid::ce::basic_constraints: read_basic_constraints(value, certificate); return true;
    case oid::ce::name_constraints:
      certificate.name_constraints = der::element(value, der::Tag::sequence).encoding;
      return true;
    case oid::ce::crl_distribution_points:
      certificate.crl_distribution_points = read_elements(value);
      certificate.demands_revocation_check = critical;
      return true;
    case oid::ce::authority_key_identifier:
      certificate.authority_key_id = read_authority_key_id(value);
      return true;
    case oid::ce::extended_key_usage: read_extended_key_usage(value, certificate); return true;

    // Any policy is acceptable, so policies decide nothing unless a CA constrains them.
    case oid::ce::certificate_policies:
    case oid::ce::policy_mappings:
    case oid::ce::inhibit_any_policy:
    case oid::ce::policy_constraints:
      if (extension == oid::ce::policy_constraints ||
          (critical && extension != oid::ce::certificate_policies)) {
        certificate.constrains_policies = true;
      }
      value.rest();
      return true;
    default: value.rest(); return false;
  }
}

}  // namespace

Extension read_extension(Reader& extensions) {
  der::Nested fields{extensions};
  const Bytes identifier = der::oid(fields);
  return {identifier, oid::under(oid::extension_arc, identifier), read_flag(fields),
          der::content(fields, der::Tag::octet_string)};
}

Bytes read_authority_key_id(Reader& value) {
  Reader fields{der::content(value, der::Tag::sequence)};
  return der::content(fields, der::primitive(0));  // Empty if it names the issuer another way.
}

void read_extensions(Reader& reader, Certificate& certificate) {
  std::array<bool, oid::ce::inhibit_any_policy + 1> seen{};
  std::size_t left = Certificate::max_extensions;
  for (der::Nested extensions{reader}; has_another(extensions, left);) {
    const Extension extension = read_extension(extensions);
    Reader value{extension.value};
    if (read_value(extension.number, extension.critical, value, certificate)) {
      // Two readers could each believe a different one.
      if (seen[extension.number]) value.fail(Status::der_bad_value);
      seen[extension.number] = true;
    } else if (extension.critical && certificate.unknown_critical_extension.empty()) {
      certificate.unknown_critical_extension = extension.identifier;
    }
    if (value.finish() != Status::ok) extensions.fail(value.finish());
  }
}

}  // namespace ferrule::pki
