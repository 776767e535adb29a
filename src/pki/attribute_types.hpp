// The attributes of a distinguished name that have a name in text (RFC 4519, 2).
#pragma once

#include "base/der.hpp"
#include "pki/oid.hpp"

namespace ferrule::pki {

struct AttributeType {
  template <std::size_t Size>
  constexpr AttributeType(const char* text, const std::array<std::uint8_t, Size>& identifier,
                          der::Tag string, std::uint8_t most)
      : name{text}, tag{string}, max_characters{most}, oid_size{Size} {
    for (std::size_t i = 0; i < Size; ++i) oid_bytes[i] = identifier[i];
  }
  Bytes oid() const { return Bytes{oid_bytes}.first(oid_size); }

  const char* name;
  der::Tag tag;  // How a value is written, and how long it may be (RFC 5280, A.1).
  std::uint8_t max_characters;
  std::uint8_t oid_size;
  std::array<std::uint8_t, 10> oid_bytes{};
};

inline constexpr AttributeType attribute_types[] = {
    {"CN", hex_literal("550403"), der::Tag::utf8_string, 64},
    {"serialNumber", hex_literal("550405"), der::Tag::printable_string, 64},
    {"C", hex_literal("550406"), der::Tag::printable_string, 2},
    {"L", hex_literal("550407"), der::Tag::utf8_string, 128},
    {"ST", hex_literal("550408"), der::Tag::utf8_string, 128},
    {"O", hex_literal("55040a"), der::Tag::utf8_string, 64},
    {"OU", hex_literal("55040b"), der::Tag::utf8_string, 64},
    {"emailAddress", oid::email_address, der::Tag::ia5_string, 255},
    {"DC", oid::domain_component, der::Tag::ia5_string, 63},
};

}  // namespace ferrule::pki
