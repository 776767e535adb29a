#!/usr/bin/env bash
# Build everything, and run every test and check
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
# shellcheck source=scripts/tally.sh
source "$FERRULE_ROOT/scripts/tally.sh"

usage() {
  cat <<'END'
Usage: ./run test [--no-lint]

Builds for every core and a few parts, then runs the unit tests (ctest), the command-line tests
(bats) and ./run lint. It goes on after a failure, and a failed build or lint counts as a failed test.
The last line is `N passed, N failed`, with `, N skipped` if any were.

If micromamba is there, two test partners are installed from conda-forge. Without one, the tests
that need it are skipped.
  Renode (about 1 GB)                in $FERRULE_RENODE_ENV, by default ~/.cache/ferrule/renode
  An OpenSSL with ML-KEM and ML-DSA  in $FERRULE_OPENSSL_ENV, by default ~/.cache/ferrule/openssl

  --no-lint   Leave out ./run lint
END
}

help_if_asked "$@"
[[ $* == '' || $* == --no-lint ]] || usage_error "test does not take '$*'"
cd "$FERRULE_ROOT"

export FERRULE_UNITY=ON # For the trees that are not configured yet.
export FERRULE_RENODE_ENV="${FERRULE_RENODE_ENV:-$FERRULE_CACHE/renode}"
export FERRULE_OPENSSL_ENV="${FERRULE_OPENSSL_ENV:-$FERRULE_CACHE/openssl}"

# Several presets have the same core and flags; with ccache their objects are compiled once.
need_packages @build @host @arm @riscv @xtensa @qemu @sim @clang @fuzz @test @peers @services @lint \
  @packaging ccache
install_partner "$FERRULE_RENODE_ENV" renode-cli 1.16.1
install_partner "$FERRULE_OPENSSL_ENV" openssl 4.0.1

# Lint takes the time that the rest leaves idle, waiting for a linker or a server.
lint_log="$FERRULE_ROOT/build/lint.log"
if [[ $* != --no-lint ]]; then
  mkdir -p build
  set -m # A group of its own, so that it ends with this script.
  nice -n 19 ./run lint >"$lint_log" 2>&1 </dev/null &
  set +m
  lint_job=$!
  trap 'kill -- "-$lint_job" 2>/dev/null || true' EXIT
fi

with_firmware=(cortex-m4 cortex-m4-nofpu stm32f437 stm32h753)
for preset in $(tested_presets); do
  targets=(libferrule.a)
  if [[ " ${with_firmware[*]} " == *" $preset "* ]]; then targets+=(applications); fi
  if [[ " ${qemu_presets[*]} " == *" $preset "* ]]; then targets+=(qemu); fi
  if [[ $preset == cortex-m4-small ]]; then targets+=(selftest); fi
  step "build $preset" build_preset "$preset" "${targets[@]}"
done
step "build efr32mg24b" build_preset efr32mg24b client enrol tls {overhead,renode,routing}_check
step "build size" build_preset size size_{empty,tls13_client,dtls12_psk_client,boot_verify,sha256}
step "build host" build_preset host all ferrule_vectors tls
step "build sim" build_preset sim ferrule-sim
step "build clang" build_preset clang libferrule.a ferrule-fuzz ferrule-fuzz-planted
step "build test" build_preset test

count_ctest "$FERRULE_ROOT/build/test"
mapfile -t bats_files < <(find tests -name '*.bats' -not -path '*extended/*' | sort)
count_bats "$FERRULE_ROOT/build/bats" "${bats_files[@]}"
if [[ -v lint_job ]]; then
  echo "== lint"
  wait "$lint_job" || record failed lint
  trap - EXIT
  cat "$lint_log"
fi

echo "== $SECONDS s in all"
conclude
