#!/usr/bin/env bats
# The bootloader example as firmware in the board simulator. OpenSSL signs its images.
load ../support/common

example="$FERRULE_ROOT/examples/bootloader"
started=77 # What application.c ends with.

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  "$FERRULE_ROOT/run" build cortex-m4-small
  bash -c 'source "$0" && build_preset sim ferrule-sim' "$FERRULE_ROOT/scripts/lib.sh"
  for key in maker other; do openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out $key.key; done
  openssl pkey -in maker.key -pubout -outform DER -out maker.der
  CXXFLAGS='-Wall -Wextra -Wconversion -Wshadow -Werror' cmake -G Ninja -S "$example" -B . \
    --toolchain "$example/cortex-m4.cmake" -DPUBLIC_KEY="$PWD/maker.der" \
    -DCMAKE_PROJECT_INCLUDE="$BATS_TEST_DIRNAME/prebuilt.cmake"
  ninja

  arm-none-eabi-gcc -mthumb -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard -Os -nostdlib \
    "$BATS_TEST_DIRNAME/application.c" -o application.elf -Wl,--just-symbols=bootloader.elf \
    -Wl,--entry=start,--section-start=.vectors=0x08008200,-Ttext=0x08009000
  arm-none-eabi-objcopy -O binary application.elf application.bin
  "$example/sign.sh" maker.key application.bin signed.bin
}

setup() {
  common_setup
  cp "$BATS_FILE_TMPDIR"/{*.bin,*.key} .
}

# boot [FILE]: the status is the application's, or the number of the reason for not starting it.
boot() {
  "$FERRULE_ROOT/build/sim/ferrule-sim" stm32f437 "$BATS_FILE_TMPDIR/bootloader.elf" \
    ${1:+--flash 0x08008000 "$1"}
}

number_of() {
  sed -n "s/^FERRULE_STATUS($1, \([0-9]*\),.*/\1/p" "$FERRULE_ROOT"/include/ferrule/base/status/*.def
}

# refused_with_flip OFFSET STATUS
refused_with_flip() {
  perl -0777 -pe "vec(\$_, $1, 8) ^= 1" signed.bin >flipped.bin
  run "-$(number_of "$2")" boot flipped.bin
}

@test "bootloader: a signed image is started, with its own stack and vectors" {
  run "-$started" boot signed.bin
}

@test "bootloader: one flipped bit is refused, wherever it is" {
  refused_with_flip 0 signature_malformed
  refused_with_flip 20 signature_mismatch   # In r.
  refused_with_flip 300 signature_malformed # In the padding.
  refused_with_flip 508 signature_mismatch  # The size's lowest bit.
  refused_with_flip 511 wrong_input_size
  refused_with_flip 512 signature_mismatch
  refused_with_flip 2000 signature_mismatch
  refused_with_flip $(($(wc -c <signed.bin) - 1)) signature_mismatch
}

@test "bootloader: an empty slot, half an image and another maker's image are refused" {
  run "-$(number_of signature_malformed)" boot
  head -c 2000 signed.bin >half.bin
  run "-$(number_of signature_mismatch)" boot half.bin
  "$example/sign.sh" other.key application.bin foreign.bin
  run "-$(number_of signature_mismatch)" boot foreign.bin
}

@test "the simulator refuses a file that would not lie in flash" {
  run -125 "$FERRULE_ROOT/build/sim/ferrule-sim" stm32f437 "$BATS_FILE_TMPDIR/bootloader.elf" \
    --flash 0x081fff00 signed.bin
  contains "$output" "does not lie in flash"
}
