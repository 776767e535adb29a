#include "sim/board/probe.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "sim/core/error.hpp"
#include "sim/core/profile.hpp"
#include "sim/core/stack_paint.hpp"

namespace ferrule::sim {
namespace {

std::string string_at(const Machine& machine, std::uint32_t address) {
  std::string text;
  while (const std::uint8_t byte = machine.read({address++, 1})[0]) text += static_cast<char>(byte);
  return text;
}

}  // namespace

Probe::Probe(Machine& machine, Range flash, bool print_profiles)
    : machine_{machine}, flash_{flash}, print_profiles_{print_profiles} {
  const ElfImage& image = machine.image();
  if (!image.defines("ferrule_probe_begin")) return;
  touched_.resize(flash.size);
  machine.watch_address(image.address_of("ferrule_probe_begin"), [this] { begin(); });
  machine.watch_address(image.address_of("ferrule_probe_end"), [this] { end(); });
  machine.watch_accesses(flash, [this](Access access) { mark(access.range); });
}

void Probe::begin() {
  const std::uint32_t bottom = machine_.image().address_of("ferrule_stack_bottom");
  free_stack_ = {bottom, machine_.get(reg::sp) - bottom};
  caller_ = machine_.get(reg::lr) & ~1U;
  paint_stack(machine_, free_stack_);
  machine_.forget_runs();
  std::fill(touched_.begin(), touched_.end(), 0);
}

void Probe::end() {
  if (free_stack_.size == 0) throw Error{"a probe ended that had not begun"};
  const std::uint32_t footprint[] = {flash_used(), stack_used(machine_, free_stack_)};
  machine_.write(machine_.get(0),
                 {reinterpret_cast<const std::uint8_t*>(footprint), sizeof footprint});
  free_stack_ = {};

  if (const std::uint32_t label = machine_.get(1); print_profiles_ && label != 0) {
    std::fprintf(stderr, "%s\n%s", string_at(machine_, label).c_str(), profile(machine_).c_str());
  }
}

void Probe::mark(Range range) {
  if (flash_.holds(range)) std::memset(&touched_[range.address - flash_.address], 1, range.size);
}

// A function or a table counts whole if any of it was executed or read. Of flash that belongs to no
// symbol, only the bytes touched count. The function that holds the probes is left out.
std::uint32_t Probe::flash_used() {
  for (const Machine::Block& block : machine_.blocks_run()) mark(block.range);

  std::uint32_t total = 0;
  for (std::uint32_t offset = 0; offset < flash_.size;) {
    const void* const next = std::memchr(&touched_[offset], 1, flash_.size - offset);
    if (next == nullptr) break;
    const auto address = static_cast<std::uint32_t>(
        flash_.address + (static_cast<const std::uint8_t*>(next) - touched_.data()));
    const ElfImage::Symbol* const symbol = machine_.image().symbol_at(address);
    const Range used = symbol != nullptr ? symbol->range : Range{address, 1};
    if (!used.holds({caller_, 1})) total += used.size;
    offset = used.end() - flash_.address;
  }
  return total;
}

}  // namespace ferrule::sim
