#include "pki/ip_address.hpp"

#include <algorithm>

#include "base/memory.hpp"
#include "base/reader.hpp"
#include "base/writer.hpp"
#include "pki/names.hpp"

namespace ferrule::pki {
namespace {

constexpr std::size_t ipv4_size = 4;
constexpr std::size_t ipv6_size = 16;

bool accept(Reader& text, std::uint8_t wanted) {
  return !text.empty() && text.unread().front() == wanted && text.u8() != 0;
}

struct Number {
  unsigned value = 0;
  unsigned digits = 0;
};

// Reads at most four digits.
Number read_number(Reader& text, unsigned base) {
  Number number;
  for (; !text.empty() && number.digits < 4; text.u8(), ++number.digits) {
    const unsigned character = ascii_lower(text.unread().front());
    const unsigned digit = character <= '9' ? character - '0' : character - 'a' + 10;
    if (digit >= base || (character > '9' && character < 'a')) break;
    number.value = number.value * base + digit;
  }
  return number;
}

// Writes nothing unless all of the text is an IPv4 address.
bool parse_ipv4(Reader text, Writer& address) {
  std::uint32_t value = 0;
  for (std::size_t part = 0; part < ipv4_size; ++part) {
    if (part > 0 && !accept(text, '.')) return false;
    const Number number = read_number(text, 10);
    // Some resolvers read a leading zero as octal.
    const unsigned shortest = number.value < 10 ? 1 : number.value < 100 ? 2 : 3;
    if (number.digits != shortest || number.value > UINT8_MAX) return false;
    value = value << 8 | number.value;
  }
  if (text.empty()) address.u32(value);
  return text.empty();
}

bool parse_ipv6(Reader text, MutableBytes storage) {
  constexpr std::size_t no_gap = SIZE_MAX;
  std::size_t gap = no_gap;
  Writer address{storage};
  if (accept(text, ':')) {
    if (!accept(text, ':')) return false;
    gap = 0;
  }
  while (!text.empty() && !parse_ipv4(text, address)) {
    const Number group = read_number(text, 16);
    if (group.digits == 0) return false;
    address.u16(static_cast<std::uint16_t>(group.value));
    if (text.empty()) break;
    if (!accept(text, ':') || text.empty()) return false;
    if (gap == no_gap && accept(text, ':')) gap = address.size();
  }
  if (gap == no_gap) return address.size() == ipv6_size;
  if (address.size() >= ipv6_size) return false;
  const Bytes tail = address.written().subspan(gap);
  copy_bytes(tail, storage.last(tail.size()));
  std::fill_n(&storage[gap], ipv6_size - address.size(), 0);
  return true;
}

void add_ipv6(Text& text, Bytes address) {
  std::size_t gap = 0;
  std::size_t gap_end = 0;
  for (std::size_t i = 0, start = 0; i < ipv6_size; i += 2) {
    if ((address[i] | address[i + 1]) != 0) {
      start = i + 2;
    } else if (i > start && i + 2 - start > gap_end - gap) {
      gap = start;
      gap_end = i + 2;
    }
  }
  for (std::size_t i = 0; i < ipv6_size; i += 2) {
    if (i < gap || i >= gap_end) {
      if (i != 0 && i != gap_end) text.add(':');
      text.hex(Reader{address.subspan(i)}.u16());
    } else if (i == gap) {
      text.add("::");
    }
  }
}

}  // namespace

IpAddress IpAddress::parse(Bytes text) {
  IpAddress address;
  if (Writer writer{address.storage}; parse_ipv4(Reader{text}, writer)) {
    address.size = ipv4_size;
  } else if (parse_ipv6(Reader{text}, address.storage)) {
    address.size = ipv6_size;
  }
  return address;
}

void add_ip_address(Text& text, Bytes address) {
  if (address.size() == ipv6_size) return add_ipv6(text, address);
  for (std::size_t i = 0; i < address.size(); ++i) text.add(i > 0 ? "." : "").decimal(address[i]);
}

}  // namespace ferrule::pki
