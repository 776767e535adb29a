#!/usr/bin/env bash
# Build the library for this PC, a core or a part
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

usage() {
  cat <<END
Usage: ./run build [TARGET]

Builds build/TARGET/libferrule.a. TARGET is host (the default), which also makes the
command build/host/ferrule, or one of:

$(cross_presets | sed 's/^/  /')
END
}

help_if_asked "$@"
(($# <= 1)) || usage_error "build takes one target"
target="${1:-host}"

if [[ $target == host ]]; then
  build_preset host libferrule.a ferrule_tool
  say "Built build/host/libferrule.a and build/host/ferrule"
else
  grep -qxF -- "$target" <<<"$(cross_presets)" || usage_error "there is no target '$target'"
  build_preset "$target" libferrule.a
  say "Built build/$target/libferrule.a"
fi
