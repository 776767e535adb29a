#!/usr/bin/env bash
# Show the self-test, the benchmark and TLS on a simulated STM32F437
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

usage() {
  cat <<END
Usage: ./run demo

Builds STM32F437 firmware and boots it in the board simulator, four times: the self-test,
the benchmark, a TLS client and server on the device, and an HTTPS GET through the UART
from an openssl s_server on loopback.
END
}

help_if_asked "$@"
(($# == 0)) || usage_error "demo takes no arguments"

part=stm32f437
name=demo.example

boot() { "$FERRULE_ROOT/build/sim/ferrule-sim" "$part" "$FERRULE_ROOT/build/$part/$1.elf" "${@:2}"; }

heading() { printf '\n==== %s ====\n\n' "$*"; }

clean_up() {
  if [[ -n ${server-} ]]; then kill "$server" 2>/dev/null || true; fi
  rm -rf "$folder"
}

# Serves the files of a folder on a port that the kernel picks, and sets `address`.
start_server() {
  local attempt
  "$FERRULE_ROOT/scripts/make_credentials.sh" "$folder" "$name"
  mkdir "$folder/site"
  echo "Hello, STM32. This comes to you from $(openssl version | cut -d' ' -f1-2)." >"$folder/site/hello.txt"
  : >"$folder/log"
  (cd "$folder/site" && exec openssl s_server -accept 127.0.0.1:0 -naccept 1 -tls1_3 -WWW \
    -cert ../server.pem -key ../server-key.pem) </dev/null >"$folder/log" 2>&1 &
  server=$!
  for ((attempt = 0; attempt < 200; ++attempt)); do
    address="$(sed -n 's/^ACCEPT //p' "$folder/log")"
    if [[ -n $address ]]; then return; fi
    sleep 0.05
  done
  die "openssl s_server did not start: $(cat "$folder/log")"
}

need_packages @build @sim @arm
build_preset sim ferrule-sim
build_preset "$part" selftest bench tls https
folder="$(mktemp -d)"
trap clean_up EXIT
started=$SECONDS

heading "1 of 4: known answers"
boot selftest
heading "2 of 4: software against hardware"
boot bench
heading "3 of 4: a TLS 1.3 client and server on the device"
boot tls
heading "4 of 4: HTTPS from openssl s_server"
start_server
boot https --link "$address" --set "name=$name" --set path=/hello.txt --set-file "ca=$folder/ca.pem"

printf '\nAll four parts passed, in %d seconds after the build. This was a simulator, not silicon.\n' \
  $((SECONDS - started))
