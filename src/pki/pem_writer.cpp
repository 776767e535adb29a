#include "pki/pem_writer.hpp"

#include "pki/base64.hpp"

namespace ferrule::pki {
namespace {

constexpr std::size_t bytes_in_a_line = 48;

std::size_t size_of(DerSource content) {
  Writer counter{{}};
  content(counter);
  return counter.size();
}

void write_boundary(Writer& writer, std::string_view start, std::string_view label) {
  writer.bytes(bytes_of(start));
  writer.bytes(bytes_of(label));
  writer.bytes(bytes_of("-----\n"));
}

// `der` is read only if the writer has room.
void write_block(Writer& writer, std::string_view label, Bytes der, std::size_t size) {
  write_boundary(writer, "-----BEGIN ", label);
  for (std::size_t at = 0; at < size; at += bytes_in_a_line) {
    const std::size_t count = size - at < bytes_in_a_line ? size - at : bytes_in_a_line;
    const MutableBytes line = writer.reserve(base64_size(count));
    if (!line.empty()) encode_base64(der.subspan(at, count), line);
    writer.u8('\n');
  }
  write_boundary(writer, "-----END ", label);
}

}  // namespace

Result<std::size_t> write_der(DerSource content, MutableBytes output) {
  const std::size_t size = size_of(content);
  if (size > output.size()) return Status::output_too_small;
  Writer writer{output};
  content(writer);
  return size;
}

Result<std::size_t> write_pem(std::string_view label, DerSource content, MutableBytes output) {
  const std::size_t der_size = size_of(content);
  Writer counter{{}};
  write_block(counter, label, {}, der_size);
  if (counter.size() > output.size()) return Status::output_too_small;

  // The DER goes at the end, and the text covers it without ever overtaking what is yet to be read.
  const MutableBytes der = output.first(counter.size()).last(der_size);
  Writer der_writer{der};
  content(der_writer);
  Writer writer{output};
  write_block(writer, label, der, der_size);
  return writer.size();
}

}  // namespace ferrule::pki
