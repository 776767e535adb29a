#!/usr/bin/env bats
# The vector runner, on tiny files with answers from the standards or from coreutils and OpenSSL.
load ../support/common

setup_file() { bash -c 'source "$0" && build_preset host ferrule_vectors' "$FERRULE_ROOT/scripts/lib.sh"; }

vectors() { "$FERRULE_ROOT/build/host/ferrule-vectors" "${1:-set}"; }

# write FILE: from standard input. The file is remembered for what follows.
write() {
  file="set/$1"
  mkdir -p "${file%/*}"
  cat >"$file"
}

# ends_on STATUS COUNTS
ends_on() {
  run "-$1" vectors
  [ "${lines[-1]}" = "$2" ]
}

# The file's one case passes. It fails with another last digit, or when cut short, or cut in half.
passes_only_whole() {
  local whole
  whole="$(<"$file")"
  ends_on 0 '1 passed, 0 failed, 0 skipped'
  for damaged in "${whole%?}$(tr 0-9a-fA-F 1-9a-f0B-F0 <<<"${whole: -1}")" "${whole%??}" \
    "${whole%$'\n'*}" "${whole:0:${#whole}/2}"; do
    printf %s "$damaged" >"$file"
    ends_on 1 '0 passed, 1 failed, 0 skipped'
  done
  rm "$file"
}

# constant SOURCE NAME: a hexadecimal constant of the self-test, which is from the same standards.
constant() {
  tr -d ' \n"' <"$FERRULE_ROOT/src/selftest/$1.cpp" | sed -E "s/.*auto$2=hex_literal\(([0-9a-f]*)\).*/\1/"
}

sha256_case() { printf 'Len = 24\nMsg = 616263\nMD = %s\n\n' "$(printf abc | sha256sum | cut -c-64)"; }

@test "a wrong answer fails, says where and why, and the other cases still run" {
  { sha256_case | sed 's/MD = ba/MD = bb/' && sha256_case; } | write sha2/SHA256ShortMsg.rsp
  ends_on 1 '1 passed, 1 failed, 0 skipped'
  contains "$output" 'FAILED sha2/SHA256ShortMsg.rsp:1: the digest is ba7816bf'
}

@test "unknown files and algorithms are skipped, with the reason" {
  sha256_case | write sha2/SHA640ShortMsg.rsp
  sha256_case | write elsewhere/SHA256ShortMsg.rsp
  ends_on 0 '0 passed, 0 failed, 2 skipped'
  contains "$output" '1 skipped (no SHA640)'
  contains "$output" 'elsewhere/SHA256ShortMsg.rsp: skipped (no family runs this file)'
}

@test "a known file that is empty, garbled or ends in a heading fails" {
  for text in '' '# Only a comment' "$(sha256_case)"$'\n\nLen' "$(sha256_case)"$'\n\n[L = 32]'; do
    write sha2/SHA256LongMsg.rsp <<<"$text"
    ends_on 1 '0 passed, 1 failed, 0 skipped'
  done
}

@test "a family's own folder, CRLF line ends and a relative path all work" {
  sha256_case | sed 's/$/\r/' | write sha2/SHA256LongMsg.rsp
  cd set/sha2
  run -0 --separate-stderr "$FERRULE_ROOT/run" vectors .
  [ "${lines[-1]}" = '1 passed, 0 failed, 0 skipped' ]
}

@test "a missing or empty folder is an error" {
  run -1 "$FERRULE_ROOT/run" vectors absent
  contains "$output" "no folder 'absent'"
  mkdir set
  run -1 vectors
  contains "$output" 'there is no file in'
}

@test "AES files are checked, Monte Carlo too" {
  write aes/ECBMCT128.rsp <<END
[ENCRYPT]
KEY = 139a35422f1d61de3c91787fe0507afd
PLAINTEXT = b9145a768b7dc489a096b546f43b231f
CIPHERTEXT = d7c3ffac9031238650901e157364c386
END
  passes_only_whole
  write aes/CBCMCT128.rsp <<END
[ENCRYPT]
KEY = 8809e7dd3a959ee5d8dbb13f501f2274
IV = e5c0bb535d7d54572ad06d170a0e58ae
PLAINTEXT = 1fd4ee65603e6130cfc2a82ab3d56c24
CIPHERTEXT = b127a5b4c4692d87483db0c3b0d11e64
END
  passes_only_whole
  write aes/aes-192-ctr.txt <<END
[DECRYPT]
KEY = $(constant aes_modes key_192)
IV = $(constant aes_modes first_counter)
CIPHERTEXT = $(constant aes_modes ctr_192)
PLAINTEXT = $(constant aes_modes modes_plaintext)
END
  passes_only_whole
}

gcm_case() {
  printf '[%s]\n' 'Keylen = 256' 'IVlen = 96' 'PTlen = 480' 'AADlen = 160' 'Taglen = 128'
  for pair in Key:gcm_secret IV:gcm_nonce AAD:gcm_associated_data CT:ciphertext_256 \
    PT:gcm_plaintext Tag:tag_256; do
    echo "${pair%:*} = $(constant aes_gcm "${pair#*:}")"
  done
}

@test "GCM files are checked, and a genuine message marked FAIL fails" {
  for name in gcmEncryptExtIV256 gcmDecrypt256; do
    write "aes-gcm/$name.rsp" < <(gcm_case)
    passes_only_whole
  done
  { gcm_case && echo FAIL; } | write aes-gcm/gcmDecrypt256.rsp
  ends_on 1 '0 passed, 1 failed, 0 skipped'
  contains "$output" 'accepted, but must be refused'
  sed -i 's/^Tag = 7/Tag = 8/' set/aes-gcm/gcmDecrypt256.rsp
  ends_on 0 '1 passed, 0 failed, 0 skipped'
}

@test "CCM, CMAC and key wrap files are checked" {
  write aes-ccm/DVPT192.rsp <<END
[Alen = 32, Plen = 24, Nlen = 13, Tlen = 16]

Key = $(constant aes_ccm ccm_key_192)

Nonce = $(constant aes_ccm ccm_nonce_192)
Adata = $(constant aes_ccm ccm_data_192)
CT = $(constant aes_ccm ccm_ciphertext_192)$(constant aes_ccm ccm_tag_192)
Result = Pass
Payload = $(constant aes_ccm ccm_plaintext_192)
END
  passes_only_whole
  write cmac/CMACGenAES256.rsp <<END
Mlen = 40
Tlen = 16
Key = $(constant aes_cmac cmac_key_256)
Msg = $(constant aes_cmac cmac_text)
Mac = $(constant aes_cmac cmac_tag_256)
END
  passes_only_whole
  write keywrap/KWP_AD_192.txt <<END
[PLAINTEXT LENGTH = 160]
K = $(constant aes_key_wrap kwp_key)
C = $(constant aes_key_wrap kwp_wrapped)
P = $(constant aes_key_wrap kwp_secret)
END
  passes_only_whole
}

@test "DES, SM4 and ARC4 files are checked" {
  write des/TCBCvartext.rsp <<END
[DECRYPT]
KEYs = $(constant legacy_ciphers des_key)
IV = $(constant legacy_ciphers des_iv)
CIPHERTEXT = $(constant legacy_ciphers des_answer)
PLAINTEXT = $(constant legacy_ciphers des_input)
END
  passes_only_whole
  write sm4/evpciph_sm4.txt <<END
Cipher = SM4-ECB
Key = $(constant sm4 sm4_key)
Plaintext = $(constant sm4 sm4_key)
Ciphertext = $(constant sm4 sm4_ecb_answer)
END
  passes_only_whole
  write arc4/rfc-6229-128.txt <<END
KEY = $(constant legacy_ciphers arc4_key)
OFFSET = 0
PLAINTEXT = 00000000000000000000000000000000
CIPHERTEXT = $(constant legacy_ciphers arc4_stream)
END
  passes_only_whole
}

@test "hash, HMAC, HKDF and DRBG files are checked" {
  write sha2/SHA384LongMsg.rsp <<<$'Len = 24\nMsg = 616263\nMD = '"$(constant sha2 abc_384)"
  passes_only_whole
  write hmac/HMAC.rsp <<END
[L=32]
Tlen = 16
Key = 4a656665
Msg = 616263
Mac = $(printf abc | openssl dgst -sha256 -hmac Jefe -r | cut -c-32)
END
  passes_only_whole
  write kdf/rfc-5869-HKDF-SHA256.txt <<END
Hash = SHA-256
IKM = $(constant hkdf hkdf_secret)
salt = $(constant hkdf hkdf_salt)
info = $(constant hkdf hkdf_info)
L = 42

PRK = 077709362c2e32df0ddc3f0dc47bba6390b6c73bb50f9c3122ec844ad7c2b3e5
OKM = $(constant hkdf hkdf_derived)
END
  passes_only_whole
  write drbg/pr_false/HMAC_DRBG.rsp <<END
[SHA-256]
[PredictionResistance = False]
[ReturnedBitsLen = 1024]
EntropyInput = $(constant hmac_drbg drbg_entropy)
Nonce = $(constant hmac_drbg drbg_nonce)
PersonalizationString = $(constant hmac_drbg personalization)
EntropyInputReseed = $(constant hmac_drbg reseed_entropy)
AdditionalInputReseed = $(constant hmac_drbg reseed_input)
AdditionalInput = $(constant hmac_drbg first_input)
AdditionalInput = $(constant hmac_drbg second_input)
ReturnedBits = $(constant hmac_drbg second_output)
END
  passes_only_whole
}

@test "SHA-3 and SHAKE Monte Carlo files are checked" {
  write sha3/SHA3_256Monte.rsp <<END
Seed = aa64f7245e2177c654eb4de360da8761a516fdc7578c3498c5e582e096b8730c

COUNT = 0
MD = 225cbac2be6f329d94228c5360a1c177bc495a761c442a1771b1d18555c309a5
END
  passes_only_whole
  write sha3/SHAKE128Monte.rsp <<END
[Minimum Output Length (bits) = 128]
[Maximum Output Length (bits) = 1120]
Msg = c8b310cb97efa3855434998fa81c7674

COUNT = 0
Output = fe8c476993b47b10c98303a04c6212dfb341426d748d3926140aee0a151fc80fa1
END
  passes_only_whole
}

@test "Ascon and PBKDF2 files are checked" {
  write ascon/LWC_AEAD_KAT_128_128.txt <<END
Key = $(constant ascon ascon_secret)
Nonce = $(constant ascon ascon_nonce)
PT = $(constant ascon ascon_plaintext)
AD = $(constant ascon ascon_associated_data)
CT = $(constant ascon ascon_ciphertext)$(constant ascon ascon_tag)
END
  passes_only_whole
  write kdf/rfc-6070-PBKDF2-SHA1.txt <<'END'
PASSWORD = pass\0word
SALT = sa\0lt
ITERATIONS = 4096
LENGTH = 16
DERIVED_KEY = 56fa6aa75548099dcc37d7f03425e0c3
END
  passes_only_whole
}

@test "ECDSA, X25519 and RSA files are checked" {
  write ecdsa/ecdsa_rfc6979.vec <<END
Group = secp384r1
X = 0x$(constant ecdsa scalar_384)
Msg = 73616D706C65

Hash = SHA-384
Signature = $(constant ecdsa signature_384)
END
  passes_only_whole
  write xdh/x25519-rfc7748.txt <<END
INPUT_SCALAR = $(constant x25519 alice_private)
INPUT_U = $(constant x25519 bob_public)
OUTPUT_U = $(constant x25519 shared_secret)
END
  passes_only_whole

  openssl genrsa -out key.pem 1024
  write rsa/SigGen15_186-3.txt <<END
[mod = 1024]
n = $(openssl rsa -in key.pem -noout -modulus | cut -d= -f2)

e = 10001

SHAAlg = SHA256
Msg = 616263
S = $(printf abc | openssl dgst -sha256 -sign key.pem -hex -r | cut -d' ' -f1)
END
  passes_only_whole
}

@test "EdDSA and X448 files are checked" {
  write eddsa/ed448-rfc8032.txt <<END
SECRET = $(constant eddsa seed)
PUBLIC = $(constant eddsa public_key)
MESSAGE = $(constant eddsa message)
CONTEXT = $(constant eddsa context)
SIGNATURE = $(constant eddsa signature)
END
  passes_only_whole
  write xdh/x448-rfc7748.txt <<END
INPUT_SCALAR = $(constant x448 scalar)
INPUT_U = $(constant x448 point)
OUTPUT_U = $(constant x448 product)
END
  passes_only_whole

  last_bytes() { tail -c "$1" | od -An -v -tx1 | tr -d ' \n'; }
  openssl genpkey -algorithm ed25519 -out key.pem
  printf abc >message
  seed="$(openssl pkey -in key.pem -outform DER | last_bytes 32)"
  public="$(openssl pkey -in key.pem -pubout -outform DER | last_bytes 32)"
  signature="$(openssl pkeyutl -sign -rawin -inkey key.pem -in message | last_bytes 64)"
  write eddsa/sign.input <<END
$seed$public:$public:616263:${signature}616263:
$seed$public:$public:616264:${signature}616264:
$seed$public:$public:616263:${signature}61
END
  ends_on 1 '1 passed, 2 failed, 0 skipped'
}

@test "SM2 files are checked" {
  write sm2/sm2_sig.vec <<END
x = 0x$(constant sm2 scalar)
Ident = 1234567812345678
Msg = $(constant sm2 message)
Nonce = $(constant sm2 nonce)
Signature = $(constant sm2 signature)
END
  passes_only_whole
  write sm2/gbt32918.5.txt <<END
[Encryption]
d = $(constant sm2 scalar)
Public = $(constant sm2 point)
Msg = $(constant sm2 plaintext)
k = $(constant sm2 nonce)
C1C3C2 = $(constant sm2 ciphertext)
END
  passes_only_whole
}

@test "DSA, Diffie-Hellman and OAEP files are checked" {
  write dsa/dsa_rfc6979.vec <<END
P = 0x$(constant finite_field dsa_p)
Q = 0x$(constant finite_field dsa_q)
G = 0x$(constant finite_field dsa_g)
X = 0x$(constant finite_field dsa_x)
Msg = 73616D706C65

Hash = SHA-256
Signature = $(constant finite_field dsa_signature)
END
  passes_only_whole
  write dh/RFC5114.txt <<END
P = $(constant finite_field dh_p)
Q = $(constant finite_field dh_q)
G = $(constant finite_field dh_g)

YstatCAVS = $(constant finite_field dh_peer)
XstatIUT = $(constant finite_field dh_x)
YstatIUT = $(constant finite_field dh_y)
Result = P (0 - Correct)
Z = $(constant finite_field dh_secret)
END
  passes_only_whole

  field() { printf '# %s:\n%s\n\n' "$1" "$(constant rsa_encryption "$2")"; }
  {
    field Modulus example_modulus && field 'Public exponent' example_public_exponent
    field Exponent example_private_exponent && field 'Prime 1' example_prime1
    field 'Prime 2' example_prime2
    printf '# %s:\n%s\n\n' \
      'Prime exponent 1' e12bf1718e9cef5599ba1c3882fe8046a90874eefce8f2ccc20e4f2741fb0a33a3848aec9c9305fbecbd2d76819967d4671acc6431e4037968db37878e695c1 \
      'Prime exponent 2' 95297b0f95a2fa67d00707d609dfd4fc05c89dafc2ef6d6ea55bec771ea333734d9251e79082ecda866efef13c459e1a631386b7e354c899f5f112ca85d71583 \
      Coefficient 4f456c502493bdc0ed2ab756a3a6ed4d67352a697d4216e93212b127a63d5411ce6fa98d5dbefd73263e3728142743818166ed7dd63687dd2a8ca1d2f4fbd8e1
    field Message example_message && field Seed oaep_seed && field Encryption oaep_ciphertext
  } >example
  write rsa/oaep-vect.txt <example
  passes_only_whole
}

@test "a verdict that is wrong either way fails" {
  point="$(constant ecdsa point_256)"
  key_case() { printf 'Qx = %s\nQy = %s\nResult = %s\n\n' "${point:2:64}" "$1" "$2"; }
  { echo '[P-256]' && key_case "${point:66}" P && key_case 5 F; } | write ecdsa/PKV.rsp
  ends_on 0 '2 passed, 0 failed, 0 skipped'
  { echo '[P-256]' && key_case "${point:66}" F && key_case 5 P; } | write ecdsa/PKV.rsp
  ends_on 1 '0 passed, 2 failed, 0 skipped'
}

@test "ACVP's pairs of ML-KEM files, and ML-DSA stanzas, are checked" {
  need_new_openssl
  seed="$(printf %064d 7)"
  hex_tail() { tail -c "$1" "$2" | od -An -v -tx1 | tr -d ' \n'; }
  generate() {
    new_openssl genpkey -algorithm "$1" -pkeyopt "hexseed:$2" -outform DER -out key -outpubkey public
  }

  generate ML-DSA-44 "$seed"
  printf abc >message
  new_openssl pkeyutl -sign -inkey key -in message -out signature
  write ml-dsa/evppkey_ml_dsa_sigver.txt <<END
PublicKeyRaw = one:ML-DSA-44:$(hex_tail 1312 public)

Verify-Message-Public = ML-DSA-44:one
Input = 616263
Output = $(hex_tail 2420 signature)
END
  ends_on 0 '1 passed, 0 failed, 0 skipped'
  sed -i 's/^Input = 61/Input = 62/' "$file"
  ends_on 1 '0 passed, 1 failed, 0 skipped'
  rm "$file"

  generate ML-KEM-512 "$seed$seed"
  new_openssl pkeyutl -encap -inkey key -pkeyopt "hexikme:$seed" -out ciphertext -secret secret
  write ml-kem/encapDecap_prompt.json <<END
{"mode": "encapDecap", "testGroups": [{"parameterSet": "ML-KEM-512", "function": "encapsulation",
  "tests": [{"tcId": 1, "ek": "$(hex_tail 800 public)", "m": "$seed"}]}]}
END
  ends_on 1 '0 passed, 1 failed, 0 skipped'
  write ml-kem/encapDecap_expectedResults.json <<END
{"testGroups": [{"tests": [{"tcId": 1, "c": "$(hex_tail 768 ciphertext)", "k": "$(hex_tail 32 secret)"}]}]}
END
  ends_on 0 '1 passed, 0 failed, 0 skipped'
  sed -i "s/$(hex_tail 32 secret)/$seed/" "$file"
  ends_on 1 '0 passed, 1 failed, 0 skipped'
}
