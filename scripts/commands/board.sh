#!/usr/bin/env bash
# Build firmware and run it in the board simulator
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

applications() {
  local file
  for file in "$FERRULE_ROOT"/firmware/apps/*/CMakeLists.txt; do basename "${file%/*}"; done
}

usage() {
  cat <<END
Usage: ./run board PART APP [--json] [-- SIMULATOR OPTIONS]

Builds build/PART/APP.elf and boots it in the simulator. The console goes to standard
output, and the exit status is the firmware's.

  PART    $(firmware_presets | xargs)
  APP     $(applications | xargs)
  --json  Print only JSON

For the simulator's options, see build/sim/ferrule-sim --help.
END
}

names=()
options=()
while (($# > 0)); do
  case "$1" in
    -h | --help) help_if_asked "$1" ;;
    --json) options+=(--set format=json) ;;
    --)
      options+=("${@:2}")
      break
      ;;
    -*) usage_error "board has no option '$1'" ;;
    *) names+=("$1") ;;
  esac
  shift
done
((${#names[@]} == 2)) || usage_error "board takes a part and an application"
part="${names[0]}"
app="${names[1]}"
grep -qxF -- "$part" <<<"$(firmware_presets)" || usage_error "there is no part '$part'"
grep -qxF -- "$app" <<<"$(applications)" || usage_error "there is no application '$app'"

build_preset sim ferrule-sim
build_preset "$part" "$app"
exec "$FERRULE_ROOT/build/sim/ferrule-sim" "$part" "$FERRULE_ROOT/build/$part/$app.elf" "${options[@]}"
