#include "sim/board/system_control.hpp"

namespace ferrule::sim {
namespace {

constexpr std::uint32_t cpacr_fpu_access = 0xfU << 20;
constexpr std::uint32_t demcr_trace_enable = 1U << 24;
constexpr std::uint32_t dwt_count_cycles = 1;

}  // namespace

bool SystemControl::is_fpu_on() const { return (~cpacr_ & cpacr_fpu_access) == 0; }

void SystemControl::catch_up() {
  if ((demcr_ & demcr_trace_enable) != 0 && (dwt_control_ & dwt_count_cycles) != 0) {
    dwt_cycles_ += static_cast<std::uint32_t>(now() - counted_until_);
  }
  counted_until_ = now();
}

std::uint32_t* SystemControl::find(std::uint32_t offset) {
  switch (offset) {
    case 0x1000: return &dwt_control_;
    case 0x1004: return &dwt_cycles_;
    case 0x1fb0: return &dwt_lock_;
    case 0xed08: return &vtor_;
    case 0xed88: return &cpacr_;
    case 0xedfc: return &demcr_;
    default: violate_offset(offset); return nullptr;
  }
}

std::uint32_t SystemControl::on_read(std::uint32_t offset) {
  const std::uint32_t* word = find(offset);
  return word != nullptr ? *word : 0;
}

void SystemControl::on_write(std::uint32_t offset, std::uint32_t value) {
  if (std::uint32_t* word = find(offset)) *word = value;
}

}  // namespace ferrule::sim
