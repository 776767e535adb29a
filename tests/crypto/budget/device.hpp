// The guest of guest/operations.cpp, on the simulated Cortex-M4.
#pragma once

#include <algorithm>
#include <numeric>

#include "crypto/budget/guest/actions.hpp"
#include "crypto/modular/rsa_numbers.hpp"
#include "ferrule/base/work_budget.hpp"
#include "kernel/rig/rig.hpp"

namespace ferrule::test {

using guest::Action;

// What a CertificateVerify signs in TLS 1.3, with SHA-384.
inline const Buffer handshake_message(64 + 34 + 48, 0x20);

class Device {
 public:
  // No call with the smallest budget may take longer, in modelled cycles.
  static constexpr std::uint64_t ceiling = 170000;

  explicit Device(Watch watch = Watch::nothing) : rig{FERRULE_BUDGET_GUEST, watch} { restart(1); }

  // Forgets keys and buffers.
  void restart(std::uint8_t entropy) {
    rig.reset();
    rig.put(Buffer(16 << 10));  // The guest's variables.
    workspace = rig.put(Buffer(8 << 10));
    REQUIRE_OK(at_once(Action::set_up, 0, {workspace, rig.put(Buffer(4, entropy))}));
  }

  Call call(Action action, std::uint16_t algorithm, const std::vector<Range>& arguments = {}) {
    const Range list = arguments.empty()
                           ? Range{}
                           : rig.put({reinterpret_cast<const std::uint8_t*>(arguments.data()),
                                      arguments.size() * sizeof(Range)});
    return rig.call("act", {static_cast<std::uint8_t>(action), algorithm, budget.left(), list});
  }
  Status at_once(Action action, std::uint16_t algorithm, const std::vector<Range>& arguments = {}) {
    return static_cast<Status>(call(action, algorithm, arguments).result);
  }

  void import_key(guest::Algorithm algorithm, const std::vector<Buffer>& parts) {
    std::vector<Range> arguments;
    arguments.reserve(parts.size());
    for (const Buffer& part : parts) arguments.push_back(rig.put(part));
    REQUIRE_OK(at_once(Action::import_key, algorithm, arguments));
  }

  // Starts an operation and polls it to its end. No call may overrun its budget by the ceiling.
  Status run(Action action, std::uint16_t algorithm, const std::vector<Range>& arguments) {
    Call last = call(action, algorithm, arguments);
    cycles = {last.cycles};
    while (static_cast<Status>(last.result) == Status::pending) {
      last = call(Action::poll, 0);
      cycles.push_back(last.cycles);
      REQUIRE_LT(cycles.size(), 10000);
    }
    const std::uint64_t longest = *std::max_element(cycles.begin(), cycles.end());
    INFO("action ", int(action), ", algorithm ", algorithm, ", calls ", cycles.size(), ", in all ",
         std::accumulate(cycles.begin(), cycles.end(), std::uint64_t{0}));
    CHECK_LT(longest, budget.left() + ceiling);
    return static_cast<Status>(last.result);
  }

  Rig rig;
  Range workspace;
  WorkBudget budget = WorkBudget::smallest();
  std::vector<std::uint64_t> cycles;  // Of each call in the last run().
};

}  // namespace ferrule::test
