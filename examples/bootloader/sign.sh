#!/usr/bin/env bash
# Signs an image, and writes what goes in the bootloader's slot.
set -euo pipefail
(($# == 3)) || { echo "Usage: $0 PRIVATE_KEY IMAGE OUTPUT" >&2 && exit 2; }
key="$1" image="$2" output="$3"
work="$(mktemp -d)"
trap 'rm -r "$work"' EXIT

size="$(wc -c <"$image")"
for shift in 0 8 16 24; do
  printf '%b' "\\x$(printf %02x $((size >> shift & 255)))"
done | cat - "$image" >"$work/signed"

openssl dgst -sha256 -sign "$key" -out "$work/signature" "$work/signed"
head -c $((508 - $(wc -c <"$work/signature"))) /dev/zero | LC_ALL=C tr '\0' '\377' >"$work/padding"
cat "$work/signature" "$work/padding" "$work/signed" >"$output"
