#include "driver/stm32/rig.hpp"

#include <algorithm>
#include <mutex>

#include "driver/stm32/boards/model_bus.hpp"
#include "ferrule/port/port.hpp"

namespace ferrule::test {
namespace {

// Faster than any real bus, so that a driver which skips a wait is caught.
constexpr models::Cycles cycles_an_access = 1;
constexpr std::uint8_t guard = 0xa5;

std::recursive_mutex bus;
models::Chip* chip = nullptr;
models::Cycles now = 0;

models::Peripheral& target_of(std::uint32_t address) {
  models::Peripheral* const target = chip->at(address);
  if (target == nullptr) FAIL("nothing is at address ", address);
  now += cycles_an_access;
  return *target;
}

void mask_interrupts(bool masked) {
  for (const auto& block : chip->peripherals()) block->set_interrupts_masked(masked);
}

}  // namespace

std::uint32_t ModelBus::read(std::uint32_t address) {
  const std::lock_guard turn{bus};
  models::Peripheral& target = target_of(address);
  return target.read(address - target.base(), now);
}

void ModelBus::write(std::uint32_t address, std::uint32_t value) {
  const std::lock_guard turn{bus};
  models::Peripheral& target = target_of(address);
  now += target.write(address - target.base(), value, now);
}

ModelBus::Exclusive::Exclusive() {
  bus.lock();
  mask_interrupts(true);
}

ModelBus::Exclusive::~Exclusive() {
  mask_interrupts(false);
  bus.unlock();
}

Rig::Rig() : chip_{models::make_chip(part.model, {.random_seed = 1})} {
  chip = chip_.get();
  reset_job_counts();
}

Rig::~Rig() {
  check_clean();
  chip = nullptr;
}

void Rig::start_rng_clock() const {
  // The F4's PLL or the H7's HSI48. Each reports that it is ready in the next bit.
  const std::uint32_t on = std::string_view{part.model} == "stm32f437" ? 1 << 24 : 1 << 12;
  const std::uint32_t control = block("rcc").base();
  ModelBus::write(control, ModelBus::read(control) | on);
  while ((ModelBus::read(control) & on << 1) == 0) {
  }
}

void Rig::check_clean() const {
  for (const std::string& violation : chip_->take_violations()) FAIL_CHECK(violation);
  CHECK_FALSE(chip_->holds_secrets());
  for (const EngineInfo& engine : engines()) {
    CHECK(port::try_lock(engine.id));
    port::unlock(engine.id);
  }
}

Guarded::Guarded(Bytes contents, std::size_t offset)
    : start_{16 + offset}, storage_(start_ + contents.size(), guard) {
  std::copy(contents.begin(), contents.end(), span().begin());
}

Guarded::~Guarded() {
  const Bytes before = Bytes{storage_}.first(start_);
  CHECK(std::all_of(before.begin(), before.end(), [](std::uint8_t byte) { return byte == guard; }));
}

Buffer reference_gcm(Bytes key, Bytes nonce, Bytes associated_data, Bytes plaintext) {
  const std::string cipher = "AES-" + std::to_string(key.size() * 8) + "-GCM";
  return reference::seal(cipher, key, nonce, associated_data, plaintext);
}

}  // namespace ferrule::test
