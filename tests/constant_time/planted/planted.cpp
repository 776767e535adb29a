// Faults that the checks must find, and sound code that they must pass.
#include <array>

#include "base/constant_time.hpp"
#include "constant_time/operation.hpp"

namespace ferrule::timing {
namespace {

volatile std::uint32_t sink;

std::uint32_t secret_word() {
  std::uint32_t word = 0x9e3779b9;
  conceal({reinterpret_cast<const std::uint8_t*>(&word), sizeof word});
  return word;
}

[[gnu::noinline]] void branch_on(std::uint32_t word) {
  if ((word & 1) != 0) asm volatile("nop");
}

[[gnu::noinline]] void index_by(std::uint32_t word) {
  static volatile std::uint8_t table[256];
  sink = table[word & 255];
}

[[gnu::noinline]] void divide(std::uint32_t dividend, std::uint32_t divisor) {
  sink = ct::opaque(dividend) / ct::opaque(divisor);
}

[[gnu::noinline]] void multiply_long(std::uint32_t word) {
  sink = static_cast<std::uint32_t>(std::uint64_t{word} * ct::opaque(0x12345679) >> 32);
}

// As rejection sampling does: how often it goes round is public, and what it keeps is not.
std::uint32_t draw_until_accepted() {
  std::uint32_t candidate = secret_word();
  while (!ct::Mask::is_zero(candidate >> 29).declassify()) candidate = candidate * 5 + 0x3c6ef35f;
  return candidate;
}

// Only the first byte is made public.
std::uint32_t byte_after_publishing(std::size_t place) {
  std::array<std::uint8_t, 2> bytes{1, 1};
  conceal(bytes);
  ct::declassify(Bytes{bytes}.first(1));
  return bytes[place];
}

template <void (*Work)()>
Status run() {
  Work();
  return Status::ok;
}

void secret_branch() { branch_on(secret_word()); }
void secret_index() { index_by(secret_word()); }
// The top bit keeps the operands' lengths, and so the path through a library's routine, the same.
void secret_dividend() { divide(secret_word() | 1U << 31, 1U << 30); }
void secret_divisor() { divide(1, secret_word() | 1U << 31); }
void secret_product() { multiply_long(secret_word()); }
void branch_after_rejection() { branch_on(draw_until_accepted() >> 7); }
void branch_beside_public() { branch_on(byte_after_publishing(1)); }
void no_secret() {}

void sound_rejection() { sink = draw_until_accepted(); }
void sound_public_byte() { branch_on(byte_after_publishing(0)); }
void sound_division() {
  sink = secret_word();
  divide(1000, 7);
}

constexpr Operation planted[] = {
    {"branch", run<secret_branch>},
    {"index", run<secret_index>},
    {"dividend", run<secret_dividend>},
    {"divisor", run<secret_divisor>},
    {"long-multiply", run<secret_product>},
    {"after-rejection", run<branch_after_rejection>},
    {"beside-public", run<branch_beside_public>},
    {"no-secret", run<no_secret>},
    {"error", [] { return Status::wrong_state; }},
    {"needless-exemption", run<sound_division>, Kind::exempt},
    {"sound-rejection", run<sound_rejection>},
    {"sound-public-byte", run<sound_public_byte>},
    {"sound-division", run<sound_division>},
};

}  // namespace

const Operation* operation_at(std::size_t index) {
  return index < std::size(planted) ? &planted[index] : nullptr;
}

}  // namespace ferrule::timing
