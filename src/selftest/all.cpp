#include "ferrule/selftest/selftest.hpp"

namespace ferrule::selftest {
namespace {

// clang-format off
constexpr Test tests[] = {
    {"aes-ecb", aes_ecb},
    {"aes-cbc", aes_cbc},
    {"aes-ctr", aes_ctr},
    {"aes-gcm", aes_gcm},
    {"chacha20-poly1305", chacha20_poly1305},
    {"sha224", sha224},
    {"sha256", sha256},
    {"sha384", sha384},
    {"sha512", sha512},
    {"hmac-sha256", hmac_sha256},
    {"hmac-sha384", hmac_sha384},
    {"hkdf-sha256", hkdf_sha256},
    {"hmac-drbg-sha256", hmac_drbg_sha256},
    {"ecdsa-p256", ecdsa_p256},
    {"ecdsa-p384", ecdsa_p384},
    {"ecdh-p256", ecdh_p256},
    {"ecdh-p384", ecdh_p384},
    {"x25519", x25519},
    {"rsa-pkcs1", rsa_pkcs1},
    {"rsa-pss", rsa_pss},
};
// clang-format on

}  // namespace

std::span<const Test> all() { return tests; }

}  // namespace ferrule::selftest
