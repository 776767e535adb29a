// Distinguished names (RFC 5280, 4.1.2.4) and alternative names (4.2.1.6).
#pragma once

#include "base/der.hpp"

namespace ferrule::pki {

// The tags of GeneralName.
inline constexpr der::Tag email_name = der::primitive(1);
inline constexpr der::Tag dns_name = der::primitive(2);
inline constexpr der::Tag directory_name = der::constructed(4);
inline constexpr der::Tag uri_name = der::primitive(6);
inline constexpr der::Tag ip_name = der::primitive(7);

struct Attribute {
  Bytes type{};  // Empty past the last attribute, or after an error.
  der::Element value{};
  bool joins_previous = false;  // In one relative distinguished name.
};

// Walks the attributes of a DER Name.
class Attributes {
 public:
  explicit Attributes(Bytes name);

  Attribute next();
  // The relative names that next() has not begun.
  Bytes unread_sets() const { return name_.unread(); }
  Status status() const { return name_.status(); }

 private:
  Reader name_;
  Reader set_;
  std::size_t count_ = 0;
};

// The whole encoding of a well-formed Name.
Bytes read_name(Reader& reader);

// RFC 5280, 7.1, for ASCII: letter case, runs of spaces, and the choice between PrintableString and
// UTF8String make no difference. What is not a Name equals only its own bytes.
bool same_name(Bytes left, Bytes right);
bool same_attribute(const Attribute& left, const Attribute& right);
bool same_value(const der::Element& left, const der::Element& right);
// Whether strings of this type are compared as text, or else only as bytes.
bool folds(der::Tag tag);

constexpr std::uint8_t ascii_lower(std::uint8_t character) {
  return character >= 'A' && character <= 'Z' ? character | 0x20 : character;
}

}  // namespace ferrule::pki
