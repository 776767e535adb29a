#include "ferrule/selftest/selftest.hpp"

namespace ferrule::selftest {
namespace {

// clang-format off
constexpr Test tests[] = {
    {"aes-ecb", aes_ecb},
    {"aes-cbc", aes_cbc},
    {"aes-ctr", aes_ctr},
    {"aes-gcm", aes_gcm},
    {"aes-ccm", aes_ccm},
    {"aes-cmac", aes_cmac},
    {"aes-key-wrap", aes_key_wrap},
    {"sm4", sm4},
    {"sm4-gcm", sm4_gcm},
    {"sm4-ccm", sm4_ccm},
    {"des", des},
    {"3des", triple_des},
    {"arc4", arc4},
    {"chacha20", chacha20},
    {"poly1305", poly1305},
    {"chacha20-poly1305", chacha20_poly1305},
    {"sha224", sha224},
    {"sha256", sha256},
    {"sha384", sha384},
    {"sha512", sha512},
    {"sha512-224", sha512_224},
    {"sha512-256", sha512_256},
    {"sha3-224", sha3_224},
    {"sha3-256", sha3_256},
    {"sha3-384", sha3_384},
    {"sha3-512", sha3_512},
    {"shake128", shake128},
    {"shake256", shake256},
    {"sm3", sm3},
    {"md5", md5},
    {"sha1", sha1},
    {"ascon-hash256", ascon_hash256},
    {"ascon-aead128", ascon_aead128},
    {"hmac-sha256", hmac_sha256},
    {"hmac-sha384", hmac_sha384},
    {"hkdf-sha256", hkdf_sha256},
    {"pbkdf2-sha256", pbkdf2_sha256},
    {"tls12-prf-sha256", tls12_prf_sha256},
    {"hmac-drbg-sha256", hmac_drbg_sha256},
    {"ctr-drbg-aes256", ctr_drbg_aes256},
    {"ecdsa-p256", ecdsa_p256},
    {"ecdsa-p384", ecdsa_p384},
    {"ecdh-p256", ecdh_p256},
    {"ecdh-p384", ecdh_p384},
    {"x25519", x25519},
    {"x448", x448},
    {"ed25519", ed25519},
    {"ed448", ed448},
    {"ml-kem-512", ml_kem_512},
    {"ml-kem-768", ml_kem_768},
    {"ml-kem-1024", ml_kem_1024},
    {"ml-dsa-44", ml_dsa_44},
    {"ml-dsa-65", ml_dsa_65},
    {"ml-dsa-87", ml_dsa_87},
    {"rsa-pkcs1", rsa_pkcs1},
    {"rsa-pss", rsa_pss},
};
// clang-format on

}  // namespace

std::span<const Test> all() { return tests; }

}  // namespace ferrule::selftest
