#!/usr/bin/env bats
# A brief run of every target, with a fixed seed. ./run test has built the fuzzers.
load ../support/common

@test "no target finds a fault, and changed inputs of each still reach its goal" {
  run -0 --separate-stderr "$FERRULE_ROOT/run" fuzz --runs 1000 --folder "$PWD"
  [ "${#lines[@]}" -eq 12 ]
  for line in "${lines[@]}"; do
    read -r target _ <<<"$line"
    read -r at_goal _ <<<"${line#*; }"
    seeds=("$target"/seed-*)
    # libFuzzer runs each seed once.
    ((at_goal > ${#seeds[@]})) || { echo "$line" && false; }
  done
}

@test "the fuzzer finds a fault that is planted behind the encryption" {
  planted="$FERRULE_ROOT/build/clang/ferrule-fuzz-planted"
  [[ -x $planted ]] || skip "ninja -C build/clang ferrule-fuzz-planted has not been run"
  mkdir inputs
  run ! "$planted" --target=tls13-client --seeds=inputs -seed=1 -runs=200000 -entropic=0 \
    -print_funcs=0 inputs
  contains "$output" 'Test unit written to'
  contains "$output" read_ticket
  run -0 "$FERRULE_ROOT/build/clang/ferrule-fuzz" --target=tls13-client crash-*
}
