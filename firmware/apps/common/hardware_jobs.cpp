#include "firmware/apps/common/hardware_jobs.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace ferrule::app {

bool board_has_hardware() {
  const std::span<const EngineInfo> all = engines();
  return std::any_of(all.begin(), all.end(), [](const EngineInfo& engine) {
    return is_device(engine.id) && engine.id != EngineId::system_entropy;
  });
}

HardwareJobs::HardwareJobs() {
  std::transform(job_kinds.begin(), job_kinds.end(), before_.begin(), hardware_job_count);
}

std::string_view HardwareJobs::kinds(std::span<char> buffer) const {
  Text text{buffer};
  for (std::size_t i = 0; i < job_kinds.size(); ++i) {
    if (hardware_job_count(job_kinds[i]) == before_[i]) continue;
    text.add(text.view().empty() ? "" : ", ").add(name(job_kinds[i]));
  }
  return text.view();
}

}  // namespace ferrule::app
