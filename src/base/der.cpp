#include "base/der.hpp"

#include "base/constant_time.hpp"
#include "base/memory.hpp"

namespace ferrule::der {
namespace {

constexpr std::uint8_t top_bit = 0x80;

// No format that we read has a tag number above 30, which would take further bytes.
bool is_plain_tag(std::uint8_t tag) { return tag != 0 && (tag & 0x1f) != 0x1f; }

// X.690, 10.1: definite, and in the fewest bytes.
std::size_t read_length(Reader& reader) {
  const std::uint8_t first = reader.u8();
  if (first < top_bit) return first;
  const std::size_t size = first - top_bit;
  if (size == 0 || size > 4) {
    reader.fail(Status::der_bad_length);
    return 0;
  }
  const std::uint32_t length = reader.number(size);
  if (length < top_bit || length >> (8 * (size - 1)) == 0) reader.fail(Status::der_bad_length);
  return length;
}

Bytes refuse(Reader& reader) {
  reader.fail(Status::der_bad_value);
  return {};
}

// A number may be a private key. These two show only what the length of its encoding does.
bool starts_with_zero(Bytes value) { return ct::Mask::is_zero(value.front()).declassify(); }
bool needs_sign_byte(Bytes magnitude) {
  return magnitude.empty() || ct::declassify(magnitude.front() & top_bit) != 0;
}

Bytes without_leading_zeros(Bytes value) {
  while (!value.empty() && starts_with_zero(value)) value = value.subspan(1);
  return value;
}

}  // namespace

Element element(Reader& reader) {
  const Bytes start = reader.unread();
  // Most elements are short, and this way is several times quicker.
  if (start.size() >= 2 && is_plain_tag(start[0]) && start[1] < top_bit &&
      start[1] <= start.size() - 2) {
    const Bytes encoding = reader.take(2U + start[1]);
    return {static_cast<Tag>(start[0]), encoding.subspan(2), encoding};
  }
  const std::uint8_t tag = reader.u8();
  if (!is_plain_tag(tag)) reader.fail(Status::der_wrong_tag);
  const Bytes inside = reader.take(read_length(reader));
  if (reader.status() != Status::ok) return {};
  return {static_cast<Tag>(tag), inside, start.first(start.size() - reader.unread().size())};
}

Element element(Reader& reader, Tag expected) {
  if (!reader.empty() && !next_is(reader, expected)) reader.fail(Status::der_wrong_tag);
  return element(reader);
}

Bytes content(Reader& reader, Tag expected) { return element(reader, expected).content; }

Nested::Nested(Reader& outer, Tag expected) : Reader{content(outer, expected)}, outer_{outer} {
  if (outer.status() != Status::ok) fail(outer.status());
}

Nested::~Nested() {
  if (finish() != Status::ok) outer_.fail(finish());
}

Bytes unsigned_integer(Reader& reader) {
  const Bytes value = content(reader, Tag::integer);
  if (needs_sign_byte(value)) return refuse(reader);
  if (!starts_with_zero(value)) return value;
  if (!needs_sign_byte(value.subspan(1))) return refuse(reader);
  return value.subspan(1);
}

std::uint32_t small_integer(Reader& reader) {
  Bytes value = unsigned_integer(reader);
  if (value.size() > 4) value = refuse(reader);
  return Reader{value}.number(value.size());
}

bool boolean(Reader& reader) {
  const Bytes value = content(reader, Tag::boolean);
  if (value.size() == 1 && (value[0] == 0x00 || value[0] == 0xff)) return value[0] != 0;
  refuse(reader);
  return false;
}

Bytes oid(Reader& reader) {
  const Bytes value = content(reader, Tag::oid);
  if (value.size() > max_oid_size) return refuse(reader);
  bool starts_arc = true;
  for (const std::uint8_t byte : value) {
    if (starts_arc && byte == top_bit) return refuse(reader);
    starts_arc = byte < top_bit;
  }
  return starts_arc && !value.empty() ? value : refuse(reader);
}

Bytes bit_string(Reader& reader) {
  const Bytes value = content(reader, Tag::bit_string);
  return !value.empty() && value[0] == 0 ? value.subspan(1) : refuse(reader);
}

std::uint16_t named_bits(Reader& reader) {
  const Bytes value = content(reader, Tag::bit_string);
  // The first byte counts the last one's unused bits, which are zero. Trailing zero bits break
  // X.690, 11.2.2, but are let through: some public roots have them.
  if (value.empty() || value[0] > 7 || (value.back() & ((1U << value[0]) - 1)) != 0) {
    refuse(reader);
    return 0;
  }
  unsigned bits = 0;
  for (unsigned bit = 0; bit < 16 && bit / 8 + 1 < value.size(); ++bit) {
    if ((value[bit / 8 + 1] & (top_bit >> bit % 8)) != 0) bits |= 1U << bit;
  }
  return static_cast<std::uint16_t>(bits);
}

void write_header(Writer& writer, Tag tag, std::size_t content_size) {
  writer.u8(static_cast<std::uint8_t>(tag));
  std::size_t length_size = encoded_size(content_size) - content_size - 2;
  writer.u8(static_cast<std::uint8_t>(length_size == 0 ? content_size : top_bit | length_size));
  while (length_size-- > 0) writer.u8(static_cast<std::uint8_t>(content_size >> (8 * length_size)));
}

void write(Writer& writer, Tag tag, Bytes content) {
  write_header(writer, tag, content.size());
  writer.bytes(content);
}

Enclosing::Enclosing(Writer& writer, Tag tag) : writer_{writer}, tag_{tag}, start_{writer.size()} {
  if (tag == Tag::bit_string) writer.u8(0);
}

// The header's size depends on the content's, so the content moves up to make room.
Enclosing::~Enclosing() {
  const std::size_t size = writer_.size() - start_;
  writer_.reserve(encoded_size(size) - size);
  if (writer_.status() != Status::ok) return;
  const MutableBytes element = writer_.written().subspan(start_);
  copy_bytes(element.first(size), element.last(size));
  Writer header{element};
  write_header(header, tag_, size);
}

std::size_t encoded_size_of_unsigned(Bytes value) {
  const Bytes magnitude = without_leading_zeros(value);
  return encoded_size(magnitude.size() + (needs_sign_byte(magnitude) ? 1 : 0));
}

void write_unsigned(Writer& writer, Bytes value) {
  const Bytes magnitude = without_leading_zeros(value);
  const bool sign_byte = needs_sign_byte(magnitude);
  write_header(writer, Tag::integer, magnitude.size() + (sign_byte ? 1 : 0));
  if (sign_byte) writer.u8(0);
  writer.bytes(magnitude);
}

}  // namespace ferrule::der
