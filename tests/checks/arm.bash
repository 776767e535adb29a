# shellcheck shell=bash
# Builds small programs for the Cortex-M4, as a user's own build would.

arm_flags=(-O1 -mthumb -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard -ffunction-sections
  -fdata-sections -I"$FERRULE_ROOT/include")

arm_compiler() { arm-none-eabi-g++ -std=c++20 -Wno-psabi "${arm_flags[@]}" "$@"; }
arm_c_compiler() { arm-none-eabi-gcc -std=c99 -pedantic -Wall -Wextra -Wconversion -Werror "${arm_flags[@]}" "$@"; }

# link_firmware PRESET SOURCE [FLAG...]: makes firmware.elf from a source in programs/.
link_firmware() {
  local compiler=(arm_compiler -fno-exceptions -fno-rtti)
  if [[ $2 == *.c ]]; then compiler=(arm_c_compiler); fi
  "${compiler[@]}" "${@:3}" "$FERRULE_ROOT/tests/checks/programs/$2" \
    "$FERRULE_ROOT/build/$1/libferrule.a" -nostartfiles -Wl,--gc-sections,--entry=main -o firmware.elf
}
