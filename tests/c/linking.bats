#!/usr/bin/env bats
# What a C toolchain makes of the library. tests/checks/tls_linking.bats has what it leaves out.
# shellcheck disable=SC2154 # Set by partners.bash and by run.
load ../interop/partners
load ../checks/arm

setup_file() {
  "$FERRULE_ROOT/run" build cortex-m4-small
  "$FERRULE_ROOT/run" build host
  make_certificates
}

small=(-DFERRULE_SMALL=1 -DFERRULE_DEVICES=0)

# host_program COMPILER ARGUMENT...: makes `program`, with no library but Ferrule's and C's.
host_program() {
  "$1" -std=c99 -pedantic -Wall -Wextra -Wconversion -Werror -I"$FERRULE_ROOT/include" "${@:2}" \
    "$FERRULE_ROOT/build/host/libferrule.a" -o program
}

@test "GCC and Clang link a C client with no C++ runtime, and it connects" {
  local examples="$FERRULE_ROOT/examples"
  openssl_server p256 -www
  for compiler in gcc clang; do
    host_program $compiler -I"$examples/posix" "$examples"/{first_client,posix}/*.c
    [ "$(readelf -d program | sed -n 's/.*NEEDED.* //p')" = '[libc.so.6]' ]
    run -0 ./program 127.0.0.1 "$port" server.example ca.pem
    contains "$output" "HTTP/1.0 200 ok"
  done
}

@test "on a board without entropy, only firmware that asks for the board's fails to link" {
  link_firmware cortex-m4-small c_client.c "${small[@]}" -DENTROPY=own_entropy --specs=nano.specs
  "$FERRULE_ROOT/scripts/checks/no_runtime.sh" firmware.elf
  run ! link_firmware cortex-m4-small c_client.c "${small[@]}"
  contains "$output" this_board_has_no_entropy_source
}

@test "each setting that differs from the library's fails to link, under --gc-sections too (K21)" {
  local -A wrong=([hash_state_400_small_1_devices_0]="${small[*]} -DFERRULE_HASH_STATE_BYTES=400"
    [hash_state_240_small_0_devices_0]=-DFERRULE_DEVICES=0 [hash_state_240_small_1_devices_1]=-DFERRULE_SMALL=1)
  for name in "${!wrong[@]}"; do
    read -ra settings <<<"${wrong[$name]}"
    run ! link_firmware cortex-m4-small c_client.c "${settings[@]}" -DENTROPY=own_entropy
    contains "$output" "undefined reference to \`ferrule_tls_client_init_v1_$name'"
  done
  run ! host_program gcc -DFERRULE_SMALL=1 -Wl,--gc-sections "$FERRULE_ROOT/tests/checks/programs/c_client.c"
  contains "$output" "undefined reference to \`ferrule_random_init_v1_hash_state_240_small_1"
}

@test "every call that sets up a struct has the settings in its name (K21)" {
  nm "$FERRULE_ROOT/build/host/libferrule.a" | sed -n 's/.* T \(ferrule_.*\)/\1/p' |
    grep -E '_init|key_read|key_in_device|key_from_signer|(certificates|crls)_read|_parse|_verify_' >calls
  [ "$(wc -l <calls)" -gt 25 ]
  run -1 grep -v '_v1_hash_state_240_small_0_devices_1$' calls
}

@test "a device cannot be attached to a board that does not list it" {
  host_program gcc -x c - -x none <<'END'
#include "ferrule/c/device.h"
static const ferrule_device_t device;
int main(void) { return ferrule_device_attach(&device) != ferrule_status_unknown_engine; }
END
  ./program
}

@test "what ferrule cert embed writes is a constant trust in C" {
  ferrule cert embed ca.pem >roots.h
  ferrule cert embed p256.pem --symbol leaf >leaf.h
  host_program gcc -I. -x c - -x none <<'END'
#include "ferrule/c/trust.h"
#include "leaf.h"
#include "roots.h"
static const ferrule_trust_t trust =
    FERRULE_TRUST(FERRULE_ARRAY(trust_anchors), ferrule_all_schemes, FERRULE_TIME_UNCHECKED);
static uint8_t workspace[16000];
int main(int argc, char** argv) {
  const ferrule_verification_t verification = {
      .chain = FERRULE_ARRAY(leaf), .name = argv[argc - 1], .workspace = FERRULE_ARRAY(workspace)};
  return ferrule_verify_chain(&trust, &verification, NULL) != FERRULE_OK;
}
END
  ./program server.example
  run -1 ./program other.example
}
