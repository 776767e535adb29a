#!/usr/bin/env bats
# Sessions that outlive the process, as a device's outlive its sleep.
# shellcheck disable=SC2034,SC2154,SC2317 # exchange.bash shares variables, and calls each check.
load exchange

setup_file() {
  make_certificates
  issue other P-256 -addext basicConstraints=CA:TRUE
}

starts_afresh() { call ferrule --ca ca.pem --session session "$@" && lacks "$said" resumed; }
resumes() { call ferrule --ca ca.pem --session session "$@" && client_said resumed; }

# overwrite OFFSET HEX
overwrite() { perl -e 'print pack "H*", shift' "$2" | dd of=session bs=1 seek="$1" conv=notrunc status=none; }

@test "the partners resume our session from its ticket, again and again" {
  check() {
    rm -f session
    serve "$partner" p256
    starts_afresh
    resumes
    resumes
  }
  partner=openssl for_versions check
  # Over UDP, gnutls-serv gives no tickets.
  partner=gnutls for_versions check tls1.2 tls1.3
}

@test "the partners resume a session of version 1.2 from its ID" {
  check() {
    rm -f session
    serve openssl p256 -no_ticket
    starts_afresh
    resumes
    server_said "Reused session-id"
    serve gnutls p256 --noticket
    starts_afresh
    resumes
  }
  for_versions check tls1.2 dtls1.2
}

@test "we resume the partners' sessions, and remember their certificates" {
  check() {
    serve ferrule p256 --ca ca.pem
    call openssl -cert p384.pem -key p384.key -sess_out session
    call openssl -sess_in session
    client_said "Reused, "
    contains "$(last_summary)" "resumed, client certificate"
    call gnutls --x509certfile p384.pem --x509keyfile p384.key --resume --waitresumption
    client_said "This is a resumed session"
    contains "$(last_summary)" "resumed, client certificate"

    serve ferrule p256
    call openssl -sess_in session
    client_said "New, "
  }
  for_versions check
}

@test "a session survives a HelloRetryRequest, a client certificate and a pre-shared key" {
  version=tls1.3
  serve openssl p256 -groups P-384 -CAfile ca.pem -Verify 1
  starts_afresh --cert p384.pem --key p384.key
  resumes --cert p384.pem --key p384.key
  check() {
    serve openssl other "${openssl_psk[@]}" -cipher PSK
    starts_afresh "${ferrule_psk[@]}"
    resumes "${ferrule_psk[@]}"
  }
  for_versions check tls1.2 tls1.3
}

@test "a server that has forgotten the session gives a full handshake, and a new one" {
  check() {
    serve openssl p256
    starts_afresh
    serve openssl p256
    starts_afresh
    resumes
  }
  for_versions check
}

@test "a damaged session gives a full handshake, and is replaced" {
  check() {
    serve openssl p256
    starts_afresh
    # The magic number, the format, the suite, the secret and the ticket.
    for offset in 0 4 8 40 120; do
      overwrite "$offset" fefdfcfb
      starts_afresh
    done
    for size in 0 100; do
      truncate -s "$size" session
      starts_afresh
    done
    resumes
  }
  for_versions check tls1.2 tls1.3
}

@test "an outdated session is not offered" {
  # Moves the time of the handshake back, and makes the check anew as session_store.cpp lays it out.
  age_by() {
    openssl x509 -in ca.pem -outform DER | perl -MDigest::SHA=sha256 -0777 -e '
      my $binding = sha256(pack "(N/a*)4", sha256(<STDIN>), "127.0.0.1", "", "");
      open my $file, "+<", "session" or die;
      my $blob = <$file>;
      substr($blob, 20, 8) = pack "Q>", unpack("Q>", substr $blob, 20, 8) - shift;
      substr($blob, 80, 16) = substr sha256($binding, substr($blob, 0, 80), substr $blob, 96), 0, 16;
      seek $file, 0, 0;
      print $file $blob' "$1"
  }
  check() {
    serve openssl p256 # Its tickets last 7200 seconds.
    starts_afresh
    age_by 7000
    resumes
    age_by 7300
    starts_afresh
  }
  for_versions check tls1.2 tls1.3
}

@test "a session is for one name, one set of roots and one client certificate" {
  version=tls1.3
  serve openssl p256
  starts_afresh
  starts_afresh --name server.example
  starts_afresh --name server.example --cert p384.pem --key p384.key
  starts_afresh
  cat other.pem >>ca.pem
  starts_afresh
  resumes
  refused ferrule --ca other.pem --session session
}

@test "OpenSSL holds a session to its first max_fragment_length, so another is not resumed" {
  padding="$(printf %03000d 0)"
  check() {
    serve openssl p256
    starts_afresh --record-limit 512
    resumes --record-limit 600
    starts_afresh
    starts_afresh --record-limit 512
  }
  for_versions check tls1.2 tls1.3
}

@test "the file is private, is written through a link, and waits for a ticket after no input" {
  version=tls1.3
  serve openssl p256
  mkdir kept
  install -m 644 /dev/null kept/session
  ln -s kept/session session
  run_client ferrule --ca ca.pem --session session </dev/null
  [ "$(stat -c %a kept/*)" = 600 ]
  resumes
  for path in kept absent/session server-input; do
    refused ferrule --ca ca.pem --session "$path"
    client_said "cannot keep a session in"
  done
}
