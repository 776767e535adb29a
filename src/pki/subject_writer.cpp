#include "pki/subject_writer.hpp"

#include <algorithm>

#include "base/affixes.hpp"
#include "ferrule/pki/certificate.hpp"
#include "pki/attribute_types.hpp"
#include "pki/names.hpp"

namespace ferrule::pki {
namespace {

constexpr bool is_ascii_letter(std::uint8_t byte) {
  return ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z';
}
constexpr bool is_ascii_digit(std::uint8_t byte) { return byte >= '0' && byte <= '9'; }

// The text up to the next `end` that has no backslash, less the spaces around it.
Bytes take_field(Reader& text, char end) {
  while (!text.empty() && text.unread().front() == ' ') text.u8();
  const Bytes start = text.unread();
  std::size_t size = 0;
  while (!text.empty() && text_of(text.unread()).front() != end) {
    const std::uint8_t byte = text.u8();
    if (byte == '\\') text.u8();
    if (byte != ' ') size = start.size() - text.unread().size();
  }
  return start.first(size);
}

const AttributeType* attribute_named(Bytes name) {
  for (const AttributeType& type : attribute_types) {
    if (std::ranges::equal(name, bytes_of(type.name), {}, ascii_lower, ascii_lower)) return &type;
  }
  return nullptr;
}

unsigned read_hex_digit(Reader& text) {
  const std::uint8_t digit = ascii_lower(text.u8());
  if (is_ascii_digit(digit)) return digit & 0x0fU;
  if (digit < 'a' || digit > 'f') text.fail(Status::subject_malformed);
  return (digit + 9U) & 0x0fU;
}

std::uint8_t read_unescaped(Reader& value) {
  std::uint8_t byte = value.u8();
  if (byte != '\\') return byte;
  byte = value.u8();
  if (byte == 'x') {
    const unsigned high = read_hex_digit(value);
    return static_cast<std::uint8_t>(high << 4 | read_hex_digit(value));
  }
  // Other notations give these a meaning, as \2C and \n have.
  if (is_ascii_letter(byte) || is_ascii_digit(byte)) value.fail(Status::subject_malformed);
  return byte;
}

// RFC 3629, 4.
void copy_utf8_character(std::uint8_t first, Reader& value, Writer& writer) {
  if (first < 0xc2 || first > 0xf4) value.fail(Status::subject_malformed);
  unsigned lowest = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
  unsigned highest = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
  for (int left = first < 0xe0 ? 1 : first < 0xf0 ? 2 : 3; left != 0; --left) {
    const std::uint8_t byte = read_unescaped(value);
    if (byte < lowest || byte > highest) value.fail(Status::subject_malformed);
    writer.u8(byte);
    lowest = 0x80;
    highest = 0xbf;
  }
}

bool is_country(const AttributeType& type) { return type.max_characters == 2; }

bool suits(const AttributeType& type, std::uint8_t byte) {
  if (is_country(type)) return byte >= 'A' && byte <= 'Z';
  if (type.tag != der::Tag::printable_string) return byte >= ' ' && byte <= '~';
  constexpr std::string_view punctuation = " '()+,-./:=?";  // X.680, 41.4.
  return is_ascii_letter(byte) || is_ascii_digit(byte) ||
         punctuation.find(static_cast<char>(byte)) != std::string_view::npos;
}

bool write_attribute(Writer& writer, const AttributeType& type, Reader value) {
  const der::Enclosing relative_name{writer, der::Tag::set};
  const der::Enclosing fields{writer};
  der::write(writer, der::Tag::oid, type.oid());
  const der::Enclosing string{writer, type.tag};
  std::size_t characters = 0;
  for (; !value.empty(); ++characters) {
    const std::uint8_t byte = read_unescaped(value);
    writer.u8(byte);
    if (byte >= 0x80 && type.tag == der::Tag::utf8_string) {
      copy_utf8_character(byte, value, writer);
    } else if (!suits(type, byte)) {
      return false;
    }
  }
  return value.status() == Status::ok && characters >= (is_country(type) ? 2U : 1U) &&
         characters <= type.max_characters;
}

// "CN=a/O=b" or "CN=a;O=b" is far more likely a mistake than one common name.
bool hides_an_attribute(Bytes value) {
  for (const char separator : {',', '/', ';', '+'}) {
    Reader text{value};
    for (take_field(text, separator); !text.empty(); take_field(text, separator)) {
      text.u8();
      Reader rest = text;
      if (attribute_named(take_field(rest, '=')) != nullptr && !rest.empty()) return true;
    }
  }
  return false;
}

bool write_attributes(Writer& writer, std::string_view subject) {
  const der::Enclosing name{writer};
  Reader text{bytes_of(subject)};
  const char separator = starts_with(subject, "/") ? static_cast<char>(text.u8()) : ',';
  for (std::size_t count = 0; count < Certificate::max_name_attributes; ++count) {
    const AttributeType* const type = attribute_named(take_field(text, '='));
    text.u8();
    const Bytes value = take_field(text, separator);
    if (type == nullptr || text.status() != Status::ok || hides_an_attribute(value) ||
        !write_attribute(writer, *type, Reader{value})) {
      return false;
    }
    if (text.empty()) return true;
    text.u8();
  }
  return false;
}

}  // namespace

Status write_subject(Writer& writer, std::string_view text) {
  const std::size_t start = writer.size();
  const bool is_sound = write_attributes(writer, text);
  return is_sound && writer.size() - start <= Certificate::max_name_size
             ? Status::ok
             : Status::subject_malformed;
}

}  // namespace ferrule::pki
