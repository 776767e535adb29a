#!/usr/bin/env bats
# The Cortex-M3's long multiplies end early on small operands, so no secret may reach one.
load ../support/common
load arm

# Prints the kernels' functions that have one, but for those that work on a public modulus or on a
# curve's size.
long_multipliers() {
  arm-none-eabi-objdump --disassemble --demangle "$1" | awk '
    /^[0-9a-f]+ <.*>:$/ { name = $0 }
    !/\t[us]m(ull|lal)/ || name !~ /ferrule(_|::kernel::|::ct::)/ { next }
    name ~ /PreparedModulus::PreparedModulus/ && name !~ /KeptSecret/ { next }
    name ~ /::divide_r_squared\(/ { next } # Only those constructors call it.
    name ~ /weierstrass::(Term::of_generator|multiply_generator|sum_has_x)\(/ { next }
    { print name }'
}

@test "on Cortex-M3 the kernels use a long multiply only for public numbers" {
  "$FERRULE_ROOT/run" build cortex-m3
  contains "$(arm-none-eabi-nm "$FERRULE_ROOT/build/cortex-m3/libferrule.a")" ferrule_montgomery
  run -0 long_multipliers "$FERRULE_ROOT/build/cortex-m3/libferrule.a"
  [ -z "$output" ]
}

@test "a long multiply that is planted in a kernel is found" {
  arm_compiler -c -x c++ - -o planted.o \
    <<<'namespace ferrule::kernel { long long square(int x) { return 1LL * x * x; } }'
  run -0 long_multipliers planted.o
  contains "$output" ferrule::kernel::square
}
