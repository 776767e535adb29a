#!/usr/bin/env bash
# Check formatting and layering, and run clang-tidy and shellcheck
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
# shellcheck source=scripts/debian_sources.sh
source "$FERRULE_ROOT/scripts/debian_sources.sh"

usage() {
  cat <<'END'
Usage: ./run lint [FILE...]

Runs clang-format and clang-tidy on C++ and shellcheck on scripts: on the files given, or on all,
and then it also checks that layers include only downward. clang-tidy sees a header through the
sources that include it, and passes over a source if nothing that it reads has changed.

To mend formatting: clang-format-14 -i FILE
END
}

help_if_asked "$@"
files=()
for file; do
  [[ -f $file ]] || usage_error "there is no file '$file'"
  files+=("$(realpath --relative-base="$FERRULE_ROOT" -- "$file")")
done
cd "$FERRULE_ROOT"
is_whole_tree=false
if (($# == 0)); then
  is_whole_tree=true
  mapfile -t files < <(find . \( -path ./build -o -path ./dist -o -path ./.git \) -prune -o \
    -type f -printf '%P\n' | sort)
fi

code=() sources=() scripts=()
for file in "${files[@]}"; do
  case "$file" in
    # clang-tidy would need the vendors' SDKs for these.
    ports/silabs/*.cpp | ports/esp_idf/*.cpp | packaging/esp-idf/*/main.cpp | packaging/esp-idf/*/platform.cpp)
      code+=("$file")
      ;;
    examples/bootloader/*.cpp) code+=("$file") ;; # It needs its own toolchain file, and a key.
    *.cpp) code+=("$file") sources+=("$file") ;;
    *.hpp | *.h | *.c) code+=("$file") ;;
    *.sh | *.bash | *.bats | run | .ci/run) scripts+=("$file") ;;
  esac
done

# The benchmark's rows on other libraries need their headers. Those of Debian's stable release do not
# move, but lack the newer algorithms.
peer_options=()
fetch_peer_headers() {
  local wolfssl mbedtls left_out='^firmware/peers/wolfssl/assembly/newer\.cpp$'
  [[ ${sources[*]} == *firmware/peers/* ]] || return 0
  if wolfssl="$(debian_source wolfssl trixie)" && mbedtls="$(debian_source mbedtls trixie)"; then
    peer_options=(-DFERRULE_WOLFSSL_SOURCE="$wolfssl" -DFERRULE_MBEDTLS_SOURCE="$mbedtls")
  else
    left_out='^firmware/peers/(wolfssl|mbedtls)/'
  fi
  say "clang-tidy has no headers for these, and leaves them out: $left_out"
  mapfile -t sources < <(printf '%s\n' "${sources[@]}" | grep -vE "$left_out")
}

# Where clang finds the C and C++ libraries of the Arm GCC.
arm_flags() {
  printf -- '--target=arm-none-eabi'
  arm-none-eabi-g++ -mthumb -mcpu=cortex-m4 -x c++ -E -v /dev/null 2>&1 |
    sed -n '/^#include <\.\.\.>/,/^End of search/s/^ //p' | xargs realpath |
    grep -vE '/include-fixed$|/gcc/[^/]+/[^/]+/include$' | xargs printf ' -isystem %s'
}

# write_compile_commands TREE UNITY: one command for each unit, from the first preset that builds it.
# Firmware goes first to the Arm presets. For a source that no preset builds, clang-tidy borrows a
# neighbour's command.
write_compile_commands() {
  local tree="$1" preset databases=()
  for preset in host test stm32f437 stm32h753 cortex-m4 efr32mg24b; do
    if [[ $tree/$preset/build.ninja -nt CMakePresets.json && ${#peer_options[@]} == 0 ]]; then
      quietly ninja -C "$tree/$preset" build.ninja || return
    else
      need_packages_for_preset "$preset"
      quietly cmake --preset "$preset" -B "$tree/$preset" -DFERRULE_UNITY="$2" "${peer_options[@]}" ||
        return
    fi
    databases+=("$tree/$preset/compile_commands.json")
  done
  jq --slurp --arg arm "$(arm_flags)" '
    add | map(select(.file | test("\\.c(pp|xx)$")))
    | map(select((.file | test("/firmware/")) and (.command | test("arm-none-eabi")))) + .
    | reduce .[] as $unit ({}; .[$unit.file] //= $unit) | [.[]]
    | map(.command |= (sub("^\\S*arm-none-eabi-g\\+\\+"; "clang++ " + $arm)
        | gsub(" -fsanitize=\\S+"; "")))' "${databases[@]}" >"$tree/compile_commands.json"
}

sources_in() {
  if [[ $1 == *.cxx ]]; then sed -n 's/^#include "\(.*\)"$/\1/p' "$1"; else echo "$1"; fi
}

# units_for_all TREE: few units that together hold every source, one a line.
units_for_all() {
  local unit source is_needed
  local -A is_held=()
  while read -r unit; do
    is_needed=false
    while read -r source; do
      if [[ ! -v is_held[$source] ]]; then is_held[$source]=1 is_needed=true; fi
    done < <(sources_in "$unit")
    if $is_needed; then echo "${unit#"$FERRULE_ROOT/"}"; fi
  done < <(jq -r '.[].file' "$1/compile_commands.json" && realpath "${sources[@]}")
}

# Ninja runs clang-tidy, so that it runs side by side and only where something has changed. Three
# things cut its time: the whole tree goes a folder at a time, a template's body is parsed only
# where it is used, and the path analysis has a budget for each function, larger in the library.
tidy() {
  local tree="$1" unit units=("${sources[@]}") stamps=()
  if $is_whole_tree; then
    write_compile_commands "$tree" ON || return
    mapfile -t units < <(units_for_all "$tree")
  else
    write_compile_commands "$tree" OFF || return
  fi
  {
    echo "builddir = $tree"
    cat <<'END'
nodes = 10000
rule tidy
  command = clang-tidy-14 --quiet -p $builddir --config-file=.clang-tidy $
    --checks=-bugprone-suspicious-include $
    --extra-arg=-fdelayed-template-parsing --extra-arg=-Xclang --extra-arg=-analyzer-config $
    --extra-arg=-Xclang --extra-arg=max-nodes=$nodes --extra-arg=-fno-caret-diagnostics $
    "--extra-arg=-Wp,-MD,$$PWD/$out.d" $in && touch $out
  depfile = $out.d
  deps = gcc
  description = clang-tidy $in
END
    for unit in "${units[@]}"; do
      stamps+=("$tree/passed/${unit#/}")
      echo "build ${stamps[-1]}: tidy $unit | .clang-tidy CMakePresets.json"
      if [[ $unit == src/* || $unit == */unity_src_* ]]; then echo '  nodes = 20000'; fi
    done
  } >"$tree/build.ninja"
  quietly ninja -f "$tree/build.ninja" -j "$FERRULE_JOBS" -k 0 --quiet "${stamps[@]}"
}

faults=0
# check NAME COMMAND...
check() {
  say "Running $1"
  "${@:2}" || { faults=1 && say "$1 found faults"; }
}

need_packages @lint
if $is_whole_tree; then check "the check of layers" scripts/checks/layers.sh; fi
if ((${#scripts[@]} > 0)); then check shellcheck shellcheck --external-sources "${scripts[@]}"; fi
if ((${#code[@]} > 0)); then
  check clang-format clang-format-14 --style=file:.clang-format --dry-run --Werror "${code[@]}"
fi
fetch_peer_headers
# The whole tree's name is the one that makes the analyser enter included sources.
if $is_whole_tree; then tree=lint/UnifiedSource; else tree=lint/files; fi
if ((${#sources[@]} > 0)); then check clang-tidy locked "$tree" tidy "build/$tree"; fi
((faults == 0))
