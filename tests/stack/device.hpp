// The guest of guest/guest.hpp on a simulated device. It is the build of the preset that
// FERRULE_STACK_PRESET names, or else of cortex-m4.
#pragma once

#include <map>
#include <memory>

#include "support/testing.hpp"

namespace ferrule::sim {
class Machine;
}

namespace ferrule::test {

struct Named {
  std::string name;
  Buffer bytes;
};

// What a device did since it was started.
struct Record {
  std::vector<Named> public_values{}, secret_values{};
  std::vector<Named> leftovers{};                 // The stack below each watched call, after it.
  std::map<std::string, std::uint32_t> stacks{};  // The peak of each name's calls.

  // Every value of that name, public or secret, in order.
  std::vector<Buffer> all(const std::string& name) const;
  Buffer first(const std::string& name) const { return all(name).at(0); }
};

std::string preset_under_test();
// If not, it says that `what` is skipped.
bool runs_slow_cases(const char* what);

class Device : public Record {
 public:
  Device();
  ~Device();

  // From zeroed RAM. `subject` takes the place of the % in calls' names.
  void start(const std::string& subject, std::uint64_t entropy_seed = 1);
  // The inputs go in flash.
  Status run(const std::string& scenario, const std::vector<Buffer>& inputs = {});
  // All of it: the stack and the variables.
  Named ram() const;

 private:
  std::uint32_t put_in_flash(Bytes bytes);
  void on_event(std::uint32_t event);
  std::string read_name() const;

  std::unique_ptr<sim::Machine> machine_;
  std::string subject_;
  Seeded entropy_{1};
  std::uint32_t free_flash_ = 0, call_sp_ = 0;
  std::array<std::uint32_t, 4> port_{};
};

}  // namespace ferrule::test
