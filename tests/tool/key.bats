#!/usr/bin/env bats
# Keys and signatures go to OpenSSL and come from it.
# shellcheck disable=SC2154 # bats sets stderr.
load ../support/common

ecdsa=(P-256 P-384 P-521 brainpoolP256r1 brainpoolP384r1 brainpoolP512r1)
edwards=(ED25519 ED448 X25519 X448)
ml_dsa=(ML-DSA-44 ML-DSA-65 ML-DSA-87)
lattice=(ML-KEM-512 ML-KEM-768 ML-KEM-1024 "${ml_dsa[@]}")

# OpenSSL makes NAME.key for each name.
setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  for name in "${ecdsa[@]}"; do
    openssl genpkey -algorithm EC -pkeyopt "ec_paramgen_curve:$name" -out "$name.key"
  done
  for name in SM2 "${edwards[@]}"; do openssl genpkey -algorithm "$name" -out "$name.key"; done
  openssl genpkey -quiet -algorithm RSA -pkeyopt rsa_keygen_bits:2048 -out rsa2048.key
  openssl genpkey -quiet -algorithm RSA -pkeyopt rsa_keygen_bits:1024 -out rsa1024.key
  openssl genpkey -quiet -genparam -algorithm DSA -pkeyopt pbits:1024 -pkeyopt qbits:160 -out dsa
  openssl genpkey -paramfile dsa -out dsa1024.key
  openssl genpkey -algorithm DH -pkeyopt group:ffdhe2048 -out ffdhe2048.key
  openssl genpkey -algorithm DHX -pkeyopt group:dh_2048_256 -out x942.key
  seq 20000 >data # More than one read.
}

setup() {
  common_setup
  cp "$BATS_FILE_TMPDIR"/{*.key,data} .
}

# same_public_key OPENSSL FILE: both programs derive the same half, in PEM and in DER.
same_public_key() {
  echo "$2"
  cmp <(ferrule key public "$2") <("$1" pkey -in "$2" -pubout)
  "$1" pkey -in "$2" -pubout -outform DER -out public.der
  cmp <(ferrule key public --der "$2") public.der
  cmp <(ferrule key public public.der) <(ferrule key public "$2")
}

# refuses STATUS COMPLAINT ARGUMENT...
refuses() {
  run "-$1" --separate-stderr ferrule "${@:3}"
  [ -z "$output" ]
  complains "$2"
}

# accepts KEY [OPTION...]: the file `theirs` signs `data`, and nothing else.
accepts() {
  ferrule key public "$1" >public.pem
  [ "$(ferrule verify --key public.pem --signature theirs "${@:2}" data)" = "data: OK" ]
  refuses 1 "the signature is wrong" verify --key public.pem --signature theirs "${@:2}" /dev/null
}

@test "keys from OpenSSL are read, as PKCS #8 and traditional, in PEM and DER" {
  for name in "${ecdsa[@]}" SM2 "${edwards[@]}" rsa2048 rsa1024 dsa1024 x942; do
    same_public_key openssl "$name.key"
    ferrule key public "$name.key" >expected
    openssl pkcs8 -topk8 -nocrypt -in "$name.key" -outform DER | ferrule key public | cmp - expected
    openssl pkey -in "$name.key" -outform DER | ferrule key public | cmp - expected
    case $name in
      [EXx]*) continue ;;
      SM2) openssl ec -in "$name.key" -out traditional ;;
      *) openssl pkey -in "$name.key" -traditional -out traditional ;;
    esac
    ferrule key public traditional | cmp - expected
  done
}

@test "generated keys pass OpenSSL's checks, and differ" {
  for name in "${ecdsa[@]}" SM2 "${edwards[@]}" rsa2048 rsa1024 dsa1024 ffdhe2048; do
    ferrule key generate "$name" >ours.pem
    [ "$(head -1 ours.pem)" = "-----BEGIN PRIVATE KEY-----" ]
    openssl pkey -in ours.pem -check -noout
    same_public_key openssl ours.pem
  done
  [ "$(ferrule key generate p256)" != "$(ferrule key generate p256)" ]
  contains "$(ferrule key generate p384 | openssl pkey -text -noout)" "P-384"
  contains "$(ferrule key generate ffdhe8192 --der | openssl pkey -inform DER -text -noout)" ffdhe8192
}

@test "traditional formats are written as OpenSSL writes them" {
  for name in p256 brainpoolP512r1 rsa1024 dsa1024; do
    ferrule key generate "$name" --traditional >ours.pem
    openssl pkey -in ours.pem -check -noout
    openssl pkey -in ours.pem -traditional | cmp - ours.pem
  done
  for form in PEM DER; do
    openssl rsa -in rsa2048.key -RSAPublicKey_out -outform $form -out pkcs1
    ferrule key public pkcs1 | cmp - <(openssl pkey -in rsa2048.key -pubout)
  done
  ferrule key public --traditional --der rsa2048.key | cmp - pkcs1
  refuses 1 "no traditional format" key generate ed25519 --traditional
}

@test "compressed points are read and written" {
  for name in "${ecdsa[@]}" SM2; do
    openssl pkey -in "$name.key" -pubout -out whole.pem
    openssl ec -in "$name.key" -conv_form compressed -pubout -out compressed.pem
    ferrule key public --compressed whole.pem | cmp - compressed.pem
    ferrule key public compressed.pem | cmp - whole.pem
    openssl ec -in "$name.key" -conv_form compressed | ferrule key public | cmp - whole.pem
  done
  ferrule key generate p521 --compressed | openssl pkey -check -noout
}

@test "Diffie-Hellman keys from either side agree on a secret" {
  ferrule key generate ffdhe2048 >ours.key
  ferrule key public ours.key >ours.pem
  ferrule key public ffdhe2048.key >theirs.pem
  openssl pkeyutl -derive -inkey ours.key -peerkey theirs.pem -out one
  openssl pkeyutl -derive -inkey ffdhe2048.key -peerkey ours.pem | cmp - one
}

@test "ML-KEM and ML-DSA keys are exchanged, as a seed, expanded, and both" {
  need_new_openssl
  for name in "${lattice[@]}"; do
    for form in seed-only priv-only seed-priv; do
      new_openssl genpkey -algorithm "$name" -provparam "${name:0:6}.output_formats=$form" -out "$form"
      same_public_key new_openssl "$form"
    done
    [ "$(wc -c <seed-only)" -lt 200 ] && [ "$(wc -c <priv-only)" -lt "$(wc -c <seed-priv)" ]
    ferrule key generate "$name" >ours.pem
    contains "$(new_openssl pkey -in ours.pem -check -text -noout)" "$name Private-Key"
    same_public_key new_openssl ours.pem
  done
}

@test "ECDSA, DSA and RSA signatures are exchanged, with the default hash and others" {
  for name in "${ecdsa[@]}" dsa1024 rsa2048; do
    for hash in "" sha512 sha1; do
      echo "$name $hash"
      ferrule sign --key "$name.key" ${hash:+--hash $hash} data >ours
      openssl dgst ${hash:+-$hash} -prverify "$name.key" -signature ours data
      openssl dgst ${hash:+-$hash} -sign "$name.key" -out theirs data
      accepts "$name.key" ${hash:+--hash $hash}
    done
  done
  cmp ours theirs # PKCS #1 v1.5 has no randomness.
}

@test "RSA-PSS signatures are exchanged, with any salt, and a missing --pss is pointed out" {
  pss=(-sha384 -sigopt rsa_padding_mode:pss -sigopt)
  ferrule sign --key rsa2048.key --pss --hash sha384 data >ours
  openssl dgst "${pss[@]}" rsa_pss_saltlen:digest -prverify rsa2048.key -signature ours data
  for salt in 0 digest max; do
    openssl dgst "${pss[@]}" "rsa_pss_saltlen:$salt" -sign rsa2048.key -out theirs data
    accepts rsa2048.key --pss --hash sha384
  done
  refuses 1 "add --pss" verify --key rsa2048.key --signature theirs --hash sha384 data
}

@test "SM2 signatures are exchanged, under the standard's identity and another" {
  for id in "" alice; do
    theirs=(-sm3 -sigopt "distid:${id:-1234567812345678}")
    ferrule sign --key SM2.key ${id:+--id $id} data >ours
    openssl dgst "${theirs[@]}" -prverify SM2.key -signature ours data
    openssl dgst "${theirs[@]}" -sign SM2.key -out theirs data
    accepts SM2.key --hash sm3 ${id:+--id $id}
  done
  refuses 1 "add --id ''" verify --key SM2.key --signature theirs data
}

@test "EdDSA signatures are OpenSSL's, byte for byte" {
  for name in ED25519 ED448; do
    openssl pkeyutl -sign -rawin -inkey "$name.key" -in data -out theirs
    ferrule sign --key "$name.key" - <data | cmp - theirs
    accepts "$name.key"
  done
}

@test "ML-DSA signatures are exchanged, and Ed448's and theirs take a context" {
  need_new_openssl
  for name in "${ml_dsa[@]}" ED448; do
    new_openssl genpkey -algorithm "$name" -out key.pem
    for context in "" firmware; do
      theirs=(pkeyutl -rawin -inkey key.pem -in data ${context:+-pkeyopt "context-string:$context"})
      ferrule sign --key key.pem ${context:+--context $context} data >ours
      new_openssl "${theirs[@]}" -verify -sigfile ours
      new_openssl "${theirs[@]}" -sign -out theirs
      accepts key.pem ${context:+--context $context}
    done
    refuses 1 "the signature is wrong" verify --key key.pem --signature theirs data
  done
}

@test "sign and verify stream an input larger than the memory that they may use" {
  large() { head -c 32M /dev/zero; }
  confined() { (ulimit -v 24000 && ferrule "$@"); }
  ferrule key generate ml-dsa-44 >ml-dsa.key
  for name in P-256 SM2 ml-dsa; do
    large | confined sign --key "$name.key" - >signature
    large | confined verify --key "$name.key" --signature signature -
  done
  large | ferrule sign --key ED25519.key - >signature
  large | confined verify --key ED25519.key --signature signature -
  run -1 confined sign --key ED25519.key <(large)
  contains "$output" "signs a copy in memory"
}

@test "verify and key public take a certificate" {
  openssl req -x509 -config /dev/null -key P-256.key -subj /CN=Signer -out certificate.pem
  ferrule sign --key P-256.key data >signature
  ferrule verify --key certificate.pem --signature signature data
  ferrule key public certificate.pem | cmp - <(openssl pkey -in P-256.key -pubout)
  refuses 1 "this is a certificate" sign --key certificate.pem data
}

@test "a key that cannot be used is named, with what to do" {
  for options in "" -traditional; do
    openssl pkey -in P-256.key $options -aes128 -passout pass:secret -out sealed
    refuses 1 "sealed: this is an encrypted private key" sign --key sealed data
  done
  openssl pkcs8 -topk8 -in rsa2048.key -passout pass:secret -outform DER -out sealed
  refuses 1 "encrypted private key" key public sealed
  for options in "" -traditional -pubout; do
    openssl pkey -in P-256.key $options -ec_param_enc explicit -out explicit
    refuses 1 "does not name its curve" key public explicit
  done
  openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:secp256k1 -out other
  refuses 1 "not one that Ferrule has" key public other
  ferrule key public P-256.key >public.pem
  refuses 1 "bare public key" sign --key public.pem data
  refuses 1 "X25519 keys agree on secrets" sign --key X25519.key data
  refuses 1 "no public key here" key public data
  refuses 1 "the file is empty" key public /dev/null
}

@test "options that do not suit the key, and signatures of another form, are refused" {
  refuses 2 "ed25519, ed448" key generate rsa
  refuses 2 "do not take --pss" sign --key P-256.key --pss data
  refuses 2 "do not take --hash sha256" sign --key ED25519.key --hash sha256 data
  refuses 2 "do not take --context" sign --key ED25519.key --context a data
  refuses 2 "do not take --id" sign --key rsa2048.key --id a data
  refuses 2 "there is no hash" sign --key P-256.key --hash sha999 data
  refuses 2 "only one file can be standard input" sign --key - - <P-256.key
  refuses 1 "cannot open 'absent'" sign --key P-256.key absent
  for name in P-256 rsa2048 ED25519 dsa1024 SM2; do
    ferrule sign --key "$name.key" data >signature
    echo >>signature
    refuses 1 "signature: " verify --key "$name.key" --signature signature data
    complains "saved or sent as text"
    refuses 1 "/dev/null: " verify --key "$name.key" --signature /dev/null data
  done
}

@test "keys are read however an editor or Windows saved them" {
  for name in P-256 ED25519 rsa2048; do
    openssl pkey -in "$name.key" -pubout -out expected
    for file in "$name.key" expected; do
      sed 's/$/ \r/' "$file" | ferrule key public | cmp - expected
      tr '\n' ' ' <"$file" | ferrule key public | cmp - expected
      (printf '\xef\xbb\xbf' && cat "$file") | ferrule key public | cmp - expected
      iconv -t UTF-16 "$file" | ferrule key public | cmp - expected
      iconv -t UTF-16BE "$file" | ferrule key public | cmp - expected
    done
    openssl pkey -in "$name.key" -text | ferrule key public | cmp - expected
  done
}

@test "a key or a signature that was turned into text is refused, with how to turn it back" {
  sed '1d;$d' P-256.key >bare
  refuses 1 "base64 -d" sign --key bare data
  base64 -d bare | ferrule sign --key - data >signature
  awk '{ printf "%s\\n", $0 }' P-256.key >escaped
  refuses 1 "as in JSON" sign --key escaped data
  echo "ssh-rsa AAAAB3NzaC1yc2E= name" >ssh
  refuses 1 "ssh-keygen -e" verify --key ssh --signature signature data
  for name in P-256 rsa2048 ED25519; do
    ferrule sign --key "$name.key" data >signature
    base64 signature >text
    refuses 1 "base64 -d" verify --key "$name.key" --signature text data
    od -An -v -tx1 signature >text
    refuses 1 "xxd -r -p" verify --key "$name.key" --signature text data
  done
}

@test "an algorithm's name may have capitals, dashes and underscores" {
  ferrule sign --key P-256.key --hash SHA-384 data >signature
  openssl dgst -sha384 -prverify P-256.key -signature signature data
  [ "$(ferrule hash SHA512_256 data)" = "$(openssl dgst -sha512-256 -r data | tr '*' ' ')" ]
  [ "$(ferrule hash SHAKE-128 data)" = "$(ferrule hash shake128 data)" ]
}

@test "legacy keys and hashes work, with a warning" {
  ferrule sign --key rsa1024.key --hash md5 data >signature 2>warnings
  openssl dgst -md5 -prverify rsa1024.key -signature signature data
  contains "$(cat warnings)" "no longer safe"
  contains "$(cat warnings)" "collisions can be made for md5"
  ferrule sign --key rsa2048.key data >signature 2>warnings
  [ ! -s warnings ]
}
