// The few registers of the core itself that firmware uses: the FPU's switch, the cycle counter, and
// the vector table's address, which is only stored.
#pragma once

#include "models/peripheral.hpp"

namespace ferrule::sim {

class SystemControl final : public models::Peripheral {
 public:
  SystemControl() : Peripheral{"system control", 0xe0000000, 0x10000} {}

  bool is_fpu_on() const;

 private:
  std::uint32_t on_read(std::uint32_t offset) override;
  void on_write(std::uint32_t offset, std::uint32_t value) override;
  void catch_up() override;
  std::uint32_t* find(std::uint32_t offset);

  std::uint32_t vtor_ = 0;
  std::uint32_t cpacr_ = 0;
  std::uint32_t demcr_ = 0;
  std::uint32_t dwt_control_ = 0;
  std::uint32_t dwt_cycles_ = 0;
  std::uint32_t dwt_lock_ = 0;
  models::Cycles counted_until_ = 0;
};

}  // namespace ferrule::sim
