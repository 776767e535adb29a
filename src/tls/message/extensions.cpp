#include "tls/message/extensions.hpp"

#include "base/memory.hpp"
#include "tls/message/message.hpp"

namespace ferrule::tls::detail {

Status Extensions::read(const Reader& block, Findings& findings) {
  block_ = block.unread();
  types_ = {};
  for (Reader rest = block; !rest.empty();) {
    const auto type = ExtensionType{rest.u16()};
    rest.prefixed16();
    FERRULE_TRY(rest.status());
    if (has(type)) return findings.met(Status::extension_misplaced, code_of(type));
    types_.add(type);
  }
  return block.status();
}

bool Extensions::find(ExtensionType type, Reader& body) const {
  for (Reader block{block_}; has(type) && !block.empty(); block.prefixed16()) {
    if (ExtensionType{block.u16()} != type) continue;
    body = block.prefixed16();
    return true;
  }
  return false;
}

Status Extensions::require(ExtensionType type, Reader& body, Findings& findings) const {
  return find(type, body) ? Status::ok : findings.wanted(Status::extension_missing, code_of(type));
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

Status Extensions::check_places(ExtensionSet allowed, Findings& findings) const {
  for (Reader block{block_}; !block.empty(); block.prefixed16()) {
    FERRULE_TRY(check_place(ExtensionType{block.u16()}, allowed, findings));
  }
  return Status::ok;
}

Status check_place(ExtensionType type, ExtensionSet allowed, Findings& findings) {
  const bool is_misplaced = ExtensionSet::is_known(type) && !allowed.contains(type);
  return is_misplaced ? findings.met(Status::extension_misplaced, code_of(type)) : Status::ok;
}

Writer::Prefix begin_extension(Writer& writer, ExtensionType type) {
  writer.u16(code_of(type));
  return writer.prefixed16();
}

ListExtension::ListExtension(Writer& writer, ExtensionType type, std::size_t length_size)
    : extension_{begin_extension(writer, type)}, list_{writer, length_size} {}

ListExtension::~ListExtension() = default;

Result<CodeList> CodeList::parse(Reader list) {
  if (!is_sound(list)) return Status::message_malformed;
  CodeList codes;
  codes.codes_ = list.unread();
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
  const ListExtension list{writer, ExtensionType::alpn};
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
