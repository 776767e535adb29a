# shellcheck shell=bash
# Certificates and CRLs that the openssl command makes, in the current folder.

# issue NAME SUBJECT [OPTION...]: writes NAME.pem and NAME.key. Without -CA it is self-signed.
issue() {
  openssl req -x509 -config /dev/null -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30 \
    -utf8 -out "$1.pem" -keyout "$1.key" -subj "$2" "${@:3}" 2>/dev/null
}

# Root signs Middle, which signs Leaf; Other is another root.
issue_chain() {
  issue root "/O=Example, Inc./CN=Root" -addext basicConstraints=CA:TRUE
  issue other /CN=Other -addext basicConstraints=CA:TRUE
  issue middle /CN=Middle -CA root.pem -CAkey root.key -addext basicConstraints=CA:TRUE,pathlen:0
  issue leaf /CN=Leaf -CA middle.pem -CAkey middle.key -addext extendedKeyUsage=serverAuth \
    -addext "subjectAltName=DNS:example.com,IP:192.0.2.1,IP:2001:db8::1"
  cat leaf.pem middle.pem >chain.pem
}

# list_by CA [CERTIFICATE]: writes CA.crl, which revokes the certificate.
list_by() {
  printf '[ca]\ndefault_ca=own\n[own]\ndatabase=index\ndefault_md=sha256\n' >ca.cnf
  : >index
  local ca=(openssl ca -config ca.cnf -cert "$1.pem" -keyfile "$1.key")
  [[ -z ${2-} ]] || "${ca[@]}" -revoke "$2" 2>/dev/null
  "${ca[@]}" -gencrl -crldays 7 -out "$1.crl" 2>/dev/null
}

der_of() {
  local file
  for file; do openssl x509 -in "$file" -outform DER; done
}
