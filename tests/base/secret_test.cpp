#include "ferrule/base/secret.hpp"

#include <algorithm>
#include <new>
#include <set>

#include "support/testing.hpp"

using namespace ferrule;
using namespace ferrule::test;

TEST_CASE("wipe clears exactly its span, at any alignment") {
  for (std::size_t offset = 0; offset < 5; ++offset) {
    for (std::size_t size = 0; size < 40; ++size) {
      Buffer memory(48, 0xff), expected = memory;
      std::fill_n(&expected[offset], size, 0);
      wipe(MutableBytes{memory}.subspan(offset, size));
      CHECK(memory == expected);
    }
  }
}

TEST_CASE("a Secret leaves zeros behind") {
  Buffer memory(sizeof(Secret<32>));
  auto* const secret = new (memory.data()) Secret<32>;
  secret->fill(0x5a);
  REQUIRE(memory == Buffer(32, 0x5a));
  secret->~Secret();
  CHECK(memory == Buffer(32, 0));
}

TEST_CASE("the constant-time comparison sees every bit and the length") {
  const Buffer original = Seeded{1}.bytes(20);
  CHECK(equal_in_constant_time(original, original));
  CHECK_FALSE(equal_in_constant_time(original, Bytes{original}.first(19)));
  for (std::size_t bit = 0; bit < 160; ++bit) {
    Buffer altered = original;
    altered[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
    CHECK_FALSE(equal_in_constant_time(original, altered));
  }
}

TEST_CASE("no two statuses share a message") {
  std::set<std::string> messages;
  const Status all[] = {
#define FERRULE_STATUS(name, number, message) Status::name,
#include "ferrule/base/status/all.def"
#undef FERRULE_STATUS
  };
  for (const Status status : all) CHECK_MESSAGE(messages.insert(message(status)).second, status);
  CHECK(std::string{name(Status::tag_mismatch)} == "tag_mismatch");
}
