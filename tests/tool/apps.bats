#!/usr/bin/env bats
load ../support/common

@test "selftest runs a known answer for every algorithm that the header declares" {
  run -0 ferrule selftest
  mapfile -t names < <(selftest_names)
  [ "${#names[@]}" -ge 20 ]
  for name in "${names[@]}"; do contains "$output" " $name"; done
}

@test "selftest --json prints only JSON" {
  run -0 ferrule selftest --json
  jq -e '.passed >= 20 and .failed == 0' <<<"$output"
}

@test "bench --json gives named rows, and does not call a PC's time cycles" {
  run -0 ferrule bench --json
  jq -e '[.rows[].name] | contains(["aes128-gcm", "sha256", "x25519"])' <<<"$output"
  jq -e 'all(.rows[]; has("cycles") | not)' <<<"$output"
}

@test "selftest fails when its report cannot be written" {
  to_full_disk() { ferrule selftest >/dev/full; }
  run -1 to_full_disk
  contains "$output" 'cannot write to standard output'
}
