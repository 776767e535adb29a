// RSA keys are kept as PKCS #1 DER, and read again for each use.
#include "psa/crypto.h"

#if FERRULE_PSA_HAS_RSA

#include "crypto/big_endian.hpp"
#include "crypto/rsa_encoding.hpp"
#include "ferrule/crypto/rsa_encryption.hpp"
#include "ferrule/crypto/rsa_signing.hpp"
#include "pki/keys/pkcs1.hpp"
#include "psa/asymmetric.hpp"
#include "psa/hashes.hpp"
#include "psa/random.hpp"

namespace ferrule::psa::rsa {
namespace {

constexpr bool has_pairs = FERRULE_PSA_WANTS(KEY_TYPE_RSA_KEY_PAIR);
constexpr bool has_pkcs1_signing = FERRULE_PSA_WANTS(ALG_RSA_PKCS1V15_SIGN);
constexpr bool has_pkcs1_encryption = FERRULE_PSA_WANTS(ALG_RSA_PKCS1V15_CRYPT);
constexpr bool has_pss = FERRULE_PSA_WANTS(ALG_RSA_PSS), has_oaep = FERRULE_PSA_WANTS(ALG_RSA_OAEP);

using Number = std::array<std::uint8_t, FERRULE_PSA_BYTES(FERRULE_PSA_RSA_MAX_BITS)>;

psa_status_t check_bits(std::size_t bits) {
  return require(bits >= FERRULE_PSA_RSA_MIN_BITS && bits <= FERRULE_PSA_RSA_MAX_BITS,
                 PSA_ERROR_NOT_SUPPORTED);
}

psa_status_t read_numbers(psa_key_type_t type, Bytes der, RsaComponents& numbers) {
  Reader reader{der};
  if (type == PSA_KEY_TYPE_RSA_PUBLIC_KEY) {
    numbers = pki::read_pkcs1_public(reader);
  } else if (!has_pairs || pki::read_pkcs1_private(reader, numbers) != Status::ok) {
    return PSA_ERROR_NOT_SUPPORTED;
  }
  return require(reader.finish() == Status::ok);
}

psa_status_t load_public(legacy::RsaPublicKey& object, const Key& key) {
  RsaComponents numbers;
  FERRULE_PSA_TRY(read_numbers(key.type(), key.material(), numbers));
  return to_psa(object.set(numbers.modulus, numbers.public_exponent));
}

psa_status_t load_pair(legacy::RsaPrivateKey& object, const Key& key) {
  RsaComponents numbers;
  FERRULE_PSA_TRY(read_numbers(key.type(), key.material(), numbers));
  return to_psa(object.set(numbers));
}

// The salt is as long as the digest, or as the key has room for.
PssOptions pss_options(const HashAlgorithm& hash, std::size_t bits) {
  const bool has_room = FERRULE_PSA_BYTES(bits - 1) >= 2U * hash.digest_size + 2;
  return {has_room ? hash.digest_size : FERRULE_PSA_BYTES(bits - 1) - hash.digest_size - 2};
}

// RFC 8017, 9.2, where the caller has made the DigestInfo.
psa_status_t pad_raw(Bytes input, MutableBytes encoded) {
  FERRULE_PSA_TRY(require(input.size() <= encoded.size() - 11));
  for (std::uint8_t& byte : encoded) byte = 0xff;
  encoded[0] = 0;
  encoded[1] = 1;
  encoded.last(input.size() + 1).front() = 0;
  copy_bytes(input, encoded.last(input.size()));
  return PSA_SUCCESS;
}

psa_status_t sign_raw(const RsaPrivateKey& pair, Bytes input, Random& random,
                      const Output& output) {
  Number storage;
  const MutableBytes encoded{storage.data(), pair.signature_size()};
  FERRULE_PSA_TRY(pad_raw(input, encoded));
  FERRULE_PSA_TRY(output.holds(encoded.size()));
  detail::RawRsaOperation operation{pair, encoded, random};
  FERRULE_PSA_TRY(operation.wait());
  return output.put(operation.result());
}

psa_status_t verify_raw(const RsaPublicKey& key, Bytes input, Bytes signature) {
  const std::size_t size = key.signature_size();
  Number expected, recovered;
  FERRULE_PSA_TRY(pad_raw(input, {expected.data(), size}));
  // Both are public.
  FERRULE_PSA_TRY(
      require(signature.size() == size && detail::is_less(signature, key.modulus()).declassify(),
              PSA_ERROR_INVALID_SIGNATURE));
  job::ModExp power{
      key.route(), key.modulus(), key.exponent(), signature, {recovered.data(), size}};
  FERRULE_PSA_TRY(job::complete(power));
  return compare({expected.data(), size}, power.result);
}

psa_status_t signature_refusal(psa_algorithm_t algorithm) {
  const bool is_rsa = PSA_ALG_IS_RSA_PKCS1V15_SIGN(algorithm) || PSA_ALG_IS_RSA_PSS(algorithm);
  return is_rsa ? PSA_ERROR_NOT_SUPPORTED : PSA_ERROR_INVALID_ARGUMENT;
}

}  // namespace

psa_status_t measure(psa_key_type_t type, Bytes key, std::size_t& bits) {
  RsaComponents numbers;
  FERRULE_PSA_TRY(read_numbers(type, key, numbers));
  FERRULE_PSA_TRY(settle_bits(bits, detail::bit_length(numbers.modulus)));
  FERRULE_PSA_TRY(check_bits(bits));
  if (!has_pairs || type == PSA_KEY_TYPE_RSA_PUBLIC_KEY) {
    return to_psa(legacy::RsaPublicKey{numbers.modulus, numbers.public_exponent}.status());
  }
  // The C++ API would work out a number that is zero, at each use.
  for (const auto field : pki::rsa_fields) FERRULE_PSA_TRY(require(!(numbers.*field).empty()));
  return to_psa(legacy::RsaPrivateKey{numbers}.status());
}

psa_status_t generate(Key& pair) {
  if (!has_pairs || pair.bits() % 16 != 0) return PSA_ERROR_NOT_SUPPORTED;
  FERRULE_PSA_TRY(check_bits(pair.bits()));
  legacy::RsaPrivateKey object;
  const Generator random;
  FERRULE_PSA_TRY(object.generate(pair.bits(), *random));
  Writer writer{pair.storage};
  pki::write_pkcs1_private(writer, object.job_key());
  pair.size = writer.written().size();
  return to_psa(writer.status());
}

psa_status_t export_public(const Key& pair, const Output& output) {
  RsaComponents numbers;
  FERRULE_PSA_TRY(read_numbers(pair.type(), pair.material(), numbers));
  Writer writer{output.room()};
  pki::write_pkcs1_public(writer, numbers.modulus, numbers.public_exponent);
  return output.written(writer.status(), writer.size());
}

psa_status_t sign(const Key& pair, psa_algorithm_t algorithm, Bytes digest, const Output& output) {
  if (!has_pairs) return PSA_ERROR_NOT_SUPPORTED;
  legacy::RsaPrivateKey object;
  FERRULE_PSA_TRY(load_pair(object, pair));
  const Generator random;
  if (has_pkcs1_signing && algorithm == PSA_ALG_RSA_PKCS1V15_SIGN_RAW)
    return sign_raw(object, digest, *random, output);
  const HashAlgorithm* const hash = hash_of(algorithm);
  const std::size_t size = object.signature_size();
  if (has_pkcs1_signing && hash != nullptr && PSA_ALG_IS_RSA_PKCS1V15_SIGN(algorithm)) {
    return output.written(rsa_pkcs1_sign(object, *hash, digest, *random, output.room()), size);
  }
  if (has_pss && hash != nullptr && PSA_ALG_IS_RSA_PSS(algorithm)) {
    return output.written(rsa_pss_sign(object, *hash, digest, *random, output.room(),
                                       pss_options(*hash, pair.bits())),
                          size);
  }
  return signature_refusal(algorithm);
}

psa_status_t verify(const Key& key, psa_algorithm_t algorithm, Bytes digest, Bytes signature) {
  legacy::RsaPublicKey object;
  FERRULE_PSA_TRY(load_public(object, key));
  if (has_pkcs1_signing && algorithm == PSA_ALG_RSA_PKCS1V15_SIGN_RAW)
    return verify_raw(object, digest, signature);
  const HashAlgorithm* const hash = hash_of(algorithm);
  if (has_pkcs1_signing && hash != nullptr && PSA_ALG_IS_RSA_PKCS1V15_SIGN(algorithm)) {
    return to_psa(rsa_pkcs1_verify(object, *hash, digest, signature));
  }
  if (has_pss && hash != nullptr && PSA_ALG_IS_RSA_PSS(algorithm)) {
    const PssOptions options = PSA_ALG_IS_RSA_PSS_ANY_SALT(algorithm)
                                   ? PssOptions{PssOptions::any_salt}
                                   : pss_options(*hash, key.bits());
    return to_psa(rsa_pss_verify(object, *hash, digest, signature, options));
  }
  return signature_refusal(algorithm);
}

psa_status_t encrypt(const Key& key, psa_algorithm_t algorithm, Bytes input, Bytes label,
                     const Output& output) {
  legacy::RsaPublicKey object;
  FERRULE_PSA_TRY(load_public(object, key));
  const Generator random;
  const std::size_t size = object.signature_size();
  if (has_pkcs1_encryption && algorithm == PSA_ALG_RSA_PKCS1V15_CRYPT) {
    return output.written(legacy::rsa_pkcs1_encrypt(object, input, *random, output.room()), size);
  }
  const HashAlgorithm* const hash =
      has_oaep && PSA_ALG_IS_RSA_OAEP(algorithm) ? hash_of(algorithm) : nullptr;
  if (!has_oaep || hash == nullptr) return PSA_ERROR_NOT_SUPPORTED;
  return output.written(rsa_oaep_encrypt(object, *hash, input, *random, output.room(), {label}),
                        size);
}

psa_status_t decrypt(const Key& pair, psa_algorithm_t algorithm, Bytes input, Bytes label,
                     const Output& output) {
  if (!has_pairs) return PSA_ERROR_NOT_SUPPORTED;
  legacy::RsaPrivateKey object;
  FERRULE_PSA_TRY(load_pair(object, pair));
  const Generator random;
  const auto deliver = [&](Result<std::size_t> size) {
    return output.written(size.status(), size.value());
  };
  if (has_pkcs1_encryption && algorithm == PSA_ALG_RSA_PKCS1V15_CRYPT) {
    return deliver(detail::decrypt_pkcs1_or_fail(object, input, *random, output.room()));
  }
  const HashAlgorithm* const hash =
      has_oaep && PSA_ALG_IS_RSA_OAEP(algorithm) ? hash_of(algorithm) : nullptr;
  if (!has_oaep || hash == nullptr) return PSA_ERROR_NOT_SUPPORTED;
  return deliver(rsa_oaep_decrypt(object, *hash, input, *random, output.room(), {label}));
}

}  // namespace ferrule::psa::rsa

#endif
