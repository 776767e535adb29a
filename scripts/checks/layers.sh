#!/usr/bin/env bash
# layers.sh [ROOT]: fails, naming each line, if the library includes what its layer may not.
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/../..}"

# A layer is a folder of src/ and of include/ferrule/. It may include itself and these.
declare -A below=(
  [base]=''
  [port]='base'
  [job]='base port'
  [kernel]='base'
  [engine]='base port job kernel'
  [driver]='base port job kernel'
  [crypto]='base port job'
  [selftest]='base port job crypto c'
  [pki]='base port job crypto'
  [tls]='base port job crypto pki'
  [psa]='base port job crypto pki c'
  [c]='base port job crypto pki tls'
  [board]='base port job kernel engine driver crypto c'
)

# Prints what is wrong, if anything, with FILE's `#include OPERAND`.
judge() {
  local file="$1" operand="$2" target
  local standard='^<([a-z_]+|stdbool\.h|stddef\.h|stdint\.h)>'
  if [[ $operand =~ $standard || $file:$operand == src/board/*:FERRULE_BOARD_HEADER ]]; then return; fi
  if [[ $file:$operand == include/psa/detail/settings.h:FERRULE_PSA_CONFIG_FILE ]]; then return; fi
  if [[ $file == src/kernel/x86/* && $operand =~ ^\<(immintrin|cpuid)\.h\> ]]; then return; fi
  if [[ $file:$operand == 'src/base/constant_time.hpp:<valgrind/memcheck.h>' ]]; then return; fi
  [[ $operand =~ ^[\"\<]([^\"\>]+) ]] || { echo "the header is not named outright" && return; }

  local name="${BASH_REMATCH[1]}"
  [[ $name != *..* ]] || { echo "a path with .. hides its layer" && return; }
  for target in "${file%/*}/$name" "include/$name" "src/$name" ''; do
    if [[ -f $target ]]; then break; fi
  done
  if [[ -z $target ]]; then
    echo "it is neither Ferrule's nor the C++ library's; glue for a vendor or an OS goes in ports/"
  else
    judge_edge "$file" "$target"
  fi
}

judge_edge() {
  local from to
  IFS=/ read -ra from <<<"${1/#include\/ferrule/include}"
  IFS=/ read -ra to <<<"${2/#include\/ferrule/include}"
  if [[ ${from[0]} == include && ${to[0]} != include ]]; then
    echo "a public header may include only public headers"
  elif [[ ! -v below[${from[1]}] ]]; then
    echo "${from[1]} is not a layer in scripts/checks/layers.sh"
  elif [[ " ${from[1]} ${below[${from[1]}]} " != *" ${to[1]} "* ]]; then
    echo "${from[1]} may not include ${to[1]}"
  elif [[ ${from[1]} == driver && ${to[1]} == driver && -v to[3] && ${from[2]} != "${to[2]}" ]]; then
    echo "only ${to[2]} drivers may include ${to[2]} drivers"
  fi
}

directive='^[[:space:]]*[#.][[:space:]]*include[[:space:]]*'
includes="$(grep -rnE "$directive" src include)"
status=0
while IFS=: read -r file line text; do
  [[ $text =~ $directive(.*) ]]
  operand="${BASH_REMATCH[1]}"
  problem="$(judge "$file" "$operand")"
  if [[ -n $problem ]]; then
    echo "$file:$line: $operand: $problem"
    status=1
  fi
done <<<"$includes"
exit "$status"
