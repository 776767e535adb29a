#!/usr/bin/env bash
# stack.sh FILE: fails if a linked Arm or RV32 image has recursion, a frame of variable size, or a
# run_and_wipe_stack() whose work can go deeper than it wipes. stack.awk says how.
set -euo pipefail

objdump=arm-none-eabi-objdump
if [[ $(readelf --file-header "$1") == *RISC-V* ]]; then objdump=riscv64-unknown-elf-objdump; fi
"$objdump" --disassemble --no-show-raw-insn "$1" |
  awk -f "$(dirname "${BASH_SOURCE[0]}")/stack.awk" | c++filt
