// The syntax of RSA keys (RFC 8017, A.1). Failures are kept in the reader or the writer.
#pragma once

#include "base/der.hpp"
#include "ferrule/job/modular_jobs.hpp"

namespace ferrule::pki {

inline constexpr Bytes RsaComponents::*rsa_fields[] = {
    &RsaComponents::modulus,   &RsaComponents::public_exponent, &RsaComponents::private_exponent,
    &RsaComponents::prime1,    &RsaComponents::prime2,          &RsaComponents::exponent1,
    &RsaComponents::exponent2, &RsaComponents::coefficient};

inline RsaComponents read_pkcs1_public(Reader& reader) {
  der::Nested fields{reader};
  return {der::unsigned_integer(fields), der::unsigned_integer(fields)};
}

// It fails only for a key with more than two primes.
inline Status read_pkcs1_private(Reader& reader, RsaComponents& numbers) {
  der::Nested fields{reader};
  const std::uint32_t version = der::small_integer(fields);
  if (version == 1) return Status::unsupported_key_type;
  if (version != 0) fields.fail(Status::der_bad_value);
  for (const auto field : rsa_fields) numbers.*field = der::unsigned_integer(fields);
  return Status::ok;
}

inline void write_pkcs1_public(Writer& writer, Bytes modulus, Bytes exponent) {
  const der::Enclosing fields{writer};
  der::write_unsigned(writer, modulus);
  der::write_unsigned(writer, exponent);
}

inline void write_pkcs1_private(Writer& writer, const RsaComponents& numbers) {
  const der::Enclosing fields{writer};
  der::write_unsigned(writer, {});  // Version 0.
  for (const auto field : rsa_fields) der::write_unsigned(writer, numbers.*field);
}

}  // namespace ferrule::pki
