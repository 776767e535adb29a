#include "tls/message/extensions.hpp"

#include "base/memory.hpp"
#include "tls/message/message.hpp"

namespace ferrule::tls::detail {

Result<Extensions> Extensions::parse(Reader block, Findings& findings) {
  Extensions extensions;
  extensions.block_ = block.unread();
  while (!block.empty()) {
    const auto type = ExtensionType{block.u16()};
    block.prefixed16();
    FERRULE_TRY(block.status());
    if (extensions.has(type)) return findings.met(Status::extension_misplaced, code_of(type));
    extensions.types_.add(type);
  }
  FERRULE_TRY(block.status());
  return extensions;
}

std::optional<Reader> Extensions::find(ExtensionType type) const {
  for (Reader block{has(type) ? block_ : Bytes{}}; !block.empty();) {
    const auto found = ExtensionType{block.u16()};
    const Reader body = block.prefixed16();
    if (found == type) return body;
  }
  return std::nullopt;
}

Result<Reader> Extensions::require(ExtensionType type, Findings& findings) const {
  if (const std::optional<Reader> body = find(type)) return *body;
  return findings.wanted(Status::extension_missing, code_of(type));
}

Status Extensions::check_empty(ExtensionType type) const {
  return find(type).value_or(Reader{}).finish();
}

Status Extensions::check_answers(ExtensionSet offered, ExtensionSet allowed,
                                 Findings& findings) const {
  for (Reader block{block_}; !block.empty(); block.prefixed16()) {
    const auto type = ExtensionType{block.u16()};
    if (!offered.contains(type)) return findings.met(Status::extension_not_offered, code_of(type));
    if (!allowed.contains(type)) return findings.met(Status::extension_misplaced, code_of(type));
  }
  return Status::ok;
}

Writer::Prefix begin_extension(Writer& writer, ExtensionType type) {
  writer.u16(code_of(type));
  return writer.prefixed16();
}

void write_extension(Writer& writer, ExtensionType type, Bytes body) {
  writer.u16(code_of(type));
  write_prefixed16(writer, body);
}

void write_number_extension(Writer& writer, ExtensionType type, std::uint16_t number) {
  const auto extension = begin_extension(writer, type);
  writer.u16(number);
}

Result<std::uint16_t> read_number_extension(Reader extension) {
  const std::uint16_t number = extension.u16();
  FERRULE_TRY(extension.finish());
  return number;
}

Result<CodeList> CodeList::parse(Reader list) {
  CodeList codes;
  codes.codes_ = list.rest();
  if (codes.codes_.empty() || codes.codes_.size() % 2 != 0) return Status::message_malformed;
  return codes;
}

Result<CodeList> CodeList::parse_extension(Reader extension, std::size_t prefix_size) {
  const Reader list = extension.field(extension.number(prefix_size));
  FERRULE_TRY(extension.finish());
  return parse(list);
}

bool CodeList::contains(std::uint16_t code) const {
  for (Reader list{codes_}; !list.empty();) {
    if (list.u16() == code) return true;
  }
  return false;
}

Result<ProtocolList> ProtocolList::parse_extension(Reader extension) {
  Reader names = extension.prefixed16();
  FERRULE_TRY(extension.finish());
  ProtocolList list;
  list.names_ = names.unread();
  do {
    if (names.prefixed8().empty()) return Status::message_malformed;
    ++list.size_;
  } while (!names.empty());
  return list;
}

void ProtocolList::write_extension(Writer& writer, std::span<const std::string_view> names) {
  const auto extension = begin_extension(writer, ExtensionType::alpn);
  const auto list = writer.prefixed16();
  for (const std::string_view protocol : names) write_prefixed8(writer, bytes_of(protocol));
}

std::string_view ProtocolList::first_of(std::span<const std::string_view> ours) const {
  for (const std::string_view protocol : ours) {
    for (Reader names{names_}; !names.empty();) {
      if (same_bytes(names.prefixed8().rest(), bytes_of(protocol))) return protocol;
    }
  }
  return {};
}

}  // namespace ferrule::tls::detail
