#!/usr/bin/env bats
# The RTOS ports, on a stand-in for each kernel, under QEMU.
load ../support/common

setup_file() {
  bash -c 'source "$0" && build_preset cortex-m4 qemu_ports' "$FERRULE_ROOT/scripts/lib.sh"
}

try_port() {
  "$FERRULE_ROOT/run" qemu cortex-m4 --image "$FERRULE_ROOT/build/cortex-m4/qemu/port_$1.elf"
}

@test "the FreeRTOS port locks, sleeps and gives up, and never waits where it may not" {
  try_port freertos
}

@test "the Zephyr port locks, sleeps and gives up, and never waits where it may not" {
  try_port zephyr
}
