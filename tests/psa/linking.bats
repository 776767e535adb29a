#!/usr/bin/env bats
# What a C program links from the PSA layer, and that other settings than the library's do not link.
load ../support/common
load ../checks/arm

setup_file() {
  "$FERRULE_ROOT/run" build cortex-m4
  bash -c 'source "$0" && build_preset host libferrule.a' "$FERRULE_ROOT/scripts/lib.sh"
}

strict=(-std=c99 -Wall -Wextra -Wconversion -Wundef -pedantic -Werror -I"$FERRULE_ROOT/include")
families="$BATS_TEST_DIRNAME/programs/families.c"
other_settings="-DFERRULE_PSA_CONFIG_FILE=\"$BATS_TEST_DIRNAME/programs/other_settings.h\""

# firmware [FLAG or OBJECT...], with the C compiler alone.
firmware() {
  arm-none-eabi-gcc "${strict[@]}" -Os -mthumb -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard \
    -ffunction-sections -fdata-sections "$families" "$@" "$FERRULE_ROOT/build/cortex-m4/libferrule.a" \
    -nostartfiles -Wl,--gc-sections,--entry=main -o firmware.elf
}

# Prints which of these the firmware holds.
parts() {
  local part symbols
  symbols="$(arm-none-eabi-nm --demangle firmware.elf)"
  for part in sha256:sha256_compress sha512:sha512 aes:ferrule_aes chacha:chacha20 p256:ferrule_p256 \
    p384:P384 signing:EcdsaSign drbg:HmacDrbg pool:::slots storage:record_store devices:located_devices \
    other:'Rsa|Sm4|Des|Ed25519|X25519|keccak|md5'; do
    if grep -qE "${part#*:}" <<<"$symbols"; then echo "${part%%:*}"; fi
  done | xargs
}

# holds PARTS [FLAG or OBJECT...]
holds() {
  firmware "${@:2}"
  [[ $(parts) == "$1" ]] || { echo "with ${*:2} it holds: $(parts)" && false; }
}

# compile_layer FLAG...
compile_layer() {
  printf '#include "%s"\n' "$FERRULE_ROOT"/src/psa/*.cpp >layer.cpp
  arm_compiler -fno-exceptions -fno-rtti -Wall -Wextra -Werror -I"$FERRULE_ROOT/src" "$@" layer.cpp
}

@test "a C99 program links the host's library with gcc, and needs no C++ runtime" {
  gcc "${strict[@]}" -DHASH -DAEAD -DVERIFY -DSIGN -DSTORAGE "$families" \
    "$FERRULE_ROOT/build/host/libferrule.a" -o program
  ./program
  lacks "$(readelf --dynamic program)" 'c++'
}

@test "firmware holds what is enabled in the families that it calls, and nothing else" {
  holds 'sha256' -DHASH
  holds 'aes p256 pool' -DAEAD # Importing a key can validate a point.
  holds 'p256 pool' -DVERIFY
  holds 'sha256 aes p256 signing drbg pool storage devices' -DAEAD -DSIGN -DSTORAGE
  "$FERRULE_ROOT/scripts/checks/no_runtime.sh" firmware.elf
}

@test "other settings link other algorithms" {
  compile_layer "$other_settings" -c -o layer.o
  holds 'sha512 chacha p384 pool' "$other_settings" -DHASH -DAEAD -DVERIFY layer.o
}

@test "the operations have room for every algorithm on 32 bits, in the small build too" {
  compile_layer -fsyntax-only '-DFERRULE_PSA_CONFIG_FILE="psa/settings/everything.h"'
  compile_layer -fsyntax-only '-DFERRULE_PSA_CONFIG_FILE="psa/settings/everything.h"' \
    -DFERRULE_SMALL=1 -DFERRULE_DEVICES=0
}

@test "a program that saw other settings than the library fails to link" {
  for flag in "$other_settings" -DPSA_WANT_ALG_SHA_512 -DFERRULE_PSA_KEY_SLOTS=9 \
    -DFERRULE_HASH_STATE_BYTES=104 -DFERRULE_SMALL=1 -DFERRULE_DEVICES=0; do
    run ! firmware -DVERIFY "$flag"
    contains "$output" "undefined reference to \`psa_verify_hash_with_settings_"
  done
}

@test "every setting is in the name of every call" {
  name_with() {
    echo psa_crypto_init | cpp -P -I"$FERRULE_ROOT/include" -imacros psa/detail/link_names.h \
      '-DFERRULE_PSA_CONFIG_FILE="/dev/null"' -DPSA_WANT_DH_RFC7919_2048 "$@" | tail -1
  }
  mapfile -t wants < <(grep -ohE 'PSA_WANT_\w+' "$FERRULE_ROOT/include/psa/settings/everything.h")
  limits=(FERRULE_PSA_{KEY_SLOTS,SECRET_BYTES,DERIVATION_INPUT_BYTES,RSA_MIN_BITS,RSA_MAX_BITS}"=3072")
  for setting in "${wants[@]}" "${limits[@]}"; do name_with "-D$setting"; done | sort -u >names
  [ "$(wc -l <names)" = $((${#wants[@]} + ${#limits[@]})) ]

  nm --defined-only "$FERRULE_ROOT/build/host/libferrule.a" | grep ' T psa_' >defined
  [ "$(grep -c _with_settings_ defined)" = "$(wc -l <defined)" ]
  [ "$(cat "$FERRULE_ROOT"/include/psa/{crypto,detail/pake}.h | grep -c '^psa_status_t psa_')" = "$(wc -l <defined)" ]
}
