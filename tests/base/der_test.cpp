#include "base/der.hpp"

#include "support/testing.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

template <class Read>
Status reading(std::string_view hex, Read read) {
  const Buffer input = from_hex(hex);
  Reader reader{input};
  read(reader);
  return reader.finish();
}

void any_element(Reader& reader) { der::element(reader); }

}  // namespace

TEST_CASE("DER lengths are definite and in their shortest form") {
  CHECK_OK(reading("0400", any_element));
  CHECK_OK(reading("048180" + std::string(256, '0'), any_element));
  CHECK(reading("3080 0000", any_element) == Status::der_bad_length);
  CHECK(reading("048101 aa", any_element) == Status::der_bad_length);
  CHECK(reading("04820080" + std::string(256, '0'), any_element) == Status::der_bad_length);
  CHECK(reading("04850100000000", any_element) == Status::der_bad_length);
  CHECK(reading("0484ffffffff aa", any_element) == Status::input_truncated);
  CHECK(reading("0482", any_element) == Status::input_truncated);
  CHECK(reading("1f0100", any_element) == Status::der_wrong_tag);
}

TEST_CASE("DER values have one encoding each") {
  for (const char* integer : {"0200", "020180", "02020001", "02020000"}) {
    CHECK(reading(integer, der::unsigned_integer) == Status::der_bad_value);
  }
  CHECK(reading("02050100000000", der::small_integer) == Status::der_bad_value);
  CHECK(reading("040101", der::small_integer) == Status::der_wrong_tag);
  CHECK(reading("010101", der::boolean) == Status::der_bad_value);
  for (const char* identifier : {"0600", "06025581", "0603558001"}) {
    CHECK(reading(identifier, der::oid) == Status::der_bad_value);
  }
  CHECK(reading("030201fe", der::bit_string) == Status::der_bad_value);
  for (const char* bits : {"0300", "030101", "03020800", "03020181"}) {
    CHECK(reading(bits, der::named_bits) == Status::der_bad_value);
  }
}

TEST_CASE("DER values are read as the standard numbers them") {
  const Buffer input = from_hex("020100 020500ffffffff 0101ff 0303078480");
  Reader reader{input};
  CHECK(der::unsigned_integer(reader).empty());
  CHECK(der::small_integer(reader) == 0xffffffff);
  CHECK(der::boolean(reader));
  CHECK(der::named_bits(reader) == (1 << 0 | 1 << 5 | 1 << 8));
  CHECK_OK(reader.finish());
}

TEST_CASE("A nested DER reader passes its failure and its leftovers outwards") {
  const auto two_deep = [](Reader& reader) {
    der::Nested outer{reader};
    der::Nested inner{outer};
    der::small_integer(inner);
  };
  CHECK_OK(reading("3005 3003 020107", two_deep));
  CHECK(reading("3005 3003 020187", two_deep) == Status::der_bad_value);
  CHECK(reading("3007 3005 020107 0500", two_deep) == Status::trailing_bytes);
}

TEST_CASE("DER is written in its shortest form") {
  Buffer output(32);
  Writer writer{output};
  for (const char* number : {"0000", "00007f", "0080"}) {
    const std::size_t before = writer.size();
    der::write_unsigned(writer, from_hex(number));
    CHECK(writer.size() - before == der::encoded_size_of_unsigned(from_hex(number)));
  }
  for (const std::size_t size : {127U, 128U, 256U}) {
    der::write_header(writer, der::Tag::sequence, size);
  }
  CHECK(buffer_of(writer.written()) == from_hex("020100 02017f 02020080 307f 308180 30820100"));
}
