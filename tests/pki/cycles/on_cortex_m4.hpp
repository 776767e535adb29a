// Runs a verifier on the simulated Cortex-M4, with the smallest budget.
#pragma once

#include "kernel/rig/rig.hpp"
#include "pki/verifying.hpp"

namespace ferrule::test {

inline const Signing sha384_signing{"SHA384"};

inline std::string list_of(int count, const std::string& before, const std::string& after) {
  std::string list;
  for (int i = 0; i < count; ++i) list.append(before).append(std::to_string(i)).append(after);
  return list;
}

struct OnCortexM4 {
  explicit OnCortexM4(Watch watch = Watch::everything) : rig{FERRULE_VERIFYING_GUEST, watch} {}

  Status verify(const std::vector<TestCertificate>& chain) {
    constexpr std::uint32_t free_flash = 0x08080000;
    rig.reset();
    rig.put(Buffer(2048));  // The guest's variables.
    const Range anchors_at{free_flash, static_cast<std::uint32_t>(anchors.size())};
    const Range lists_at{anchors_at.end(), static_cast<std::uint32_t>(lists.size())};
    rig.set(anchors_at, anchors);
    rig.set(lists_at, lists);
    const Range pin = rig.put(pki::pin_of({.der = chain.front().key.public_key_info()}).value());
    const Range workspace = rig.reserve(workspace_size, /*misalignment=*/1);
    rig.call("begin", {anchors_at, anchors_at.size, lists_at, lists_at.size, pin, workspace,
                       workspace.size, with_arithmetic});
    total = longest = stack = 0;
    for (const TestCertificate& each : chain) {
      const auto size = static_cast<std::uint32_t>(each.der.size());
      REQUIRE(size <= rig.call("spare_size").result);
      const Range place{rig.call("place_for", {size}).result, size};
      rig.set(place, each.der);
      FERRULE_TRY(finish("start_add", {place, size}));
      FERRULE_TRY(finish("poll_add"));
    }
    spare = rig.call("spare_size").result;
    return finish("poll_verdict");
  }

  Status finish(const char* function, const std::vector<Argument>& arguments = {}) {
    for (;;) {
      const Call call = rig.call(function, arguments);
      if (call.cycles > longest) profile = rig.profile();
      total += call.cycles;
      longest = std::max(longest, call.cycles);
      stack = std::max(stack, call.stack);
      if (const auto status = static_cast<Status>(call.result); status != Status::pending) {
        return status;
      }
    }
  }

  void trust_among_150(const TestCertificate& anchor) {
    // Names that differ only at their end are the slowest to tell apart.
    const TestCertificate filler = root_draft.named(root_name + "X").self_signed();
    anchors.clear();
    for (int i = 1; i < 150; ++i)
      anchors.insert(anchors.end(), filler.der.begin(), filler.der.end());
    anchors.insert(anchors.end(), anchor.der.begin(), anchor.der.end());
  }

  const std::string root_name = "/C=US/ST=New Jersey/L=Jersey City/O=Example Trust/CN=Example Root";
  const Draft root_draft = ca(root_name, TestKey::p384());
  const TestCertificate root = root_draft.self_signed(sha384_signing);
  Rig rig;
  Buffer anchors = root.der;
  Buffer lists;
  std::size_t workspace_size = 65536;
  bool with_arithmetic = false;

  std::uint64_t total = 0;
  std::uint64_t longest = 0;
  std::string profile;  // Of the longest call.
  std::uint32_t stack = 0;
  std::uint32_t spare = 0;
};

}  // namespace ferrule::test
