// Blocks of extensions (RFC 8446, 4.2), and the lists inside them.
#pragma once

#include <array>
#include <initializer_list>
#include <optional>

#include "base/reader.hpp"
#include "base/writer.hpp"
#include "tls/record/findings.hpp"

namespace ferrule::tls::detail {

enum class ExtensionType : std::uint16_t {
  server_name = 0,
  supported_groups = 10,
  signature_algorithms = 13,
  alpn = 16,
  pre_shared_key = 41,
  early_data = 42,
  supported_versions = 43,
  cookie = 44,
  psk_key_exchange_modes = 45,
  key_share = 51,
};

inline constexpr std::uint16_t tls13_version = 0x0304;

// A view of a block that is known to be well framed.
class Extensions {
 public:
  using Types = std::initializer_list<ExtensionType>;

  // Checks the framing, that no type that Ferrule knows comes twice, and that pre_shared_key is
  // last.
  static Result<Extensions> parse(Reader block, Findings& findings);

  std::optional<Reader> find(ExtensionType type) const;
  Result<Reader> require(ExtensionType type, Findings& findings) const;

  // For a server's messages, which may only answer: `allowed` is what this one may hold, and
  // `elsewhere` what was offered but belongs in another.
  Status check_answers(Types allowed, Types elsewhere, Findings& findings) const;

 private:
  Bytes block_;
};

// The extension ends when the result goes out of scope.
Writer::Prefix begin_extension(Writer& writer, ExtensionType type);

// A list of one or more 16-bit codes.
class CodeList {
 public:
  static Result<CodeList> parse(Reader list);
  // From an extension that holds nothing else, after a length of `prefix_size` bytes.
  static Result<CodeList> parse_extension(Reader extension, std::size_t prefix_size = 2);

  bool contains(std::uint16_t code) const;
  std::uint16_t front() const { return Reader{codes_}.u16(); }

 private:
  Bytes codes_;
};

// ALPN's list of one or more names (RFC 7301, 3.1).
class ProtocolList {
 public:
  static Result<ProtocolList> parse_extension(Reader extension);
  static void write_extension(Writer& writer, std::span<const std::string_view> names);

  // The first of `ours` that is in the list, or empty.
  std::string_view first_of(std::span<const std::string_view> ours) const;
  std::size_t size() const { return size_; }

 private:
  Bytes names_;
  std::size_t size_ = 0;
};

// Finds a suite, group or the like by its code. Null if it is not listed.
template <class Item>
const Item* find_code(std::span<const Item* const> items, std::uint16_t code) {
  for (const Item* item : items) {
    if (item->code == code) return item;
  }
  return nullptr;
}

}  // namespace ferrule::tls::detail
