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
  max_fragment_length = 1,
  supported_groups = 10,
  ec_point_formats = 11,
  signature_algorithms = 13,
  alpn = 16,
  extended_master_secret = 23,
  record_size_limit = 28,
  session_ticket = 35,
  pre_shared_key = 41,
  early_data = 42,
  supported_versions = 43,
  cookie = 44,
  psk_key_exchange_modes = 45,
  key_share = 51,
  connection_id = 54,
  renegotiation_info = 0xff01,
};

constexpr std::uint16_t code_of(ExtensionType type) { return static_cast<std::uint16_t>(type); }

// It can hold every type above, and no other.
class ExtensionSet {
 public:
  constexpr ExtensionSet() = default;
  consteval ExtensionSet(std::initializer_list<ExtensionType> types) {
    for (const ExtensionType type : types) add(type);
  }

  constexpr void add(ExtensionType type) { bits_ |= bit_of(type); }
  constexpr bool contains(ExtensionType type) const { return (bits_ & bit_of(type)) != 0; }
  static constexpr bool is_known(ExtensionType type) { return bit_of(type) != 0; }

 private:
  // The codes of the types above, but for the last.
  static constexpr std::uint8_t low_codes[] = {0,  1,  10, 11, 13, 16, 23, 28,
                                               35, 41, 42, 43, 44, 45, 51, 54};

  static constexpr std::uint32_t bit_of(ExtensionType type) {
    std::uint32_t bit = 1;
    for (const std::uint8_t code : low_codes) {
      if (code == code_of(type)) return bit;
      bit <<= 1;
    }
    return type == ExtensionType::renegotiation_info ? bit : 0;
  }

  std::uint32_t bits_ = 0;
};

// One that is known may not be in a message that the standard does not list for it.
Status check_place(ExtensionType type, ExtensionSet allowed, Findings& findings);

// A view of a block that is known to be well framed.
class Extensions {
 public:
  // Checks the framing, and that no type that Ferrule knows comes twice.
  Status read(const Reader& block, Findings& findings);

  ExtensionSet types() const { return types_; }
  bool has(ExtensionType type) const { return types_.contains(type); }
  // These leave `body` alone if there is no such extension.
  bool find(ExtensionType type, Reader& body) const;
  Status require(ExtensionType type, Reader& body, Findings& findings) const;
  std::optional<Reader> find(ExtensionType type) const {
    Reader body;
    return find(type, body) ? std::optional{body} : std::nullopt;
  }

  // For a server's messages, which may only answer, and each answer in its place.
  Status check_answers(ExtensionSet offered, ExtensionSet allowed, Findings& findings) const;
  // For a message that may have extensions that are unknown here.
  Status check_places(ExtensionSet allowed, Findings& findings) const;

 private:
  Bytes block_;
  ExtensionSet types_;
};

// The extension ends when the result goes out of scope.
Writer::Prefix begin_extension(Writer& writer, ExtensionType type);

// So does this one, which holds one field after a length of `length_size` bytes.
class ListExtension {
 public:
  ListExtension(Writer& writer, ExtensionType type, std::size_t length_size = 2);
  ~ListExtension();

 private:
  Writer::Prefix extension_, list_;
};

constexpr std::uint32_t extension_header(ExtensionType type, std::uint16_t size) {
  return std::uint32_t{code_of(type)} << 16 | size;
}
inline void write_empty_extension(Writer& writer, ExtensionType type) {
  writer.u32(extension_header(type, 0));
}
inline void write_byte_extension(Writer& writer, ExtensionType type, std::uint8_t byte) {
  writer.u32(extension_header(type, 1));
  writer.u8(byte);
}
inline void write_number_extension(Writer& writer, ExtensionType type, std::uint16_t number) {
  writer.u32(extension_header(type, 2));
  writer.u16(number);
}

// A list of one or more 16-bit codes, or empty for one that was not sent.
class CodeList {
 public:
  static bool is_sound(const Reader& list) {
    return !list.empty() && list.unread().size() % 2 == 0;
  }
  static Result<CodeList> parse(Reader list);
  // From an extension that holds nothing else, after a length of `prefix_size` bytes.
  static Result<CodeList> parse_extension(Reader extension, std::size_t prefix_size = 2);

  bool empty() const { return codes_.empty(); }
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
const Item* find_code(const std::span<const Item* const>& items, std::uint16_t code) {
  for (const Item* item : items) {
    if (item->code == code) return item;
  }
  return nullptr;
}

}  // namespace ferrule::tls::detail
