#include "base/writer.hpp"

#include <array>

#include "base/text.hpp"
#include "support/testing.hpp"

using namespace ferrule;
using namespace ferrule::test;

TEST_CASE("Writer fills in nested lengths") {
  Buffer output(16);
  Writer writer{output};
  writer.u8(0x0b);
  {
    const auto outer = writer.prefixed24();
    const auto inner = writer.prefixed8();
    writer.u16(0xaabb);
    writer.u32(0x01020304);
  }
  CHECK_OK(writer.status());
  CHECK(to_hex(writer.written()) == "0b00000706aabb01020304");
}

TEST_CASE("Writer stops at the end of its buffer and tells the size needed") {
  Buffer output(4, 0xee);
  Writer writer{MutableBytes{output}.first(3)};
  writer.u16(0x0102);
  writer.u16(0x0304);
  writer.u8(0x05);
  CHECK(writer.status() == Status::output_too_small);
  CHECK(writer.size() == 5);
  CHECK(writer.written().empty());
  CHECK(to_hex(output) == "0102eeee");
}

TEST_CASE("Writer refuses a field that its length cannot describe") {
  Buffer output(300);
  Writer writer{output};
  {
    const auto field = writer.prefixed8();
    writer.bytes(Buffer(256));
  }
  CHECK(writer.status() == Status::input_too_long);
}

TEST_CASE("Text escapes untrusted bytes and cuts what does not fit") {
  std::array<char, 24> buffer{};
  CHECK(Text{buffer}.escaped(bytes_of("a\x1b[2J\\")).view() == R"(a\x1b[2J\\)");
  CHECK(Text{buffer}.decimal(4294967295).add(' ').decimal(7, 2).hex(0xbeef, 6).view() ==
        "4294967295 0700beef");
  CHECK(Text{std::span{buffer}.first(4)}.add("abcdef").view() == "abc");
  CHECK(buffer[3] == '\0');
}
