#!/usr/bin/env bats
load ../support/common

@test "hash prints what coreutils prints, for every algorithm and across read buffers" {
  seq 40000 >long
  : >empty
  for bits in 224 256 384 512; do
    for file in long empty; do
      run -0 ferrule hash "sha$bits" "$file"
      [ "$output" = "$("sha${bits}sum" "$file")" ]
    done
  done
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
