#!/usr/bin/env bats
# A slice of ./run constant-time, each of its checks on planted faults, and the list of marks.
load ../support/common

constant_time() { "$FERRULE_ROOT/run" constant-time "$@"; }

# Both print a line for each file: its name under src/, and how many marks it has.
marks_in() {
  (cd "$1" && grep -ro 'declassify(' . | sed 's/^..//; s/:.*//' | grep -vx base/constant_time.hpp |
    sort | uniq -c | awk '{ print $2, $1 }' | sort)
}
listed_marks() {
  awk -F ' *[|`] *' '/^\| `.*pp` \|/ { print $3, $5 }' "$FERRULE_ROOT/docs/constant-time.md" | sort
}

# found NAME WHAT [FUNCTION]: in the output of the last run.
found() { contains "$(grep -F "FAIL $1: $2" <<<"$output")" "${3-$2}"; }

# finds_planted_faults BUILD BRANCH ADDRESS DIVISION: with the words for each kind of fault.
finds_planted_faults() {
  run -1 constant_time "$1" --planted
  found branch "$2"
  found after-rejection "$2"
  found beside-public "$2"
  found index "$3"
  found dividend "$4"
  found divisor "$4"
  found no-secret 'it has no secret'
  found error wrong_state
  found needless-exemption 'it is exempt, yet nothing was seen'
  for sound in rejection public-byte division; do contains "$output" "ok sound-$sound"; done
}

finds_planted_faults_on() {
  finds_planted_faults "$1:preset" 'a branch' 'an address' 'an operand'
  found branch 'a branch' branch_on
  found index 'an address' index_by
  found divisor 'an operand' divide
}

@test "docs/constant-time.md lists every value that is made public" {
  diff <(listed_marks) <(marks_in "$FERRULE_ROOT/src")
}

@test "a mark that is not listed is noticed" {
  cp -r "$FERRULE_ROOT/src" .
  echo 'ct::declassify(key);' >>src/crypto/x448.cpp
  run -1 diff <(listed_marks) <(marks_in src)
  contains "$output" '> crypto/x448.cpp 2'
}

@test "planted faults are found on the Cortex-M3, a long multiply among them" {
  finds_planted_faults_on cortex-m3
  found long-multiply 'an operand' multiply_long
}

@test "planted faults are found on the Cortex-M0+, where routines divide and multiply" {
  finds_planted_faults_on cortex-m0plus
  found long-multiply 'an operand' multiply_long
}

@test "planted faults are found on the Cortex-M4, whose long multiply passes" {
  finds_planted_faults_on cortex-m4
  contains "$output" 'ok long-multiply'
}

@test "planted faults are found on RV32" { finds_planted_faults_on rv32imc; }

@test "planted faults are found under Valgrind" {
  [[ $(uname -m) == x86_64 ]] || skip "the host's check needs an x86-64 processor"
  local any='a branch, an address or a division'
  finds_planted_faults host "$any" "$any" "$any"
}

@test "the quicker operations show no secret on the Cortex-M3" {
  local names=(aes sm4 chacha20 poly1305 ascon tables equal hash hkdf drbg random p256-keygen p256-sign
    ed25519 mlkem512-keygen mldsa44-keygen rsa1024-import-oaep file-x25519 dtls) name options=()
  for name in "${names[@]}"; do options+=(--only "$name"); done
  run -0 constant_time cortex-m3:preset "${options[@]}"
  for name in "${names[@]}"; do grep -qE ": (ok|exempt) $name" <<<"$output"; done
}

@test "a selection of nothing does not pass" {
  run -1 constant_time cortex-m3:preset --planted --only nothing
  contains "$output" '0 passed'
}

@test "a build that does not exist is refused" {
  run -2 constant_time cortex-m3:gcc-O9
  contains "$output" "there is no build or option 'cortex-m3:gcc-O9'"
}
