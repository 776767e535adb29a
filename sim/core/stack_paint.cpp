#include "sim/core/stack_paint.hpp"

#include <cstring>

#include "sim/core/error.hpp"

namespace ferrule::sim {
namespace {

constexpr std::uint32_t paint = 0xc5a7e39b;

}  // namespace

void paint_stack(Machine& machine, Range free_stack) {
  const std::vector<std::uint32_t> words(free_stack.size / sizeof paint, paint);
  machine.write(free_stack.address,
                {reinterpret_cast<const std::uint8_t*>(words.data()), words.size() * sizeof paint});
}

std::uint32_t stack_used(const Machine& machine, Range free_stack) {
  const std::vector<std::uint8_t> bytes = machine.read(free_stack);
  std::size_t untouched = 0;
  while (untouched + sizeof paint <= bytes.size() &&
         std::memcmp(&bytes[untouched], &paint, sizeof paint) == 0) {
    untouched += sizeof paint;
  }
  if (untouched == 0) throw Error{"the stack overflowed"};
  return static_cast<std::uint32_t>(bytes.size() - untouched);
}

}  // namespace ferrule::sim
