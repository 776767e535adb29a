// Image FERRULE_IMAGE of the FERRULE_IMAGES that share out the self-test.
#include <algorithm>
#include <array>

#include "firmware/apps/apps.hpp"
#include "selftest/list.hpp"

using namespace ferrule;

namespace {

constexpr std::size_t first = std::size(selftest::list) * (FERRULE_IMAGE - 1) / FERRULE_IMAGES;
constexpr std::size_t end = std::size(selftest::list) * FERRULE_IMAGE / FERRULE_IMAGES;

constexpr auto share = [] {
  std::array<selftest::Test, end - first> tests{};
  std::copy_n(selftest::list + first, tests.size(), tests.begin());
  return tests;
}();

}  // namespace

int main() { return app::run_selftest(app::Format::text, share); }
