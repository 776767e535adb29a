#include "sim/core/timing.hpp"

#include <capstone/capstone.h>

#include "sim/core/error.hpp"

namespace ferrule::sim {
namespace {

// What the timing of an instruction needs to know about the one before it.
struct Previous {
  bool narrow = false;           // It had a 16-bit encoding.
  int loaded = ARM_REG_INVALID;  // Its destination, if it was a single load.
};

// A single load or store overlaps the load before it, unless its address needs that result.
bool overlaps(const Previous& before, const arm_op_mem& address) {
  return before.loaded != ARM_REG_INVALID && before.loaded != static_cast<int>(address.base) &&
         before.loaded != static_cast<int>(address.index);
}

unsigned register_words(const cs_arm& arm, unsigned first_operand) {
  unsigned words = 0;
  for (unsigned i = first_operand; i < arm.op_count; ++i) {
    const cs_arm_op& operand = arm.operands[i];
    if (operand.type != ARM_OP_REG) continue;
    words += operand.reg >= ARM_REG_D0 && operand.reg <= ARM_REG_D31 ? 2 : 1;
  }
  return words;
}

// The words moved by a load or store that faults on an unaligned address; 0 for anything else.
unsigned aligned_words(const cs_insn& instruction) {
  switch (instruction.id) {
    case ARM_INS_LDRD:
    case ARM_INS_STRD: return 2;
    case ARM_INS_PUSH:
    case ARM_INS_POP:
    case ARM_INS_VPUSH:
    case ARM_INS_VPOP:
    case ARM_INS_VLDR:
    case ARM_INS_VSTR: return register_words(instruction.detail->arm, 0);
    case ARM_INS_LDM:
    case ARM_INS_LDMDB:
    case ARM_INS_STM:
    case ARM_INS_STMDB:
    case ARM_INS_VLDMIA:
    case ARM_INS_VLDMDB:
    case ARM_INS_VSTMIA:
    case ARM_INS_VSTMDB: return register_words(instruction.detail->arm, 1);
    default: return 0;
  }
}

unsigned cycles(const cs_insn& instruction, Previous& state) {
  const cs_arm& arm = instruction.detail->arm;
  const Previous before = state;
  state = Previous{.narrow = instruction.size == 2};
  switch (instruction.id) {
    case ARM_INS_LDR:
    case ARM_INS_LDRB:
    case ARM_INS_LDRH:
    case ARM_INS_LDRSB:
    case ARM_INS_LDRSH:
      state.loaded = arm.operands[0].reg;
      return overlaps(before, arm.operands[1].mem) ? 1 : 2;
    case ARM_INS_STR:
    case ARM_INS_STRB:
    case ARM_INS_STRH: {
      const arm_op_mem& address = arm.operands[1].mem;
      return overlaps(before, address) && address.index == ARM_REG_INVALID ? 0 : 1;
    }
    case ARM_INS_VMOV: return arm.op_count > 2 ? 2 : 1;
    case ARM_INS_IT: return before.narrow ? 0 : 1;  // It folds onto a 16-bit instruction.
    case ARM_INS_TBB:
    case ARM_INS_TBH:
    case ARM_INS_LDREX:
    case ARM_INS_STREX: return 2;
    case ARM_INS_UDIV:
    case ARM_INS_SDIV: return 7;  // 2 to 12 on silicon.
    case ARM_INS_VDIV:
    case ARM_INS_VSQRT: return 14;
    case ARM_INS_ISB: return 0;  // It only ends the block after a measuring marker.
    default: return 1 + aligned_words(instruction);
  }
}

}  // namespace

Decoder::Decoder() {
  const auto mode = static_cast<cs_mode>(CS_MODE_THUMB | CS_MODE_MCLASS);
  if (cs_open(CS_ARCH_ARM, mode, &capstone_) != CS_ERR_OK) throw Error{"cannot start Capstone"};
  cs_option(capstone_, CS_OPT_DETAIL, CS_OPT_ON);
}

Decoder::~Decoder() { cs_close(&capstone_); }

Decoded Decoder::decode(std::span<const std::uint8_t> code) const {
  cs_insn* list = nullptr;
  const std::size_t count = cs_disasm(capstone_, code.data(), code.size(), 0, 0, &list);
  Decoded result{.instructions = static_cast<std::uint32_t>(count)};
  Previous state;
  std::size_t size = 0;
  for (const cs_insn& instruction : std::span{list, count}) {
    result.cycles += cycles(instruction, state);
    result.divides |= instruction.id == ARM_INS_UDIV || instruction.id == ARM_INS_SDIV;
    result.multiplies_long |= instruction.id == ARM_INS_UMULL || instruction.id == ARM_INS_UMLAL ||
                              instruction.id == ARM_INS_SMULL || instruction.id == ARM_INS_SMLAL;
    result.uses_fpu |= instruction.mnemonic[0] == 'v';
    result.needs_alignment |= aligned_words(instruction) != 0;
    size += instruction.size;
  }
  cs_free(list, count);
  if (size != code.size()) throw Error{"an instruction cannot be decoded"};
  return result;
}

}  // namespace ferrule::sim
