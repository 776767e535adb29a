#!/usr/bin/env bash
# Measure the figures in the docs' tables afresh, and write them in
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

usage() {
  cat <<'END'
Usage: ./run figures [GROUP...]

Runs the benchmarks, which takes most of an hour, and rewrites the figures in the docs' tables and
charts. The tables say which rows and types they want. A page stays as it was if it names a row that
does not exist, and docs/algorithms.md does if it leaves one out.

  software  ./run bench --long, for docs/algorithms.md and docs/performance.md
  stack     The tests of ./run stack, for docs/stack.md. It also raises docs/algorithms.md's
            figures where they find a deeper path, so `software` brings it along
  lengths   ./run bench --lengths, for docs/performance.md
  peers     ./run bench --peers, for the same
  host      ./run bench --peers --target host, for the same
  size      ./run size, for docs/size.md
  qemu      ./run qemu --bench, for docs/cores.md
END
}

help_if_asked "$@"
groups=(software stack lengths peers host size qemu)
for group; do
  [[ " ${groups[*]} " == *" $group "* ]] || usage_error "there is no group '$group'"
done
(($# == 0)) || groups=("$@")
if [[ " ${groups[*]}" == *' software'* && ${groups[*]} != *software*stack* ]]; then groups+=(stack); fi
need_packages jq
cd "$FERRULE_ROOT" || exit
scratch=build/figures
mkdir -p "$scratch"

# rows FILTER COMMAND...: the filter's lines for each row of the command's JSON, which is kept.
rows() { ./run "${@:2}" --json | tee "$scratch/$group.json" | jq -r ".rows[] | $1 | @tsv"; }

workspaces() {
  {
    printf '#include "%s"\n' include/ferrule/crypto/*.hpp
    echo 'using namespace ferrule; void sizes() {'
    awk -v only_types=1 -f scripts/figures.awk /dev/null docs/algorithms.md |
      sed 's/.*/asm("@ Workspace\\t&\\t%c0" : : "i"(sizeof(&)));/'
    echo '}'
  } | arm-none-eabi-g++ -std=c++20 -mthumb -mcpu=cortex-m4 -I. -Iinclude -S -x c++ -o - - |
    sed -n 's/^\s*@ Workspace/Workspace/p'
}

# instructions HEADING CORE
instructions() {
  local rows
  mapfile -t rows < <(sed -nE 's/^\| ([a-z0-9-]+) \|.*/--only\n\1/p' docs/cores.md)
  ./run qemu "$2" --bench --json "${rows[@]}" | jq -r --arg core "$1" '.rows[] |
    [$core, .name, .instructions / ([.bytes, 1] | max)] | @tsv'
}

# rewrite PAGE [AWK_OPTION...]
rewrite() {
  awk "${@:2}" -f scripts/figures.awk "$scratch/$group.tsv" "docs/$1" >"$scratch/$1"
  cp "$scratch/$1" docs/
  say "Rewrote docs/$1"
}

# Each line is a column's heading, a name and a figure.
# shellcheck disable=SC2016 # The variables are jq's.
measure() {
  case "$group" in
    software)
      rows '["Flash", .name, .flash], ["Stack", .name, .stack],
        [if .bytes == 0 then "Cycles" else "Cycles a byte" end, .name, .cycles / ([.bytes, 1] | max)]' \
        bench --long
      workspaces
      ;;
    stack)
      build_preset test stack_tests
      rm -f "$scratch/calls.tsv"
      FERRULE_SLOW_TESTS=1 FERRULE_STACK_FIGURES=$scratch/calls.tsv \
        quietly build/test/tests/stack/stack_tests
      cat "$scratch/calls.tsv"
      ;;
    lengths) rows '["\(.bytes / 1024) KiB", .name, .cycles / .bytes]' bench --lengths ;;
    peers)
      rows '. as $row | .peers[] |
        [(.library | sub(" [0-9].*"; "")), $row.name, .cycles / ([$row.bytes, 1] | max)]' bench --peers
      ;;
    host)
      rows '["Nanoseconds", .name, .nanoseconds], ["OpenSSL", .name, .peers[0].nanoseconds]' \
        bench --peers --target host
      ;;
    size) rows '["Flash", .name, .flash], ["RAM", .name, .ram], ["Cycles", .name, .cycles]' size ;;
    qemu)
      instructions M0+ cortex-m0plus
      instructions M3 cortex-m3
      instructions M33 cortex-m33
      instructions RV32 rv32imac
      ;;
  esac
}

for group in "${groups[@]}"; do
  measure >"$scratch/$group.tsv"
  case "$group" in
    software)
      rewrite algorithms.md -v lists_every_row=1
      rewrite performance.md
      ;;
    stack)
      rewrite stack.md
      rewrite algorithms.md -v stacks=raise
      ;;
    size) rewrite size.md ;;
    qemu) rewrite cores.md ;;
    *) rewrite performance.md ;;
  esac
done
scripts/charts.sh docs/charts
