#!/usr/bin/env bash
# Check the stack, and look for secrets left in RAM, on each core
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

presets=(cortex-m4 cortex-m4-small cortex-m3 cortex-m0plus rv32imc)

usage() {
  cat <<END
Usage: ./run stack [PRESET...]

Checks a build's machine code for recursion, frames of variable size and wipes that are too shallow.
Then runs each operation in the simulator, and searches its RAM for secrets. See docs/stack.md.

The presets are ${presets[*]}; by default all,
which takes ten minutes. FERRULE_SLOW_TESTS=1 adds the longest keys and RSA key generation.
END
}

help_if_asked "$@"
for preset; do
  [[ " ${presets[*]} " == *" $preset "* ]] || usage_error "stack does not take '$preset'"
done
(($# == 0)) || presets=("$@")
cd "$FERRULE_ROOT"

build_preset test stack_tests
status=0
for preset in "${presets[@]}"; do
  build_preset "$preset" whole_library stack_guest
  scripts/checks/stack.sh "build/$preset/whole_library.elf" || status=1
  FERRULE_STACK_PRESET=$preset build/test/tests/stack/stack_tests --no-intro || status=1
done
exit "$status"
