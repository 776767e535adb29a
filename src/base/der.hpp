// Strict DER (ITU-T X.690) on Reader and Writer. Failures are kept in the reader, as all its
// failures are, and results point into its input.
#pragma once

#include "base/reader.hpp"
#include "base/writer.hpp"

namespace ferrule::der {

enum class Tag : std::uint8_t {
  none = 0x00,
  boolean = 0x01,
  integer = 0x02,
  bit_string = 0x03,
  octet_string = 0x04,
  null = 0x05,
  oid = 0x06,
  utf8_string = 0x0c,
  printable_string = 0x13,
  ia5_string = 0x16,
  utc_time = 0x17,
  generalized_time = 0x18,
  universal_string = 0x1c,
  bmp_string = 0x1e,
  sequence = 0x30,
  set = 0x31,
};

// The context-specific tag [number].
constexpr Tag primitive(unsigned number) { return static_cast<Tag>(0x80 | number); }
constexpr Tag constructed(unsigned number) { return static_cast<Tag>(0xa0 | number); }

struct Element {
  Tag tag = Tag::none;
  Bytes content{};
  Bytes encoding{};  // With the tag and the length.
};

Element element(Reader& reader);
Element element(Reader& reader, Tag expected);
Bytes content(Reader& reader, Tag expected);

inline bool next_is(const Reader& reader, Tag tag) {
  return !reader.empty() && reader.unread().front() == static_cast<std::uint8_t>(tag);
}

// Reads the inside of one element. When it goes out of scope, its failure or its unread bytes
// become the outer reader's failure.
class Nested : public Reader {
 public:
  explicit Nested(Reader& outer, Tag expected = Tag::sequence);
  // Spelt out, or a Nested made from a Nested would be a copy.
  explicit Nested(Nested& outer) : Nested{outer, Tag::sequence} {}
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;
  ~Nested();

 private:
  Reader& outer_;
};

// An INTEGER that is not negative, big-endian, without leading zeros: zero is empty.
Bytes unsigned_integer(Reader& reader);
std::uint32_t small_integer(Reader& reader);
bool boolean(Reader& reader);
// The content of an OBJECT IDENTIFIER. The limit bounds the time; one made of a UUID has 20 bytes.
inline constexpr std::size_t max_oid_size = 64;
Bytes oid(Reader& reader);
// A BIT STRING of whole bytes.
Bytes bit_string(Reader& reader);
// The first 16 named bits of a BIT STRING: bit n of the result is the standard's bit n.
std::uint16_t named_bits(Reader& reader);

// The size of an element whose content has `content_size` bytes.
[[gnu::always_inline]] constexpr std::size_t encoded_size(std::size_t content_size) {
  std::size_t header = 2;
  if (content_size >= 0x80) {
    for (std::size_t left = content_size; left != 0; left >>= 8) ++header;
  }
  return header + content_size;
}
void write_header(Writer& writer, Tag tag, std::size_t content_size);
void write(Writer& writer, Tag tag, Bytes content);

// Makes one element of all that is written while it is in scope. A BIT STRING has whole bytes.
class Enclosing {
 public:
  explicit Enclosing(Writer& writer, Tag tag = Tag::sequence);
  Enclosing(const Enclosing&) = delete;
  Enclosing& operator=(const Enclosing&) = delete;
  ~Enclosing();

 private:
  Writer& writer_;
  Tag tag_;
  std::size_t start_;
};

// `value` is big-endian and may have leading zeros. It is public: its size shows in the output.
std::size_t encoded_size_of_unsigned(Bytes value);
void write_unsigned(Writer& writer, Bytes value);

}  // namespace ferrule::der
