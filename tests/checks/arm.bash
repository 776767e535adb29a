# shellcheck shell=bash
# Builds small programs for the Cortex-M4, as a user's own build would.

arm_compiler() {
  arm-none-eabi-g++ -std=c++20 -O1 -mthumb -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard \
    -ffunction-sections -fdata-sections -Wno-psabi -I"$FERRULE_ROOT/include" "$@"
}

# link_firmware PRESET SOURCE [FLAG...]: makes firmware.elf from a source in programs/.
link_firmware() {
  arm_compiler -fno-exceptions -fno-rtti "${@:3}" "$FERRULE_ROOT/tests/checks/programs/$2" \
    "$FERRULE_ROOT/build/$1/libferrule.a" -nostartfiles -Wl,--gc-sections,--entry=main -o firmware.elf
}
