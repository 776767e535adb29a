#include "kernel/rig/rig.hpp"
#include "support/testing.hpp"

namespace ferrule::test {

TEST_CASE("instructions cost what the timing rules say") {
  Rig rig{FERRULE_CASES};
  const Range zeros = rig.put(Buffer(12));
  const std::uint64_t call_and_return = rig.call("empty").cycles;
  CHECK(call_and_return == 3);
  const auto cycles = [&](const char* name) {
    return rig.call(name, {zeros}).cycles - call_and_return;
  };

  CHECK(cycles("multiplies") == 100);
  CHECK(cycles("push_pop") == 10);
  CHECK(cycles("three_loads") == 5);
  CHECK(cycles("dependent_loads") == 4);
  CHECK(cycles("load_store") == 2);
  CHECK(cycles("load_pair") == 3);
  CHECK(cycles("moves") == 3);
  CHECK(cycles("loop") == 399);
  CHECK(cycles("loop_with_it") == 499);
  CHECK(cycles("divide") == 7);
}

TEST_CASE("a call reports its instructions, its stack and its costliest function") {
  Rig rig{FERRULE_CASES};
  CHECK(rig.call("empty").stack == 0);
  const Call call = rig.call("push_pop", {1, 2, 3, 4});
  CHECK(call.instructions == 3);
  CHECK(call.stack == 16);
  CHECK(rig.stack_residue() == from_hex("01000000 02000000 03000000 04000000"));
  CHECK(rig.profile() == "  100.0%           11  push_pop\n");
}

}  // namespace ferrule::test
