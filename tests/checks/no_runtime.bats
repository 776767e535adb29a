#!/usr/bin/env bats
load ../support/common
load arm

no_runtime() { "$FERRULE_ROOT/scripts/checks/no_runtime.sh" "$@"; }

# found NEED CODE: the code is reported for what it needs.
found() {
  arm_compiler -c -x c++ - -o planted.o <<<"$2"
  run -1 no_runtime planted.o
  contains "$output" "planted.o needs $1"
}

@test "no cross-built library needs a heap, exceptions, RTTI or static constructors" {
  for preset in $(bash -c 'source "$0" && tested_presets' "$FERRULE_ROOT/scripts/lib.sh"); do
    "$FERRULE_ROOT/run" build "$preset"
    libraries+=("$FERRULE_ROOT/build/$preset/libferrule.a")
  done
  no_runtime "${libraries[@]}"
}

@test "no firmware needs them either" {
  for preset in cortex-m4 cortex-m4-nofpu stm32f437 stm32h753; do
    bash -c 'source "$0" && build_preset "$1" applications' "$FERRULE_ROOT/scripts/lib.sh" "$preset"
    no_runtime "$FERRULE_ROOT/build/$preset"/*.elf
  done
}

# An optimiser hides the need. packages.bats checks a build without one, but of one part's files.
@test "the library uses nothing of string_view or variant that throws in a debug build" {
  local throwing='(\.|->)(substr|starts_with|ends_with)\(|<variant>'
  grep -qE "$throwing" <<<'label.starts_with("EC")'
  run -1 grep -rnE "$throwing" "$FERRULE_ROOT"/{src,include,ports}
}

@test "plain code passes, and each of those needs is found when planted" {
  arm_compiler -fno-exceptions -c -x c++ - -o plain.o <<<'int twice(int x) { return 2 * x; }'
  no_runtime plain.o

  found 'an allocator' 'void* get() { return __builtin_malloc(4); }'
  found 'an allocator' 'int* get() { return new int; }'
  found 'an allocator' 'void drop(int* some) { delete[] some; }'
  found 'an allocator' 'void drop(int* one) { delete one; }'
  found exceptions 'void give_up() { throw 1; }'
  found exceptions $'#include <array>\nint at(std::array<int, 2>& a, int i) { return a.at(i); }'
  found exceptions 'void give_up() { __builtin_abort(); }'
  found RTTI 'struct Base { virtual void act(); }; void Base::act() {}'
  found 'static constructors' 'int read(); int value = read();'
  found 'static constructors' 'int read(); int once() { static int value = read(); return value; }'
  found 'static constructors' 'int value; [[gnu::constructor]] void start() { value = 1; }'
}

@test "a file that is missing or stripped does not pass" {
  run ! no_runtime absent.elf
  arm_compiler -fno-exceptions -c -x c++ - -o plain.o <<<'int twice(int x) { return 2 * x; }'
  arm-none-eabi-strip plain.o
  run ! no_runtime plain.o
}
