#include "fuzz/fixtures.hpp"

#include <openssl/rand.h>

#include "base/memory.hpp"
#include "ferrule/crypto/hash.hpp"
#include "ferrule/crypto/rsa_signing.hpp"
#include "ferrule/pki/key_files.hpp"
#include "fuzz/transparent.hpp"

namespace ferrule::fuzz {

// The way that replaces this one needs a whole provider.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
void make_openssl_repeatable() {
  static test::Seeded seeded{2};
  static RAND_METHOD method{};
  method.bytes = [](unsigned char* output, int size) {
    seeded.fill({output, static_cast<std::size_t>(size)});
    return 1;
  };
  demand(RAND_set_rand_method(&method) == 1, "OpenSSL takes a generator");
}
#pragma GCC diagnostic pop

Buffer transparent_rsa_signature(const test::Signing& how) {
  RsaPrivateKey key;
  demand(pki::read_private_key(test::TestKey::two_prime_rsa().pkcs8(), key) == Status::ok,
         "the RSA key is read");
  const Buffer digest(sha256.digest_size, filler);
  Buffer signature(key.signature_size());
  const Status status = how.pss ? rsa_pss_sign(key, sha256, digest, constant_random(), signature)
                                : rsa_pkcs1_sign(key, sha256, digest, constant_random(), signature);
  demand(status == Status::ok, "the RSA key signs");
  return signature;
}

Buffer with_transparent_rsa(Buffer der, const test::Signing& how) {
  const Buffer signature = transparent_rsa_signature(how);
  copy_bytes(signature, MutableBytes{der}.last(signature.size()));
  return der;
}

}  // namespace ferrule::fuzz
