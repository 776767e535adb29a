#!/usr/bin/env bats
# A program from each vendor's package. The rig stands in for the vendor's tool and its start-up code.
# shellcheck disable=SC2154 # Set by packages.bash.
load ../packaging/packages

gcc_arm=(--toolchain "$FERRULE_ROOT/cmake/arm-none-eabi.cmake")

# The Keil layer's components and flags, under Clang. keil_project PART COMPONENT...
keil_project() {
  local layer="$pack/Keil/ferrule.clayer.yml" components
  mapfile -t components < <(yq -r '.layer.components[].component | sub(".*:"; "")' "$layer")
  cube_example ARMCC:AC6 "$(yq '.layer | {flags: [{balanced: "-O1"}[.optimize]],
    cxx_flags: (["-std=" + .["language-CPP"]] + .misc[].CPP)}' "$layer")" "$1" "${components[@]}" "${@:2}"
}

@test "Keil's layer, under Clang, passes every self-test on the STM32L562" {
  keil_project STM32L562QEIx STM32L562 PSA
  echo '#define PSA_WANT_ALG_SHA_512 1' >>"$(find project -name ferrule_psa_config.h)"
  configure project --toolchain "$here/rig/clang.cmake" -DFERRULE_CPU_FLAGS="$m33" -DBOARD=stm32l562
  build
  example_passes simulate stm32l562 out/example.elf
  contains "$output" 'AES-GCM ran in hardware.'
  all_selftests_pass stm32l562
  build psa
  run -0 simulate stm32l562 out/psa.elf
  contains "$output" 'HMAC, and SHA-512.'
}

@test "Clang assembles the kernels of the other cores, and of the small build" {
  library="$pack/Middlewares/Third_Party/Ferrule"
  for build in -mcpu=cortex-m0plus -mcpu=cortex-m3 "$m4 -DFERRULE_SMALL=1"; do
    read -ra flags <<<"$build"
    clang --target=arm-none-eabi "${flags[@]}" -Werror -I"$library/config" -c "$library"/src/*.S
  done
}

@test "the extension's example runs on the EFR32MG24" {
  project="$(yq . "$extension"/example/*.slcp)"
  # There is no SE Manager without the SDK, so the mailbox driver takes its component's place.
  read_extension "$(jq -r '[.component[] | select(.from and .id != "ferrule_se_manager").id | @json] |
    join(",")' <<<"$project")" "$mg24_features" >manifest.json
  ide_project "$extension" "$(jq --arg at "$extension/example/" --arg stand_in "$here/rig/stand_in" '{
    example: [$at + .source[].path], includes: [$at + .include[].path, $stand_in],
    defines: [(.define[] | "\(.name)=\(.value)"), "FERRULE_BOARD=efr32mg24b"],
    flags: [{speed: "-O2"}[.toolchain_settings[] | select(.option == "optimize").value]],
    cxx_flags: ["-fno-exceptions", "-fno-rtti"]}' <<<"$project")" <manifest.json
  configure project "${gcc_arm[@]}" -DFERRULE_CPU_FLAGS="$m33 --specs=nano.specs" -DBOARD=efr32mg24b
  build
  example_passes simulate efr32mg24b out/example.elf
  contains "$output" 'AES-GCM ran in hardware.'
}

@test "the PlatformIO library's example runs on this machine" {
  read_platformio >manifest.json
  ide_project "$platformio" "$(jq -n '{example: $ARGS.positional}' --args "$platformio"/examples/first/src/*)" \
    <manifest.json
  configure project
  build
  example_passes out/example
}

@test "the ESP-IDF component passes every self-test on the ESP32-C3, and has no PSA Crypto" {
  mkdir project
  cp "$here/rig/esp_idf.cmake" project/CMakeLists.txt
  configure project --toolchain "$FERRULE_ROOT/cmake/riscv32-elf.cmake" -DBOARD=esp32c3 \
    -DFERRULE_CPU_FLAGS='-march=rv32imc -mabi=ilp32' -DCOMPONENT="$component"
  build
  example_passes simulate esp32c3 out/example.elf
  contains "$output" 'AES-GCM ran in hardware.'
  all_selftests_pass esp32c3
  lacks "$(riscv64-unknown-elf-nm --defined-only out/component/libcomponent.a)" ' psa_'
}

@test "the ESP-IDF example finds all of its own files in the component" {
  cp ca.pem "$component/examples/https/main/root.pem"
  cat >list.cmake <<END
macro(idf_component_register)
  cmake_parse_arguments(arg "" "" "SRCS;PRIV_INCLUDE_DIRS;EMBED_TXTFILES" \${ARGN})
  list(TRANSFORM arg_PRIV_INCLUDE_DIRS PREPEND -I)
  execute_process(COMMAND g++ -std=c++20 -MM -MG -I$component/include \${arg_PRIV_INCLUDE_DIRS} \${arg_SRCS}
    WORKING_DIRECTORY \${CMAKE_CURRENT_LIST_DIR} COMMAND_ERROR_IS_FATAL ANY)
endmacro()
include($component/examples/https/main/CMakeLists.txt)
END
  run -0 cmake -P list.cmake
  contains "$output" "$component/firmware/apps/bench/row.hpp"
  # Those that were not found stay relative, and may only be ESP-IDF's.
  run -1 grep -E '(^| )[a-z]+/[a-z_/]+\.hpp' <<<"$output"
}

# zephyr_example LINE...: with these further lines of configuration.
zephyr_example() {
  printf '%s\n' "$@" >more.conf
  printf 'project(zephyr NONE)\ninclude(%s)\n' "$here/rig/zephyr.cmake" >ZephyrConfig.cmake
  configure "$sources/packaging/zephyr/example" "${gcc_arm[@]}" -DFERRULE_CPU_FLAGS="$m4" \
    -DBOARD=stm32f437 -DZephyr_DIR="$PWD" -DEXTRA_CONF_FILE="$PWD/more.conf"
}

@test "the Zephyr module is the PSA provider only if asked, and its example runs on the STM32F437" {
  choices=('CONFIG_FERRULE_BOARD="stm32f437"' CONFIG_FERRULE_COUNTERS=y CONFIG_FERRULE_SMALL=y)
  zephyr_example "${choices[@]}"
  lacks "$(ninja -C out -t commands app)" ferrule_psa
  run -1 build "CMakeFiles/psa.dir$here"/rig/psa.c.obj
  contains "$output" 'psa/crypto.h: No such file'

  zephyr_example "${choices[@]}" CONFIG_PSA_{CRYPTO_PROVIDER_CUSTOM,WANT_ALG_HMAC,WANT_ALG_SHA_256}=y \
    CONFIG_PSA_WANT_ALG_SHA_512=n CONFIG_FERRULE_C_DEVICE=y
  build app psa attach
  example_passes simulate stm32f437 out/app.elf
  contains "$output" 'AES-GCM ran in hardware.'
  run -0 simulate stm32f437 out/psa.elf
  contains "$output" 'HMAC, and no SHA-512.'
  run -0 simulate stm32f437 out/attach.elf
  contains "$output" 'Attached.'
}
