#!/usr/bin/env bats
# Files that hold secrets are private, and are not written over others unasked.

load ../support/common

psk=(--psk 000102030405060708090a0b0c0d0e0f --psk-id device)

setup() {
  common_setup
  umask 000
}

is_private() { [[ $(stat -c %a "$1") == 600 ]]; }

serve_psk() {
  port="$(free_port)"
  start_server "$port" "$FERRULE" serve --listen "127.0.0.1:$port" "${psk[@]}"
}

talk() { ferrule connect "127.0.0.1:$port" "${psk[@]}" --idle 0 "$@" <<<hello; }

@test "a new key has mode 0600, by --out and by redirection, and its public half does not" {
  ferrule key generate p256 --out named.key
  ferrule key generate p256 >redirected.key
  for file in named.key redirected.key; do
    is_private "$file"
    openssl pkey -in "$file" -check -noout
  done
  ferrule key public named.key >public.pem
  [[ $(stat -c %a public.pem) == 666 ]]
  ferrule key generate p256 --out - | openssl pkey -check -noout
}

@test "--out keeps a file that exists, unless there is --force" {
  echo precious >old
  ln -s old link
  for file in old link; do
    run -1 --separate-stderr ferrule key generate p256 --out "$file"
    complains "'$file' exists; name another file, or replace it with --force"
  done
  run -2 ferrule key generate p255 --out old --force
  [[ $(<old) == precious ]]

  ferrule key generate p256 --out link --force
  [[ -L link ]]
  is_private old
  openssl pkey -in old -check -noout
}

@test "--out leaves nothing behind when it fails" {
  mkdir keys && cd keys
  mkfifo pipe
  ln -s elsewhere dangling
  run -1 ferrule key generate p256 --out pipe --force
  contains "$output" "not a plain file"
  run -1 ferrule key generate p256 --out dangling
  run -1 ferrule key generate p256 --out absent/key
  run -1 ferrule key generate ed25519 --traditional --out key
  without_room() (trap '' XFSZ && ulimit -f 0 && ferrule key generate p256 --out key)
  run -1 without_room
  contains "$output" "cannot write the key to"
  [[ $(echo *) == "dangling pipe" ]]
}

@test "a key log is private, and keeps what it had" {
  serve_psk
  echo "# earlier" >old.log
  for file in new.log old.log; do
    SSLKEYLOGFILE=$file talk --tls 1.3
    is_private "$file"
    grep -q ^CLIENT_TRAFFIC_SECRET_0 "$file"
  done
  [[ $(head -1 old.log) == "# earlier" ]]
}

@test "a session is not saved over a key, text or a large file" {
  serve_psk
  ferrule key generate p256 >key.pem
  ferrule key generate ed25519 --der >key.der
  echo 000102030405060708090a0b0c0d0e0f >psk.txt
  head -c 70000 /dev/zero >firmware.bin
  for file in key.pem key.der psk.txt firmware.bin; do
    cp "$file" before
    run -0 --separate-stderr talk --session "$file" --tls 1.2
    complains "'$file' is not a session"
    [[ $output == hello ]]
    cmp "$file" before
  done
}

@test "serve refuses --session, and says why" {
  run -2 timeout 20 "$FERRULE" serve --listen 127.0.0.1:0 "${psk[@]}" --session file
  contains "$output" "--session is for connect"
}
