// RSA-1024 decryption through the public API, for the kernels' rig to trace.
#include <new>

#include "ferrule/crypto/rsa_encryption.hpp"
#include "selftest/modular.hpp"

using namespace ferrule;

namespace {

constexpr std::size_t size = 128;

// The message's length, or the error negated.
std::uint32_t as_word(Result<std::size_t> result) {
  return result ? static_cast<std::uint32_t>(result.value())
                : -static_cast<std::uint32_t>(result.status());
}

}  // namespace

extern "C" {

std::uint32_t set_key(void* memory, const RsaComponents* components) {
  return static_cast<std::uint32_t>((new (memory) legacy::RsaPrivateKey{*components})->status());
}

std::uint32_t decrypt_oaep(const RsaPrivateKey* key, const std::uint8_t* ciphertext,
                           std::uint8_t* message) {
  selftest::FixedRandom random{Route{}};
  return as_word(rsa_oaep_decrypt(*key, sha256, {ciphertext, size}, random, {message, size}));
}

std::uint32_t decrypt_pkcs1(const RsaPrivateKey* key, const std::uint8_t* ciphertext,
                            std::uint8_t* message) {
  selftest::FixedRandom random{Route{}};
  return as_word(legacy::rsa_pkcs1_decrypt(*key, {ciphertext, size}, random, {message, size}));
}
}
