#!/usr/bin/env bash
# Makes a throwaway P-256 CA and a server certificate for NAME, in FOLDER: ca, server and
# server-key, each as .pem and .der.
set -euo pipefail

(($# == 2)) || { echo "Usage: $0 FOLDER NAME" >&2 && exit 2; }
mkdir -p "$1"
cd "$1"
name="$2"

issue() {
  local file="$1"
  shift
  openssl genpkey -quiet -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out "$file-key.pem"
  openssl req -x509 -config /dev/null -days 3650 -key "$file-key.pem" -out "$file.pem" "$@"
  openssl x509 -in "$file.pem" -outform DER -out "$file.der"
}

issue ca -subj '/O=Ferrule/CN=Ferrule demo CA' \
  -addext basicConstraints=critical,CA:TRUE -addext keyUsage=critical,keyCertSign
issue server -subj "/O=Ferrule/CN=$name" -CA ca.pem -CAkey ca-key.pem \
  -addext "subjectAltName=DNS:$name" -addext keyUsage=critical,digitalSignature \
  -addext extendedKeyUsage=serverAuth
openssl pkey -in server-key.pem -outform DER -out server-key.der
rm ca-key.pem
