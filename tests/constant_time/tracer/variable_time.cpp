#include "constant_time/tracer/variable_time.hpp"

#include <algorithm>
#include <cstring>

#include "sim/core/error.hpp"

namespace ferrule::timing {
namespace {

using Names = std::initializer_list<std::string_view>;

std::size_t place_in(Names names, std::string_view name) {
  return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

bool is_among(Names names, std::string_view name) { return place_in(names, name) != names.size(); }

// DIV, DIVU, REM and REMU. The multiplies are taken to have a fixed time.
std::vector<unsigned> riscv_operands(std::uint32_t word) {
  if ((word & 0xfe00407f) != 0x02004033) return {};
  return {sim::reg::x0 + (word >> 15 & 31), sim::reg::x0 + (word >> 20 & 31)};
}

// ARMv7-M Architecture Reference Manual, A5.3.17. The first halfword is the low one.
std::vector<unsigned> thumb_operands(std::uint32_t word, bool multiplies_end_early) {
  const unsigned first = word & 15, second = word >> 16 & 15;
  const unsigned low = word >> 28, high = word >> 24 & 15;
  if ((word & 0xf0f0ffd0) == 0xf0f0fb90) return {first, second};  // SDIV and UDIV.
  if (!multiplies_end_early) return {};
  if ((word & 0x00f0ffd0) == 0xfb80) return {first, second};             // SMULL and UMULL.
  if ((word & 0x00f0ffd0) == 0xfbc0) return {first, second, low, high};  // SMLAL and UMLAL.
  return {};
}

}  // namespace

std::vector<unsigned> timed_operands(sim::Core core, std::span<const std::uint8_t> code) {
  std::uint32_t word = 0;
  std::memcpy(&word, code.data(), sizeof word);
  if (core == sim::Core::rv32imc) return riscv_operands(word);
  return thumb_operands(word, core == sim::Core::cortex_m3);
}

// Their branches are in the trace too, but a few secrets may all happen to take the same ones.
std::vector<unsigned> timed_arguments(std::string_view function) {
  if (is_among({"__clzsi2", "__ctzsi2"}, function)) return {0};
  if (is_among({"__aeabi_uidiv", "__aeabi_idiv", "__aeabi_uidivmod", "__aeabi_idivmod", "__clzdi2",
                "__ctzdi2"},
               function)) {
    return {0, 1};
  }
  if (is_among({"__aeabi_lmul", "__aeabi_uldivmod", "__aeabi_ldivmod", "__udivdi3", "__divdi3",
                "__umoddi3", "__moddi3"},
               function)) {
    return {0, 1, 2, 3};
  }
  return {};
}

unsigned register_named(sim::Core core, std::string_view name) {
  const Names riscv{"zero", "ra", "sp", "gp", "tp",  "t0",  "t1", "t2", "s0", "s1", "a0",
                    "a1",   "a2", "a3", "a4", "a5",  "a6",  "a7", "s2", "s3", "s4", "s5",
                    "s6",   "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6"};
  const Names arm{"r0", "r1", "r2",  "r3",  "r4",  "r5", "r6", "r7",
                  "r8", "r9", "r10", "r11", "r12", "sp", "lr"};
  const Names arm_from_r9{"sb", "sl", "fp", "ip"};
  if (core == sim::Core::rv32imc && is_among(riscv, name)) {
    return sim::reg::x0 + static_cast<unsigned>(place_in(riscv, name));
  }
  if (is_among(arm, name)) return static_cast<unsigned>(place_in(arm, name));
  if (is_among(arm_from_r9, name)) return 9 + static_cast<unsigned>(place_in(arm_from_r9, name));
  throw sim::Error{"there is no register " + std::string{name}};
}

}  // namespace ferrule::timing
