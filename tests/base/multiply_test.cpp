#include "base/multiply.hpp"

#include "support/testing.hpp"

namespace ferrule::test {
namespace {

TEST_CASE("a product made from halves is the whole product") {
  Seeded seeded{1};
  std::vector<std::uint32_t> words{0, 1, 0xffff, 0x10000, 0x80008000, 0xffff0000, 0xffffffff};
  while (words.size() < 30) words.push_back(static_cast<std::uint32_t>(seeded.next()));
  for (const std::uint32_t left : words) {
    for (const std::uint32_t right : words) {
      CHECK_EQ(ct::multiply_by_halves(left, right), std::uint64_t{left} * right);
    }
  }
}

}  // namespace
}  // namespace ferrule::test
