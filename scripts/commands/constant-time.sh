#!/usr/bin/env bash
# Check that no branch, address or division in the machine code depends on a secret
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

cores=(cortex-m0plus cortex-m3 cortex-m4 rv32imc)
compilers=(gcc-O2 gcc-Os clang-O2)

usage() {
  cat <<END
Usage: ./run constant-time [BUILD...] [--only PREFIX]... [--large] [--secrets N] [--planted]

Runs every operation on secrets in each build, or in all. On a core it compares traces across
secrets, in an emulator. On the host, which must be x86-64, it runs under Valgrind. The status is 1
if any operation fails. docs/constant-time.md says what that shows.

  BUILD          CORE:COMPILER, or a CORE alone for the compilers that it takes by default
  CORE           ${cores[*]} host
  COMPILER       gcc-O2 gcc-Os clang-O2 clang-Os. At -Os it is the small build. By default a core
                 takes the first three, and the host the first. For a core, 'preset' takes the
                 library of its preset as it stands, where the others are unity builds
  --only PREFIX  Only the operations whose names begin with PREFIX
  --large        Emulate the largest keys too, which takes hours. The host always runs them
  --secrets N    How many secrets to compare: 4, or more to add random ones
  --planted      Run the planted faults in place of the library, to see the checks fail
END
}

help_if_asked "$@"
builds=() prefixes=() options=() guest=timing_guest
# add_builds CORE
add_builds() {
  if [[ $1 == host ]]; then builds+=(host:gcc-O2); else builds+=("${compilers[@]/#/"$1:"}"); fi
}
any_core="$(IFS='|' && echo "${cores[*]}")|host"
while (($# > 0)); do
  if [[ $1 == --only ]]; then
    [[ ${2-} =~ ^[a-z0-9][a-z0-9-]*$ ]] || usage_error "--only needs the start of an operation's name"
    prefixes+=("$2")
    shift
  elif [[ $1 == --secrets ]]; then
    [[ ${2-} =~ ^([4-9]|[1-9][0-9]{1,3})$ ]] || usage_error "--secrets needs a number from 4 to 9999"
    options+=(--secrets "$2")
    shift
  elif [[ $1 == --large ]]; then
    options+=(--large)
  elif [[ $1 == --planted ]]; then
    guest=timing_planted
  elif [[ $1 =~ ^($any_core)$ ]]; then
    add_builds "$1"
  elif [[ $1 =~ ^($any_core):((gcc|clang)-O[2s]|preset)$ && $1 != host:preset ]]; then
    builds+=("$1")
  else
    usage_error "there is no build or option '$1'"
  fi
  shift
done
if ((${#builds[@]} == 0)); then
  for core in host "${cores[@]}"; do add_builds "$core"; done
fi

# build_own_tree CORE COMPILER TARGET...: the core's preset, with another compiler or other flags.
build_own_tree() {
  local folder="$FERRULE_ROOT/build/$tree" settings=(-DFERRULE_UNITY=ON -DFERRULE_TIMING_ONLY=ON)
  need_packages_for_preset "$1"
  case "$1:$2" in
    host:clang*) settings+=(-DCMAKE_CXX_COMPILER=clang++) ;;&
    host:*) settings+=(-DFERRULE_MEMCHECK=ON -DFERRULE_COUNTERS=OFF) ;;
    *:clang*) settings+=(--toolchain "$FERRULE_ROOT/tests/constant_time/clang.cmake") ;;
  esac
  case "$2" in
    gcc-Os) settings+=(-DFERRULE_SMALL=ON '-DCMAKE_CXX_FLAGS_RELEASE=-Os -fconserve-stack') ;;
    clang-Os) settings+=(-DFERRULE_SMALL=ON -DCMAKE_CXX_FLAGS_RELEASE=-Os) ;;
  esac
  if [[ ! -f $folder/build.ninja ]]; then
    quietly cmake -S "$FERRULE_ROOT" -B "$folder" --preset "$1" "${settings[@]}" || return
  fi
  quietly ninja -C "$folder" -j "$FERRULE_JOBS" --quiet "${@:3}"
}

# build CORE COMPILER TARGET...: sets `tree`.
build() {
  if [[ $2 == clang* ]]; then need_packages @clang; fi
  if [[ $2 == preset ]]; then
    tree="$1"
    build_preset "$1" "${@:3}"
  else
    tree="constant-time/$1-$2"
    say "Building $tree"
    locked "$tree" build_own_tree "$@"
  fi
}

# labelled LABEL COMMAND...
labelled() { "${@:2}" | sed --unbuffered "s/^/$1: /"; }

# check_core CORE COMPILER
check_core() {
  build "$1" "$2" "$guest" || return
  labelled "$1:$2" "$FERRULE_ROOT/build/sim/ferrule-tracer" "$1" "$FERRULE_ROOT/build/$tree/$guest" \
    "${options[@]}" "${prefixes[@]}"
}

# check_host COMPILER: with the x86 instructions, and then without.
check_host() {
  local programs=("$guest") program status=0
  [[ $(uname -m) == x86_64 ]] || { say "The host's check needs an x86-64 processor" && return 1; }
  if [[ $guest == timing_guest ]]; then programs+=(timing_guest_portable); fi
  need_packages valgrind
  build host "$1" "${programs[@]}" || return
  for program in "${programs[@]}"; do
    local log="$FERRULE_ROOT/build/$tree/$program.log" label="host:$1"
    if [[ $program == *_portable ]]; then label+=', portable'; fi
    labelled "$label" valgrind --quiet --error-limit=no --leak-check=no \
      --log-file="$log" "$FERRULE_ROOT/build/$tree/$program" "${prefixes[@]}" ||
      { status=1 && say "Valgrind names the places in $log"; }
  done
  return "$status"
}

if printf '%s\n' "${builds[@]}" | grep -qv '^host:'; then build_preset sim ferrule-tracer; fi
failures=() count=0
for name in "${builds[@]}"; do
  say "== $name, $((++count)) of ${#builds[@]}, after $SECONDS s"
  if [[ $name == host:* ]]; then
    check_host "${name#*:}" || failures+=("$name")
  else
    check_core "${name%:*}" "${name#*:}" || failures+=("$name")
  fi
done
((${#failures[@]} == 0)) || die "these builds failed: ${failures[*]}"
echo "Every build passed, in $SECONDS s"
