#include "pki/crl.hpp"

#include <utility>

#include "base/memory.hpp"
#include "pki/algorithms.hpp"
#include "pki/calendar.hpp"
#include "pki/certificate_parts.hpp"
#include "pki/names.hpp"
#include "pki/oid.hpp"

namespace ferrule::pki {
namespace {

constexpr auto certificate_hold = hex_literal("0a0106");  // A CRLReason.

bool next_is_time(const Reader& reader) {
  return der::next_is(reader, der::Tag::utc_time) ||
         der::next_is(reader, der::Tag::generalized_time);
}

// RFC 5280, 5.2.
void read_crl_extensions(Reader& reader, Crl& crl) {
  bool has_scope = false;
  for (der::Nested extensions{reader}; !extensions.empty();) {
    const Extension extension = read_extension(extensions);
    Reader value{extension.value};
    if (extension.number == oid::ce::authority_key_identifier) {
      crl.authority_key_id = read_authority_key_id(value);
    } else if (extension.number == oid::ce::issuing_distribution_point) {
      crl.scope = der::content(value, der::Tag::sequence);
      if (std::exchange(has_scope, true)) value.fail(Status::der_bad_value);
    } else {
      value.rest();
      const bool matters = extension.number == oid::ce::delta_crl_indicator ||
                           (extension.critical && extension.number != oid::ce::crl_number);
      if (matters && crl.unsupported_extension.empty()) {
        crl.unsupported_extension = extension.identifier;
      }
    }
    if (value.finish() != Status::ok) extensions.fail(value.finish());
  }
}

// RFC 5280, 5.1.2. Returns the encoding of the signature algorithm that it names.
Bytes read_crl_fields(Reader& reader, Crl& crl) {
  constexpr std::uint32_t version_2 = 1;
  der::Nested fields{reader};
  if (der::next_is(fields, der::Tag::integer) && der::small_integer(fields) != version_2) {
    fields.fail(Status::der_bad_value);
  }
  const Bytes algorithm = der::element(fields, der::Tag::sequence).encoding;
  crl.issuer = read_name(fields);
  crl.this_update = read_time(fields);
  if (next_is_time(fields)) crl.next_update = read_time(fields);
  if (der::next_is(fields, der::Tag::sequence)) crl.entries = der::element(fields).content;
  if (!fields.empty()) {
    der::Nested extensions{fields, der::constructed(0)};
    read_crl_extensions(extensions, crl);
  }
  return algorithm;
}

}  // namespace

Result<Crl> Crl::parse(Bytes der) {
  Reader reader{der};
  const SignedObject object = read_signed_object(reader);
  Crl crl{.signed_part = object.signed_part,
          .signature = object.signature,
          .signature_algorithm = object.algorithm};
  Reader signed_part{crl.signed_part};
  const Bytes inner_algorithm = read_crl_fields(signed_part, crl);
  if (reader.finish() != Status::ok || signed_part.finish() != Status::ok ||
      !same_bytes(inner_algorithm, object.algorithm_der)) {
    return Status::crl_malformed;
  }
  return crl;
}

// RFC 5280, 5.3.
CrlEntry read_crl_entry(Reader& entries) {
  der::Nested fields{entries};
  CrlEntry entry{der::content(fields, der::Tag::integer), der::element(fields)};
  if (fields.empty()) return entry;
  for (der::Nested extensions{fields}; !extensions.empty();) {
    const Extension extension = read_extension(extensions);
    if (extension.number == oid::ce::reason_code) {
      entry.is_on_hold = same_bytes(extension.value, certificate_hold);
    }
    // Every reason revokes, a hold too, and from the moment that it is listed.
    const bool is_harmless =
        extension.number == oid::ce::reason_code || extension.number == oid::ce::invalidity_date;
    if (extension.number == oid::ce::certificate_issuer || (extension.critical && !is_harmless)) {
      entry.unsupported_extension = extension.identifier;
    }
  }
  return entry;
}

}  // namespace ferrule::pki
