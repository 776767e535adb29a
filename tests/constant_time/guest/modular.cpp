// RSA, DSA and Diffie-Hellman. All of a private key is secret but its lengths and its public half.
#include "constant_time/guest/inputs.hpp"
#include "ferrule/crypto/dh.hpp"
#include "ferrule/crypto/dsa.hpp"
#include "ferrule/crypto/rsa_encryption.hpp"
#include "ferrule/crypto/rsa_signing.hpp"
#include "firmware/apps/bench/modular_inputs.hpp"

namespace ferrule::timing {
namespace {

using namespace app::bench;

template <const auto& Stored>
struct SecretRsaKey : legacy::RsaPrivateKey {
  static constexpr std::size_t size = Stored.size() / 3;

  explicit SecretRsaKey(bool has_primes = true) {
    auto copy = Stored;
    conceal(Bytes{copy}.subspan(size));
    RsaComponents numbers = rsa_numbers_in(copy);
    if (!has_primes) numbers.prime1 = numbers.prime2 = {};
    (void)set(numbers);
  }
};

template <const auto& Stored>
Status sign_pkcs1() {
  const SecretRsaKey<Stored> key;
  SecretRandom random;
  std::array<std::uint8_t, SecretRsaKey<Stored>::size> signature;
  return rsa_pkcs1_sign(key, sha256, Concealed<32>{}, random, signature);
}

Status sign_pss_in_steps() {
  const SecretRsaKey<rsa1024_key> key;
  SecretRandom random;
  std::array<std::uint8_t, 128> signature;
  return poll_to_end(RsaPssSigning{key, sha256, Concealed<32>{}, random, signature});
}

// With any other key than the given one, the padding is bad.
Status encrypt_oaep() {
  const SecretRsaKey<rsa1024_key> key;
  SecretRandom random;
  std::array<std::uint8_t, 128> sealed, opened;
  FERRULE_TRY(rsa_oaep_encrypt(key.public_key(), sha256, Concealed<20>{}, random, sealed));
  ct::declassify(sealed);
  return rsa_oaep_decrypt(key, sha256, sealed, random, opened).status();
}

Status encrypt_pkcs1() {
  const SecretRsaKey<rsa1024_key> key;
  SecretRandom random;
  std::array<std::uint8_t, 128> sealed, opened;
  FERRULE_TRY(legacy::rsa_pkcs1_encrypt(key.public_key(), Concealed<20>{}, random, sealed));
  ct::declassify(sealed);
  return legacy::rsa_pkcs1_decrypt(key, sealed, random, opened).status();
}

// Any seed will do. These were picked because they soon come to two primes.
template <std::size_t Bits, std::uint32_t Seed>
Status generate_rsa() {
  SecretRandom random{Seed};
  return legacy::RsaPrivateKey{}.generate(Bits, random);
}

template <class Parameters>
Status make_group_key(const Parameters& group, GroupPrivateKey<Parameters>& key) {
  SecretRandom random;
  FERRULE_TRY(key.generate(group, random));
  conceal(key.job_key().secret);
  return GroupPublicKey<Parameters>{}.derive(key);
}

template <const auto& Stored, std::size_t PrimeSize>
Status sign_dsa() {
  const legacy::DsaParameters group{group_numbers_in(Stored, PrimeSize)};
  legacy::DsaPrivateKey key;
  FERRULE_TRY(make_group_key(group, key));
  SecretRandom random;
  std::array<std::uint8_t, legacy::DsaParameters::max_signature_size> signature;
  FERRULE_TRY(legacy::dsa_sign(key, Concealed<32>{}, random, signature));
  return legacy::dsa_sign_deterministic(key, sha256, Concealed<32>{}, signature);
}

Status agree_in(const DhParameters& group) {
  DhPrivateKey key;
  FERRULE_TRY(make_group_key(group, key));
  std::array<std::uint8_t, DhParameters::max_bits / 8> secret;
  return dh(key, DhPublicKey{group, group.numbers().g}, secret);
}

constexpr Operation modular[] = {
    {"rsa1024-keygen", generate_rsa<1024, 2228>},
    {"rsa1024-import-without-primes", [] { return SecretRsaKey<rsa1024_key>{false}.status(); },
     Kind::large},
    {"rsa1024-import-pkcs1-sign", sign_pkcs1<rsa1024_key>},
    {"rsa1024-import-pss-sign-in-steps", sign_pss_in_steps},
    {"rsa1024-import-oaep", encrypt_oaep},
    {"rsa1024-import-pkcs1-encryption", encrypt_pkcs1},
    {"rsa2048-keygen", generate_rsa<2048, 162>, Kind::large},
    {"rsa2048-import-pkcs1-sign", sign_pkcs1<rsa2048_key>, Kind::large},
    {"rsa3072-import-pkcs1-sign", sign_pkcs1<rsa3072_key>, Kind::large},
    {"rsa4096-import-pkcs1-sign", sign_pkcs1<rsa4096_key>, Kind::large},
    {"dsa1024-keygen-sign", sign_dsa<dsa1024_group, 128>},
    {"dsa2048-keygen-sign", sign_dsa<dsa2048_group, 256>, Kind::large},
    {"dh1024-keygen-agree",
     [] { return agree_in(legacy::DhParameters{group_numbers_in(dsa1024_group, 128)}); }},
    {"ffdhe2048-keygen-agree", [] { return agree_in(ffdhe2048); }, Kind::large},
    {"ffdhe3072-keygen-agree", [] { return agree_in(ffdhe3072); }, Kind::large},
    {"ffdhe4096-keygen-agree", [] { return agree_in(ffdhe4096); }, Kind::large},
    {"ffdhe6144-keygen-agree", [] { return agree_in(ffdhe6144); }, Kind::large},
    {"ffdhe8192-keygen-agree", [] { return agree_in(ffdhe8192); }, Kind::large},
};

}  // namespace

constinit const Operations modular_operations{modular};

}  // namespace ferrule::timing
