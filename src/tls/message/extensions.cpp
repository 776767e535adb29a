#include "tls/message/extensions.hpp"

#include <algorithm>
#include <utility>

#include "base/memory.hpp"

namespace ferrule::tls::detail {
namespace {

// Every type that Ferrule reads is below this. Others are ignored, so repeating one does no harm.
constexpr unsigned tracked_types = 64;

bool is_among(std::uint16_t code, Extensions::Types types) {
  return std::find(types.begin(), types.end(), ExtensionType{code}) != types.end();
}

}  // namespace

Result<Extensions> Extensions::parse(Reader block, Findings& findings) {
  Extensions extensions;
  extensions.block_ = block.unread();
  std::array<bool, tracked_types> seen{};
  while (!block.empty()) {
    const std::uint16_t code = block.u16();
    block.prefixed16();
    FERRULE_TRY(block.status());
    const bool follows_psk = seen[static_cast<unsigned>(ExtensionType::pre_shared_key)];
    if (follows_psk || (code < tracked_types && std::exchange(seen[code], true))) {
      return findings.met(Status::extension_misplaced, code);
    }
  }
  FERRULE_TRY(block.status());
  return extensions;
}

std::optional<Reader> Extensions::find(ExtensionType type) const {
  for (Reader block{block_}; !block.empty();) {
    const auto found = ExtensionType{block.u16()};
    const Reader body = block.prefixed16();
    if (found == type) return body;
  }
  return std::nullopt;
}

Result<Reader> Extensions::require(ExtensionType type, Findings& findings) const {
  if (const std::optional<Reader> body = find(type)) return *body;
  return findings.wanted(Status::extension_missing, static_cast<std::uint16_t>(type));
}

Status Extensions::check_answers(Types allowed, Types elsewhere, Findings& findings) const {
  for (Reader block{block_}; !block.empty(); block.prefixed16()) {
    const std::uint16_t code = block.u16();
    if (is_among(code, allowed)) continue;
    return findings.met(
        is_among(code, elsewhere) ? Status::extension_misplaced : Status::extension_not_offered,
        code);
  }
  return Status::ok;
}

Writer::Prefix begin_extension(Writer& writer, ExtensionType type) {
  writer.u16(static_cast<std::uint16_t>(type));
  return writer.prefixed16();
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
  for (const std::string_view protocol : names) {
    const auto entry = writer.prefixed8();
    writer.bytes(bytes_of(protocol));
  }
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
