#include "pki/keys/writing.hpp"

namespace ferrule::pki {

// RFC 5958, 2. It is version 1, without the public key, which every reader takes.
Result<std::size_t> write_pkcs8(DerSource algorithm, DerSource key, MutableBytes output,
                                KeyFormat format) {
  if (format.traditional) return Status::no_traditional_format;
  const auto content = [&](Writer& writer) {
    const der::Enclosing fields{writer};
    write_version(writer, 0);
    algorithm(writer);
    const der::Enclosing octets{writer, der::Tag::octet_string};
    key(writer);
  };
  return write_key_item("PRIVATE KEY", content, output, format);
}

// RFC 5280, 4.1.
Result<std::size_t> write_key_info(DerSource algorithm, DerSource key, MutableBytes output,
                                   KeyFormat format) {
  if (format.traditional) return Status::no_traditional_format;
  const auto content = [&](Writer& writer) {
    const der::Enclosing fields{writer};
    algorithm(writer);
    const der::Enclosing bits{writer, der::Tag::bit_string};
    key(writer);
  };
  return write_key_item("PUBLIC KEY", content, output, format);
}

Result<std::size_t> write_key_info(KeyType type, Bytes key, MutableBytes output, KeyFormat format) {
  const auto content = [&](Writer& writer) { writer.bytes(key); };
  return write_key_info(AlgorithmOf{type}, content, output, format);
}

Result<std::size_t> write_key_item(std::string_view label, DerSource content, MutableBytes output,
                                   KeyFormat format) {
  return format.der ? write_der(content, output) : write_pem(label, content, output);
}

void write_version(Writer& writer, std::uint8_t version) {
  der::write_unsigned(writer, {&version, 1});
}

}  // namespace ferrule::pki
