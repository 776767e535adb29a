#!/usr/bin/env bats
load ../support/common

@test "every command that the help lists has help of its own" {
  mapfile -t commands < <(ferrule --help | sed -nE 's/^  ([a-z]+( [a-z]+)*)  .*/\1/p')
  contains "${commands[*]}" hash
  for command in "${commands[@]}"; do
    read -ra words <<<"$command"
    run -0 --separate-stderr ferrule "${words[@]}" --help
    contains "$output" "Usage: ferrule $command"
  done
}

@test "a mistake on the command line is explained on standard error, with status 2" {
  for mistake in '' 'frobnicate' 'hash' 'hash sha256 one two' 'hash --frobnicate sha256'; do
    read -ra words <<<"$mistake"
    run -2 --separate-stderr ferrule "${words[@]}"
    [ -z "$output" ]
    complains --help
  done
}

@test "output that cannot be written is a failure" {
  to_full_disk() { ferrule hash sha256 /dev/null >/dev/full; }
  run -1 to_full_disk
  contains "$output" 'cannot write to standard output: No space left'
}
