// Each check finds a fault that is planted in the guest.
#include "stack/limits.hpp"

namespace ferrule::test {
namespace {

TEST_CASE("A key that is left on the stack, or never destroyed, is found") {
  const Buffer key = Seeded{1}.bytes(32);
  Secrets secrets, others;
  secrets.add("the key", key);
  others.add("another key", Seeded{2}.bytes(32));
  Device device;
  for (const auto& fault : {std::pair{"key left on the stack", "the stack after fault holds 7"},
                            {"limbs left on the stack", "the stack after fault holds 2"},
                            {"key never destroyed", "RAM holds 8"}}) {
    device.start("");
    REQUIRE_OK(device.run(fault.first, {key}));
    const std::string found = secrets.found_on(device);
    CHECK_MESSAGE(found.starts_with(fault.second), found);
    CHECK_EQ(others.found_on(device), "");
  }
}

TEST_CASE("Three words that are derived from a key show as a difference between two runs") {
  Device device;
  const auto record_with = [&](std::uint64_t seed) -> Record {
    device.start("");
    REQUIRE_OK(device.run("schedule left on the stack", {Seeded{seed}.bytes(32)}));
    return device;
  };
  CHECK(differences(record_with(1), record_with(2)).starts_with("the stack after fault differs"));
  CHECK_EQ(differences(record_with(1), record_with(1)), "");
}

TEST_CASE("A call that is deeper than its figure, or has none, is named") {
  Device device;
  const auto verdict_as = [&](const char* name) {
    device.start(name);
    REQUIRE_OK(device.run("deep frame"));
    CHECK_GE(device.stacks[name], 4096);
    CHECK_LT(device.stacks[name], 4096 + 64);
    return over_their_limits(device);
  };
  CHECK_NE(verdict_as("p256-sign").find("the docs say"), std::string::npos);
  CHECK_NE(verdict_as("unheard-of").find("no figure"), std::string::npos);
  CHECK_EQ(verdict_as("rsa4096-private"), "");
}

}  // namespace
}  // namespace ferrule::test
