#include "base/reader.hpp"

#include "support/testing.hpp"

using namespace ferrule;
using namespace ferrule::test;

TEST_CASE("Reader reads big-endian numbers and length-prefixed fields") {
  const Buffer input = from_hex("01 0203 040506 0708090a 0002 aabb");
  Reader reader{input};
  CHECK(reader.u8() == 0x01);
  CHECK(reader.u16() == 0x0203);
  CHECK(reader.u24() == 0x040506);
  CHECK(reader.u32() == 0x0708090a);
  CHECK(to_hex(reader.prefixed16().rest()) == "aabb");
  CHECK_OK(reader.finish());
}

TEST_CASE("Reader remembers a short read and gives nothing after it") {
  const Buffer input = from_hex("05 aabb");
  Reader reader{input};
  const Reader field = reader.prefixed8();
  CHECK(field.empty());
  CHECK(field.finish() == Status::input_truncated);
  CHECK(reader.u8() == 0);
  CHECK(reader.finish() == Status::input_truncated);
}

TEST_CASE("Reader reports trailing bytes and keeps its first failure") {
  const Buffer input = from_hex("0102");
  Reader reader{input};
  CHECK(reader.u8() == 1);
  CHECK(reader.finish() == Status::trailing_bytes);
  reader.fail(Status::wrong_key_size);
  CHECK(reader.u32() == 0);
  CHECK(reader.finish() == Status::wrong_key_size);
}
