#include "ferrule/pki/certificate.hpp"

#include "base/memory.hpp"
#include "pki/algorithms.hpp"
#include "pki/calendar.hpp"
#include "pki/certificate_parts.hpp"
#include "pki/names.hpp"

namespace ferrule::pki {
namespace {

constexpr der::Tag version_tag = der::constructed(0);
constexpr der::Tag issuer_unique_id_tag = der::primitive(1);
constexpr der::Tag subject_unique_id_tag = der::primitive(2);
constexpr der::Tag extensions_tag = der::constructed(3);

void skip_if(Reader& reader, der::Tag tag) {
  if (der::next_is(reader, tag)) der::element(reader);
}

std::uint8_t read_version(Reader& fields) {
  if (!der::next_is(fields, version_tag)) return 1;
  der::Nested field{fields, version_tag};
  const std::uint32_t number = der::small_integer(field);
  if (number > 2) field.fail(Status::der_bad_value);
  return static_cast<std::uint8_t>(number + 1);
}

void read_validity(Reader& fields, Certificate& certificate) {
  der::Nested validity{fields};
  certificate.not_before = read_time(validity);
  certificate.not_after = read_time(validity);
}

PublicKeyInfo read_public_key(Reader& fields) {
  const Result<PublicKeyInfo> key = PublicKeyInfo::parse(der::element(fields).encoding);
  if (!key) fields.fail(key.status());
  if (key->der.size() > Certificate::max_key_size) fields.fail(Status::certificate_too_complex);
  return key.value();
}

// RFC 5280, 4.1.2. Returns the encoding of the signature algorithm that it names.
Bytes read_signed_part(Reader& reader, Certificate& certificate) {
  der::Nested fields{reader};
  certificate.version = read_version(fields);
  // Zero, negative and overlong serial numbers are out of order, but public roots have them.
  certificate.serial_number = der::content(fields, der::Tag::integer);
  if (certificate.serial_number.empty()) fields.fail(Status::der_bad_value);
  const Bytes algorithm = der::element(fields, der::Tag::sequence).encoding;
  certificate.issuer = read_name(fields);
  read_validity(fields, certificate);
  certificate.subject = read_name(fields);
  certificate.public_key = read_public_key(fields);
  if (certificate.version >= 2) {
    skip_if(fields, issuer_unique_id_tag);
    skip_if(fields, subject_unique_id_tag);
  }
  if (certificate.version == 3 && !fields.empty()) {
    der::Nested extensions{fields, extensions_tag};
    read_extensions(extensions, certificate);
  }
  return algorithm;
}

}  // namespace

SignedObject read_signed_object(Reader& reader, detail::ReadPss read_pss) {
  der::Nested fields{reader};
  SignedObject object{der::element(fields).encoding};
  const Bytes from_algorithm = fields.unread();
  object.algorithm = signature_algorithm_of(read_algorithm(fields), read_pss);
  object.algorithm_der = from_algorithm.first(from_algorithm.size() - fields.unread().size());
  // One that is not whole bytes is left empty: it is wrong, but the rest can still be read.
  const Bytes bits = der::content(fields, der::Tag::bit_string);
  if (!bits.empty() && bits[0] == 0) object.signature = bits.subspan(1);
  return object;
}

Result<Certificate> Certificate::parse(Bytes der) {
  Certificate certificate{.der = der};
  FERRULE_TRY(parse_but_for_alt_names(certificate, &detail::read_pss));
  Reader names{certificate.alt_names};
  while (!names.empty()) der::element(names);
  if (names.status() != Status::ok) return Status::certificate_malformed;
  return certificate;
}

Status parse_but_for_alt_names(Certificate& certificate, detail::ReadPss read_pss) {
  if (certificate.der.size() > Certificate::max_size) return Status::certificate_too_complex;
  Reader reader{certificate.der};
  const SignedObject object = read_signed_object(reader, read_pss);
  certificate.signed_part = object.signed_part;
  certificate.signature = object.signature;
  certificate.signature_algorithm = object.algorithm;
  Reader signed_part{certificate.signed_part};
  const Bytes inner_algorithm = read_signed_part(signed_part, certificate);
  if (signed_part.status() == Status::certificate_too_complex) return signed_part.status();
  if (reader.finish() != Status::ok || signed_part.finish() != Status::ok) {
    return Status::certificate_malformed;
  }
  if (!same_bytes(inner_algorithm, object.algorithm_der))
    return Status::signature_algorithm_mismatch;
  return Status::ok;
}

Bytes subject_of(Bytes certificate) {
  Reader reader{certificate};
  reader = Reader{der::content(reader, der::Tag::sequence)};
  reader = Reader{der::content(reader, der::Tag::sequence)};
  skip_if(reader, version_tag);
  constexpr int fields_before_subject = 4;
  for (int i = 0; i < fields_before_subject; ++i) der::element(reader);
  return der::element(reader, der::Tag::sequence).encoding;
}

}  // namespace ferrule::pki
