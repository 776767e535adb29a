// Known-answer tests, for start-up or for bringing up a board. Each function links only its own
// algorithm, runs it on `route` in every direction, and sees that a forgery is refused.
//
// A wrong answer is Status::self_test_failed. Any other error is the operation's own, such as
// no_engine on a route that cannot run it.
#pragma once

#include <span>

#include "ferrule/base/status.hpp"
#include "ferrule/job/route.hpp"

namespace ferrule::selftest {

// Each with keys of 128, 192 and 256 bits.
Status aes_ecb(Route route = {});
Status aes_cbc(Route route = {});
Status aes_ctr(Route route = {});
Status aes_gcm(Route route = {});
Status aes_ccm(Route route = {});

Status aes_cbc_pkcs7(Route route = {});
Status aes_cmac(Route route = {});
Status aes_key_wrap(Route route = {});  // KW and KWP.
Status sm4(Route route = {});           // ECB, CBC and CTR.
Status sm4_gcm(Route route = {});
Status sm4_ccm(Route route = {});
Status des(Route route = {});  // In CBC, as is the next.
Status triple_des(Route route = {});
Status arc4(Route route = {});
Status chacha20(Route route = {});
Status poly1305(Route route = {});
Status chacha20_poly1305(Route route = {});

// The ciphers of table_ciphers.hpp, whose tables take RAM.
Status aes_tables(Route route = {});
Status sm4_tables(Route route = {});
Status triple_des_tables(Route route = {});

Status sha224(Route route = {});
Status sha256(Route route = {});
Status sha384(Route route = {});
Status sha512(Route route = {});
Status sha512_224(Route route = {});
Status sha512_256(Route route = {});
Status sha3_224(Route route = {});
Status sha3_256(Route route = {});
Status sha3_384(Route route = {});
Status sha3_512(Route route = {});
Status shake128(Route route = {});
Status shake256(Route route = {});
Status sm3(Route route = {});
Status md5(Route route = {});
Status sha1(Route route = {});
Status ascon_hash256(Route route = {});
Status ascon_aead128(Route route = {});

Status hmac_md5(Route route = {});
Status hmac_sha1(Route route = {});
Status hmac_sha224(Route route = {});
Status hmac_sha256(Route route = {});
Status hmac_sha384(Route route = {});
Status hmac_sha512(Route route = {});
Status hmac_sha3_256(Route route = {});
Status hmac_sm3(Route route = {});
Status hkdf_sha256(Route route = {});
Status pbkdf2_sha256(Route route = {});
Status tls12_prf_sha256(Route route = {});
Status hmac_drbg_sha256(Route route = {});
Status ctr_drbg_aes256(Route route = {});

Status ecdsa_p256(Route route = {});
Status ecdsa_p384(Route route = {});
Status ecdsa_p521(Route route = {});
Status ecdsa_brainpool256(Route route = {});
Status ecdsa_brainpool384(Route route = {});
Status ecdsa_brainpool512(Route route = {});
Status ecdh_p256(Route route = {});
Status ecdh_p384(Route route = {});
Status ecdh_p521(Route route = {});
Status ecdh_brainpool256(Route route = {});
Status ecdh_brainpool384(Route route = {});
Status ecdh_brainpool512(Route route = {});
Status ecdh_sm2(Route route = {});
Status sm2_signature(Route route = {});
Status sm2_encryption(Route route = {});
Status sm2_key_agreement(Route route = {});
Status x25519(Route route = {});
Status x448(Route route = {});
Status ed25519(Route route = {});
Status ed448(Route route = {});

// Each generates a key from a seed, and uses it both ways.
Status ml_kem_512(Route route = {});
Status ml_kem_768(Route route = {});
Status ml_kem_1024(Route route = {});
Status ml_dsa_44(Route route = {});
Status ml_dsa_65(Route route = {});
Status ml_dsa_87(Route route = {});

// Verification, with a 2048-bit key and SHA-256.
Status rsa_pkcs1(Route route = {});
Status rsa_pss(Route route = {});
// PKCS #1 v1.5, with the same key and hash as rsa_pkcs1.
Status rsa_signing(Route route = {});
// With 1024-bit keys and groups, which are quick. OAEP uses SHA-1.
Status rsa_oaep(Route route = {});
Status rsa_pkcs1_encryption(Route route = {});
Status dsa(Route route = {});
Status dh(Route route = {});

struct Test {
  const char* name;  // Such as "aes-gcm".
  Status (*run)(Route route);
};

// Every test above. Calling this links every algorithm; on a small part, list your own.
std::span<const Test> all();

}  // namespace ferrule::selftest
