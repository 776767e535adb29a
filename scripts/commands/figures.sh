#!/usr/bin/env bash
# Measure the figures in the docs' tables afresh, and write them in
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

usage() {
  cat <<'END'
Usage: ./run figures

Runs the whole benchmark in the simulator, which takes several minutes, and rewrites the
figures in the tables of docs/algorithms.md and docs/performance.md. The tables say which
rows and types they want. It fails, and changes nothing, if they name a row that does not
exist, or if docs/algorithms.md leaves one out.
END
}

help_if_asked "$@"
(($# == 0)) || usage_error "figures takes no arguments"
need_packages jq
cd "$FERRULE_ROOT" || exit
scratch=build/figures
mkdir -p "$scratch"

# Each line is a column's heading, a name and a figure.
software() {
  ./run bench --target cortex-m4 --long --json | jq -r '.rows[] |
    ["Flash", .name, .flash], ["Stack", .name, .stack],
    if .bytes == 0 then ["Cycles", .name, .cycles] else ["Cycles a byte", .name, .cycles / .bytes] end
    | @tsv'
}

hardware() {
  ./run board "${1,,}" bench --json | jq -r --arg part "$1" '.rows[] |
    select(.hardware_cycles and .bytes != 0) | [$part, .name, .hardware_cycles / .bytes] | @tsv'
}

sizes() {
  {
    printf '#include "%s"\n' include/ferrule/crypto/*.hpp
    echo 'using namespace ferrule; void sizes() {'
    awk -v only_types=1 -f scripts/figures.awk /dev/null docs/algorithms.md |
      sed 's/.*/asm("@ Workspace\\t&\\t%c0" : : "i"(sizeof(&)));/'
    echo '}'
  } | arm-none-eabi-g++ -std=c++20 -mthumb -mcpu=cortex-m4 -I. -Iinclude -S -x c++ -o - - |
    sed -n 's/^\s*@ Workspace/Workspace/p'
}

{
  software
  hardware STM32F437
  hardware STM32H753
  sizes
} >"$scratch/figures"
awk -v lists_every_row=1 -f scripts/figures.awk "$scratch/figures" docs/algorithms.md \
  >"$scratch/algorithms.md"
awk -f scripts/figures.awk "$scratch/figures" docs/performance.md >"$scratch/performance.md"
cp "$scratch"/*.md docs/
say "Rewrote docs/algorithms.md and docs/performance.md"
