#!/usr/bin/env bash
# Test DTLS against NSS, Mbed TLS and wolfSSL, which Debian 12 lacks
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
# shellcheck source=scripts/tally.sh
source "$FERRULE_ROOT/scripts/tally.sh"
# shellcheck source=scripts/source_partners.sh
source "$FERRULE_ROOT/scripts/source_partners.sh"

usage() {
  cat <<'END'
Usage: ./run interop [--release NAME]

Runs the tests in tests/interop_extended, which ./run test leaves out; see docs/interop.md.
The last line is `N passed, N failed`, with `, N skipped` if any were.

The partners are set up once, under ~/.cache/ferrule:
  Mbed TLS and wolfSSL   Built from the source packages on this machine's Debian mirror
  NSS                    From conda-forge, if micromamba is there; or set $FERRULE_NSS_ENV

  --release NAME   The Debian release that the source packages are from (trixie)
END
}

help_if_asked "$@"
release=trixie
if [[ $* =~ ^--release\ ([a-z]+)$ ]]; then
  release="${BASH_REMATCH[1]}"
elif (($# != 0)); then
  usage_error "interop does not take '$*'"
fi
cd "$FERRULE_ROOT"

export FERRULE_UNITY=ON # For the trees that are not configured yet.
export FERRULE_NSS_ENV="${FERRULE_NSS_ENV:-$FERRULE_CACHE/nss}"
export FERRULE_SOURCE_PARTNERS="$FERRULE_CACHE/$release"

need_packages @build @host @test @interop
install_partner "$FERRULE_NSS_ENV" nss 3.118
for package in mbedtls wolfssl; do
  step "build $package" build_partner "$package" "$release" "$FERRULE_SOURCE_PARTNERS/$package"
done
step "build host" build_preset host ferrule_tool
step "build sim" build_preset sim ferrule-sim
step "build stm32f437" build_preset stm32f437 client

count_bats "$FERRULE_ROOT/build/bats-interop" tests/interop_extended/*.bats
echo "== $SECONDS s in all"
conclude
