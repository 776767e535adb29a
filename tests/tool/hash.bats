#!/usr/bin/env bats
load ../support/common

@test "hash prints what coreutils prints, for SHA-2 and across read buffers" {
  seq 40000 >long
  : >empty
  for bits in 224 256 384 512; do
    for file in long empty; do
      run -0 ferrule hash "sha$bits" "$file"
      [ "$output" = "$("sha${bits}sum" "$file")" ]
    done
  done
}

@test "hash prints what OpenSSL prints for the hashes that coreutils lacks" {
  seq 40000 >long
  for name in sha512-224 sha512-256 sha3-224 sha3-256 sha3-384 sha3-512 sm3 md5 sha1; do
    [ "$(ferrule hash "$name" long)" = "$(openssl dgst "-$name" -r long | tr '*' ' ')" ]
  done
}

@test "hash gives Ascon-Hash256's known answer" {
  [ "$(ferrule hash ascon-hash256 </dev/null)" = \
    '0b3be5850f2f6b98caf29f8fdea89b64a1fa70aa249b8f839bd53baa304d92b2  -' ]
}

@test "hash gives as much SHAKE output as asked, and by default enough for full strength" {
  seq 1000 >text
  shake() { openssl dgst "-shake$1" -xoflen "$2" -r text | tr '*' ' '; }
  [ "$(ferrule hash shake128 text)" = "$(shake 128 32)" ]
  [ "$(ferrule hash shake256 text)" = "$(shake 256 64)" ]
  [ "$(ferrule hash shake128 --length 5001 text)" = "$(shake 128 5001)" ]
}

@test "hash refuses a length of zero, and a length for a hash that has its own" {
  run -2 --separate-stderr ferrule hash shake128 --length 0 /dev/null
  complains "at least 1"
  run -2 --separate-stderr ferrule hash sha256 --length 16 /dev/null
  [ -z "$output" ]
  complains "sha256 has a fixed length"
}

@test "hash reads standard input when the file is left out or is a dash" {
  expected='ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  -'
  [ "$(printf abc | ferrule hash sha256)" = "$expected" ]
  [ "$(printf abc | ferrule hash sha256 -)" = "$expected" ]
}

@test "hash streams an input larger than the memory it may use" {
  digest="$(head -c 80M /dev/zero | (ulimit -v 40000 && ferrule hash sha512))"
  [ "$digest" = "$(head -c 80M /dev/zero | sha512sum)" ]
}

@test "hash escapes odd file names so that sha256sum can check them" {
  name=$'back\\slash and\nnewline'
  echo text >"$name"
  ferrule hash sha256 "$name" >sums
  sha256sum --check --strict sums
}

@test "hash names the known algorithms when given another" {
  run -2 --separate-stderr ferrule hash sha257 /dev/null
  [ -z "$output" ]
  complains "no hash 'sha257' among sha224, sha256"
}

@test "hash says which file it cannot read, and prints no digest" {
  run -1 --separate-stderr ferrule hash sha256 absent
  [ -z "$output" ]
  complains "cannot open 'absent': No such file"
  run -1 --separate-stderr ferrule hash sha256 .
  [ -z "$output" ]
  complains "cannot read '.': Is a directory"
}
