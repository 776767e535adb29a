// Ecdsa-Sig-Value ::= SEQUENCE { r INTEGER, s INTEGER }
#include <algorithm>

#include "base/der.hpp"
#include "base/memory.hpp"
#include "crypto/scalar.hpp"
#include "ferrule/crypto/ecdsa.hpp"

namespace ferrule {
namespace {

// Work goes through one of these, so that the caller's buffers may overlap.
using RawSignature = std::array<std::uint8_t, 2 * detail::max_scalar_size>;

bool is_signature_size(std::size_t size) {
  return size != 0 && size % 2 == 0 && size <= sizeof(RawSignature);
}

}  // namespace

Result<std::size_t> ecdsa_signature_to_der(Bytes signature, MutableBytes der) {
  if (!is_signature_size(signature.size())) return Status::wrong_signature_size;
  RawSignature copy{};
  copy_bytes(signature, copy);
  const std::size_t half = signature.size() / 2;
  const Bytes r = Bytes{copy}.first(half);
  const Bytes s = Bytes{copy}.subspan(half, half);

  const std::size_t content = der::encoded_size_of_unsigned(r) + der::encoded_size_of_unsigned(s);
  if (der.size() < der::encoded_size(content)) return Status::output_too_small;
  Writer writer{der};
  der::write_header(writer, der::Tag::sequence, content);
  der::write_unsigned(writer, r);
  der::write_unsigned(writer, s);
  return writer.size();
}

Status ecdsa_signature_from_der(Bytes der, MutableBytes signature) {
  if (!is_signature_size(signature.size())) return Status::wrong_signature_size;
  Reader outer{der};
  Reader numbers{der::content(outer, der::Tag::sequence)};
  const Bytes r = der::unsigned_integer(numbers);
  const Bytes s = der::unsigned_integer(numbers);
  const std::size_t half = signature.size() / 2;
  if (outer.finish() != Status::ok || numbers.finish() != Status::ok || r.size() > half ||
      s.size() > half) {
    return Status::signature_malformed;
  }

  RawSignature padded{};
  const MutableBytes raw = MutableBytes{padded}.first(signature.size());
  copy_bytes(r, raw.first(half).last(r.size()));
  copy_bytes(s, raw.last(s.size()));
  copy_bytes(raw, signature);
  return Status::ok;
}

// The length comes from the header: a signature may itself end in bytes that look like padding.
Result<Bytes> ecdsa_strip_der_padding(Bytes padded) {
  Reader reader{padded};
  const Bytes signature = der::element(reader, der::Tag::sequence).encoding;
  const Bytes padding = reader.rest();
  const auto is_all = [&](std::uint8_t fill) {
    return std::all_of(padding.begin(), padding.end(), [&](auto byte) { return byte == fill; });
  };
  if (reader.status() != Status::ok || !(is_all(0x00) || is_all(0xff))) {
    return Status::signature_malformed;
  }
  return signature;
}

}  // namespace ferrule
