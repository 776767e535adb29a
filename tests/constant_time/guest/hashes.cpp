// Hashes of secret messages, and what is built on them: MACs, key derivation and generators.
#include "constant_time/guest/inputs.hpp"
#include "ferrule/crypto/ctr_drbg.hpp"
#include "ferrule/crypto/hkdf.hpp"
#include "ferrule/crypto/hmac.hpp"
#include "ferrule/crypto/pbkdf2.hpp"
#include "ferrule/crypto/shake.hpp"
#include "ferrule/crypto/tls12_prf.hpp"

namespace ferrule::timing {
namespace {

using Derived = std::array<std::uint8_t, 100>;

template <const HashAlgorithm& Algorithm>
Status hash_and_hmac() {
  const Concealed<300> message;
  const Concealed<32> key;
  Derived output;
  FERRULE_TRY(hash(Algorithm, message, output));
  Hmac running{Algorithm, message};  // A key of more than a block is hashed first.
  running.update(Bytes{message}.first(5));
  running.update(message);
  FERRULE_TRY(running.finish(output));
  FERRULE_TRY(hmac(Algorithm, key, key, output));
  const Bytes tag = Bytes{output}.first(Algorithm.digest_size);
  conceal(tag);
  return hmac_verify(Algorithm, key, key, tag);
}

template <class Stream, auto InOneCall>
Status shake() {
  Concealed<300> message;
  FERRULE_TRY(InOneCall(message, message, {}));
  Stream stream;
  stream.update(Bytes{message}.first(5));
  stream.update(message);
  FERRULE_TRY(stream.squeeze(MutableBytes{message}.first(5)));
  return stream.squeeze(message);
}

template <const HashAlgorithm& Algorithm>
Status derive_keys() {
  const Concealed<48> secret, salt;
  Derived output;
  FERRULE_TRY(hkdf(Algorithm, salt, secret, public_bytes(10), output));
  FERRULE_TRY(hkdf_extract(Algorithm, salt, secret, output));
  FERRULE_TRY(hkdf_expand(Algorithm, secret, public_bytes(10), output));
  FERRULE_TRY(pbkdf2(Algorithm, secret, salt, 3, output));
  return tls12_prf(Algorithm, secret, "label", public_bytes(64), output);
}

template <std::size_t SeedSize, std::size_t NonceSize>
Status use_drbg(auto&& drbg) {
  const Concealed<SeedSize> entropy;
  const Bytes some = Bytes{entropy}.first(16);
  Derived output;
  FERRULE_TRY(drbg.instantiate(entropy, some.first(NonceSize), some));
  FERRULE_TRY(drbg.generate(output));
  FERRULE_TRY(drbg.reseed(entropy, some));
  return drbg.generate(output, some);
}

// With the health tests.
template <const DrbgMechanism& Mechanism>
Status draw() {
  SecretRandom random{1, Mechanism};
  Derived output;
  FERRULE_TRY(random.fill(output));
  FERRULE_TRY(random.reseed());
  return random.fill(output);
}

Status compare() {
  const Concealed<33> left;
  return expect_equal(left, Arbitrary<33>{});
}

constexpr Operation hashes[] = {
    {"equal-in-constant-time", compare},
    {"hash-hmac-md5", hash_and_hmac<legacy::md5>},
    {"hash-hmac-sha1", hash_and_hmac<legacy::sha1>},
    {"hash-hmac-sha224", hash_and_hmac<sha224>},
    {"hash-hmac-sha256", hash_and_hmac<sha256>},
    {"hash-hmac-sha384", hash_and_hmac<sha384>},
    {"hash-hmac-sha512", hash_and_hmac<sha512>},
    {"hash-hmac-sha512-224", hash_and_hmac<sha512_224>},
    {"hash-hmac-sha512-256", hash_and_hmac<sha512_256>},
    {"hash-hmac-sha3-224", hash_and_hmac<sha3_224>},
    {"hash-hmac-sha3-256", hash_and_hmac<sha3_256>},
    {"hash-hmac-sha3-384", hash_and_hmac<sha3_384>},
    {"hash-hmac-sha3-512", hash_and_hmac<sha3_512>},
    {"hash-hmac-sm3", hash_and_hmac<sm3>},
    {"hash-hmac-ascon", hash_and_hmac<ascon_hash256>},
    {"shake128", shake<Shake128, shake128>},
    {"shake256", shake<Shake256, shake256>},
    {"hkdf-pbkdf2-prf-sha256", derive_keys<sha256>},
    {"hkdf-pbkdf2-prf-sha384", derive_keys<sha384>},
    {"drbg-hmac", [] { return use_drbg<32, 16>(HmacDrbg{sha256}); }},
    {"drbg-ctr", [] { return use_drbg<32, 16>(CtrDrbg{16}); }},
    {"drbg-ctr-no-derivation",
     [] {
       return use_drbg<48, 0>(CtrDrbg{32, CtrDrbg::DerivationFunction::off});
     }},
    {"random-hmac", draw<hmac_drbg_sha256>},
    {"random-ctr", draw<ctr_drbg_aes256>},
};

}  // namespace

constinit const Operations hash_operations{hashes};

}  // namespace ferrule::timing
