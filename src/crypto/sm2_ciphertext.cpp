// SM2Cipher ::= SEQUENCE { x INTEGER, y INTEGER, hash OCTET STRING, cipherText OCTET STRING }
#include "crypto/sm2_ciphertext.hpp"

#include "base/der.hpp"
#include "base/memory.hpp"

namespace ferrule::detail {
namespace {

constexpr std::size_t sm2_coordinate_size = Sm2Curve::private_key_size;

void read_sm2_sequence(Reader& reader, Sm2Ciphertext& parts) {
  der::Nested fields{reader};
  parts.c1 = {uncompressed_point};
  for (const std::size_t end : {1 + sm2_coordinate_size, parts.c1.size()}) {
    const Bytes coordinate = der::unsigned_integer(fields);
    if (coordinate.size() > sm2_coordinate_size) return fields.fail(Status::point_not_on_curve);
    copy_bytes(coordinate, MutableBytes{parts.c1}.subspan(end - coordinate.size()));
  }
  parts.c3 = der::content(fields, der::Tag::octet_string);
  parts.c2 = der::content(fields, der::Tag::octet_string);
}

std::size_t sm2_sequence_content_size(Bytes c1, std::size_t c2_size) {
  return der::encoded_size_of_unsigned(c1.first(sm2_coordinate_size)) +
         der::encoded_size_of_unsigned(c1.last(sm2_coordinate_size)) +
         der::encoded_size(sm2_digest_size) + der::encoded_size(c2_size);
}

}  // namespace

Status read_sm2_ciphertext(Sm2Format format, Bytes encoded, Sm2Ciphertext& parts) {
  Reader reader{encoded};
  if (format == Sm2Format::der) {
    read_sm2_sequence(reader, parts);
  } else {
    copy_bytes(reader.take(parts.c1.size()), parts.c1);
    parts.c3 = reader.take(sm2_digest_size);
    parts.c2 = reader.rest();
  }
  FERRULE_TRY(reader.finish());
  const bool fits = parts.c3.size() == sm2_digest_size && !parts.c2.empty();
  return fits ? Status::ok : Status::wrong_input_size;
}

std::size_t sm2_header_size(Sm2Format format, Bytes c1, std::size_t c2_size) {
  if (format == Sm2Format::raw) return sm2_max_ciphertext_size(0, format);
  return der::encoded_size(sm2_sequence_content_size(c1, c2_size)) - c2_size;
}

void write_sm2_header(Sm2Format format, Bytes c1, Bytes c3, std::size_t c2_size,
                      MutableBytes header) {
  Writer writer{header};
  if (format == Sm2Format::raw) {
    writer.u8(uncompressed_point);
    writer.bytes(c1);
    writer.bytes(c3);
    return;
  }
  der::write_header(writer, der::Tag::sequence, sm2_sequence_content_size(c1, c2_size));
  der::write_unsigned(writer, c1.first(sm2_coordinate_size));
  der::write_unsigned(writer, c1.last(sm2_coordinate_size));
  der::write_header(writer, der::Tag::octet_string, c3.size());
  writer.bytes(c3);
  der::write_header(writer, der::Tag::octet_string, c2_size);
}

}  // namespace ferrule::detail
