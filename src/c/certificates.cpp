#include "c/failure.hpp"
#include "ferrule/pki/files.hpp"
#include "ferrule/pki/format.hpp"
#include "ferrule/pki/peer_name.hpp"

using namespace ferrule;
using c::from_c, c::to_c;

namespace {

template <auto Read>
ferrule_status_t read_bundle(ferrule_bytes_t file, ferrule_buffer_t output, ferrule_bytes_t* bundle,
                             ferrule_failure_t* failure) {
  if (bundle == nullptr) return c::refuse(failure, Status::argument_invalid);
  const Result<pki::Bundle> read = Read(from_c(file), from_c(output), c::failure_in(failure));
  *bundle = to_c(read->der());
  return to_c(read.status());
}

// C's struct has only some of the fields. An empty certificate names nothing.
pki::Certificate whole_certificate(const ferrule_certificate_t* certificate) {
  return pki::Certificate::parse(certificate != nullptr ? from_c(certificate->der) : Bytes{})
      .value();
}

}  // namespace

const char* ferrule_failure_describe(const ferrule_failure_t* failure, char* text, size_t size) {
  pki::Failure copy;
  if (failure != nullptr) {
    __builtin_memcpy(static_cast<void*>(&copy), failure->opaque.bytes, sizeof copy);
  }
  copy.describe(c::text_at(text, size));
  return text;
}

ferrule_status_t ferrule_certificates_read(ferrule_bytes_t file, ferrule_buffer_t output,
                                           ferrule_bytes_t* bundle, ferrule_failure_t* failure) {
  return read_bundle<pki::read_certificates>(file, output, bundle, failure);
}

ferrule_status_t ferrule_crls_read(ferrule_bytes_t file, ferrule_buffer_t output,
                                   ferrule_bytes_t* bundle, ferrule_failure_t* failure) {
  return read_bundle<pki::read_crls>(file, output, bundle, failure);
}

ferrule_bytes_t ferrule_bundle_next(ferrule_bytes_t* rest) {
  if (rest == nullptr) return {};
  const Bytes all = from_c(*rest), first = pki::Bundle{all}.front();
  *rest = to_c(all.subspan(first.size()));
  return to_c(first);
}

ferrule_status_t ferrule_certificate_parse(ferrule_certificate_t* certificate,
                                           ferrule_bytes_t der) {
  if (certificate == nullptr) return ferrule_status_argument_invalid;
  const Result<pki::Certificate> parsed = pki::Certificate::parse(from_c(der));
  *certificate = {.der = to_c(parsed->der),
                  .serial_number = to_c(parsed->serial_number),
                  .issuer = to_c(parsed->issuer),
                  .subject = to_c(parsed->subject),
                  .public_key = to_c(parsed->public_key.der),
                  .not_before = parsed->not_before,
                  .not_after = parsed->not_after,
                  .is_ca = parsed->is_ca};
  return to_c(parsed.status());
}

bool ferrule_certificate_matches(const ferrule_certificate_t* certificate, const char* name) {
  return pki::PeerName{name}.matches(whole_certificate(certificate));
}

const char* ferrule_format_name(ferrule_bytes_t name, char* text, size_t size) {
  pki::format_name(from_c(name), c::text_at(text, size));
  return text;
}

const char* ferrule_format_alt_names(const ferrule_certificate_t* certificate, char* text,
                                     size_t size) {
  pki::format_alt_names(whole_certificate(certificate), c::text_at(text, size));
  return text;
}

const char* ferrule_format_time(ferrule_time_t time, char* text, size_t size) {
  pki::format_time(time, c::text_at(text, size));
  return text;
}
