#!/usr/bin/env bats
# The examples as projects of their own, copied out of the checkout.
load ../support/common

# build_copy EXAMPLE [OPTION...]
build_copy() {
  cp -r "$FERRULE_ROOT"/examples/{posix,"$1"} .
  cmake -G Ninja -S "$1" -B "build-$1" "${@:2}"
  ninja -C "build-$1" -j "${FERRULE_JOBS:-2}"
}

# builds_against_installed EXAMPLE...
builds_against_installed() {
  "$FERRULE_ROOT/run" build host
  cmake --install "$FERRULE_ROOT/build/host" --prefix "$PWD/prefix"
  for example; do
    build_copy "$example" -DCMAKE_PREFIX_PATH="$PWD/prefix"
    run -2 "$(find "build-$example" -maxdepth 1 -type f -executable -print -quit)"
    contains "$output" Usage
  done
}

need_time() { [[ ${FERRULE_SLOW_TESTS-} == 1 ]] || skip "it is slow; set FERRULE_SLOW_TESTS=1"; }

@test "a copy of an example in C builds against the installed library" {
  builds_against_installed mqtt_client
}

@test "so do copies of the others" {
  need_time
  builds_against_installed first_client https_download coap_client echo_server
}

@test "a copy of secure_element builds the library with its own setting, unoptimised" {
  need_time
  build_copy secure_element -DFERRULE_SOURCE="$FERRULE_ROOT" -DFERRULE_UNITY=ON -DCMAKE_CXX_FLAGS=-O0
  openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out chip.key
  build-secure_element/secure_element chip.key CN=sensor | openssl req -verify -noout 2>&1 | grep OK
}

@test "a copy of the bootloader builds the library for its core" {
  need_time
  openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out maker.key
  openssl pkey -in maker.key -pubout -outform DER -out maker.der
  build_copy bootloader --toolchain cortex-m4.cmake -DPUBLIC_KEY="$PWD/maker.der" \
    -DFERRULE_SOURCE="$FERRULE_ROOT" -DFERRULE_UNITY=ON
  "$FERRULE_ROOT/scripts/checks/no_runtime.sh" build-bootloader/bootloader.elf
  arm-none-eabi-size build-bootloader/bootloader.elf
}
