#!/usr/bin/env bash
# Check formatting and layering, and run clang-tidy and shellcheck
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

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
if (($# == 0)); then
  mapfile -t files < <(find . \( -path ./build -o -path ./dist -o -path ./.git \) -prune -o \
    -type f -printf '%P\n' | sort)
fi

code=() sources=() scripts=()
for file in "${files[@]}"; do
  case "$file" in
    *.cpp) code+=("$file") sources+=("$file") ;;
    *.hpp | *.h) code+=("$file") ;;
    *.sh | *.bash | *.bats | run | .ci/run) scripts+=("$file") ;;
  esac
done

# Where clang finds the C and C++ libraries of the Arm GCC.
arm_flags() {
  printf -- '--target=arm-none-eabi'
  arm-none-eabi-g++ -mthumb -mcpu=cortex-m4 -x c++ -E -v /dev/null 2>&1 |
    sed -n '/^#include <\.\.\.>/,/^End of search/s/^ //p' | xargs realpath |
    grep -vE '/include-fixed$|/gcc/[^/]+/[^/]+/include$' | xargs printf ' -isystem %s'
}

# One compile command for each source, from the first preset that builds it. Firmware goes first
# to the Arm presets. For a source that no preset builds, clang-tidy borrows a neighbour's command.
write_compile_commands() {
  local preset databases=()
  for preset in host test stm32f437 stm32h753 cortex-m4; do
    locked "$preset" refresh_preset "$preset" || return
    databases+=("build/$preset/compile_commands.json")
  done
  jq --slurp --arg arm "$(arm_flags)" --arg firmware "$FERRULE_ROOT/firmware/" '
    add | map(select(.file | endswith(".cpp"))) | group_by(.file)
    | map((map(select((.file | startswith($firmware)) and (.command | test("arm-none-eabi")))) + .)[0]
      | .command |= (sub("^\\S*arm-none-eabi-g\\+\\+"; "clang++ " + $arm)
        | gsub(" (-fsanitize=\\S+|-Winvalid-pch|-include \\S+cmake_pch\\S+)"; "")))' \
    "${databases[@]}" >build/lint/compile_commands.json
}

# Ninja runs clang-tidy, so that it runs side by side and only where something has changed. Two
# things halve its time: a template's body is parsed only where it is used, and outside the library
# the path analysis gives up on a function sooner.
tidy() {
  local source stamps=()
  write_compile_commands || return
  {
    cat <<'END'
builddir = build/lint
nodes = 10000
rule tidy
  command = clang-tidy-14 --quiet -p build/lint --config-file=.clang-tidy $
    --extra-arg=-fdelayed-template-parsing --extra-arg=-Xclang --extra-arg=-analyzer-config $
    --extra-arg=-Xclang --extra-arg=max-nodes=$nodes $
    "--extra-arg=-Wp,-MD,$$PWD/$out.d" $in && touch $out
  depfile = $out.d
  deps = gcc
  description = clang-tidy $in
END
    for source in "${sources[@]}"; do
      stamps+=("build/lint/${source#/}.ok")
      echo "build ${stamps[-1]}: tidy $source | .clang-tidy CMakePresets.json"
      if [[ $source == src/* ]]; then echo '  nodes = 225000'; fi # clang's default.
    done
  } >build/lint/build.ninja
  quietly ninja -f build/lint/build.ninja -j "$FERRULE_JOBS" -k 0 --quiet "${stamps[@]}"
}

faults=0
# check NAME COMMAND...
check() {
  say "Running $1"
  "${@:2}" || { faults=1 && say "$1 found faults"; }
}

need_packages @lint
if (($# == 0)); then check "the check of layers" scripts/checks/layers.sh; fi
if ((${#scripts[@]} > 0)); then check shellcheck shellcheck --external-sources "${scripts[@]}"; fi
if ((${#code[@]} > 0)); then
  check clang-format clang-format-14 --style=file:.clang-format --dry-run --Werror "${code[@]}"
fi
if ((${#sources[@]} > 0)); then check clang-tidy locked lint tidy; fi
((faults == 0))
