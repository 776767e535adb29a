#!/usr/bin/env bats
load ../support/common

check_stack() { "$FERRULE_ROOT/scripts/checks/stack.sh" "$@"; }

# on_each_core STATUS TEXT CODE: the check's verdict on C code, in Thumb-2, Thumb-1 and RV32.
on_each_core() {
  local compiler
  for compiler in 'arm-none-eabi-gcc -mthumb -mcpu='{cortex-m4,cortex-m0plus} \
    'riscv64-unknown-elf-gcc -march=rv32imc -mabi=ilp32'; do
    $compiler -O2 -nostdlib -Wl,--entry=0 -x c - -o planted.elf <<<"
      #define APART __attribute__((noipa))
      APART void use(void* memory) { __asm__ volatile(\"\" : : \"r\"(memory)); }
      $3"
    run "-$1" check_stack planted.elf
    contains "$output" "$2"
  done
}

# wiping DEPTH SIZE: work that goes that deep, and a wipe of that size after it.
wiping() {
  echo "APART void deep(void) { char frame[$1]; use(frame); }
    APART void run_in_own_frame(void) { deep(); use(0); }
    APART void wipe_own_frame(void) { char frame[$2]; use(frame); }
    void sign(void) { run_in_own_frame(); wipe_own_frame(); }"
}

@test "the library has no recursion, no frame of variable size, and no wipe that is too shallow" {
  for preset in cortex-m4-small cortex-m3 cortex-m0plus rv32imc stm32f437; do
    bash -c 'source "$0" && build_preset "$1" whole_library' "$FERRULE_ROOT/scripts/lib.sh" "$preset"
    check_stack "$FERRULE_ROOT/build/$preset/whole_library.elf"
  done
}

@test "planted recursion is found, through a tail call too" {
  on_each_core 1 'recursion: walk -> walk' 'APART void walk(int n) { if (n) walk(n - 1); use(0); }'
  on_each_core 1 'recursion: ' 'void odd(int n);
    APART void even(int n) { if (n) odd(n - 1); use(0); }
    APART void odd(int n) { even(n); }'
}

@test "a planted array of variable length is found, and so is alloca" {
  on_each_core 1 'take has a frame of variable size' 'void take(int n) { char a[n]; use(a); }'
  on_each_core 1 'take has a frame of variable size' 'void take(int n) { use(__builtin_alloca(n)); }'
}

@test "a wipe that is too shallow is found, and one that is deep enough passes" {
  on_each_core 1 'sign wipes' "$(wiping 200 160)"
  on_each_core 1 'sign wipes' "$(wiping 9000 8900)"
  on_each_core 0 '' "$(wiping 9000 9100)"
}

@test "a file that is missing does not pass" {
  run ! check_stack absent.elf
}
