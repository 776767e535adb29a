#include "psa/hashes.hpp"

#include "ferrule/crypto/shake.hpp"
#include "psa/calls.hpp"

namespace ferrule::psa {

const HashAlgorithm* hash_of(psa_algorithm_t algorithm) {
#define FERRULE_PSA_HASH(name, descriptor)                                   \
  if constexpr (FERRULE_PSA_WANTS(ALG_##name)) {                             \
    if ((algorithm & 0xff) == (PSA_ALG_##name & 0xff)) return &(descriptor); \
  }
  FERRULE_PSA_HASH(SHA_256, sha256)
  FERRULE_PSA_HASH(SHA_224, sha224)
  FERRULE_PSA_HASH(SHA_384, sha384)
  FERRULE_PSA_HASH(SHA_512, sha512)
  FERRULE_PSA_HASH(SHA_512_224, sha512_224)
  FERRULE_PSA_HASH(SHA_512_256, sha512_256)
  FERRULE_PSA_HASH(SHA3_224, sha3_224)
  FERRULE_PSA_HASH(SHA3_256, sha3_256)
  FERRULE_PSA_HASH(SHA3_384, sha3_384)
  FERRULE_PSA_HASH(SHA3_512, sha3_512)
  FERRULE_PSA_HASH(SM3, sm3)
  FERRULE_PSA_HASH(SHA_1, legacy::sha1)
  FERRULE_PSA_HASH(MD5, legacy::md5)
#undef FERRULE_PSA_HASH
  static_cast<void>(algorithm);
  return nullptr;
}

namespace {

using Digest = Secret<PSA_HASH_MAX_SIZE>;

constexpr bool has_shake = FERRULE_PSA_WANTS(ALG_SHAKE256_512);
constexpr std::size_t shake_size = 64;
constexpr std::uint64_t shake_kind = 2;

bool is_shake(psa_algorithm_t algorithm) { return has_shake && algorithm == PSA_ALG_SHAKE256_512; }

psa_status_t check_hash(psa_algorithm_t algorithm) {
  FERRULE_PSA_TRY(require(PSA_ALG_IS_HASH(algorithm)));
  const bool is_known = algorithm == PSA_ALG_GET_HASH(algorithm) && hash_of(algorithm) != nullptr;
  return require(is_known || is_shake(algorithm), PSA_ERROR_NOT_SUPPORTED);
}

// Gives the digest to `use`.
template <class Use>
psa_status_t with_digest(psa_algorithm_t algorithm, Bytes message, Use use) {
  FERRULE_PSA_TRY(check_hash(algorithm));
  Digest digest;
  if constexpr (has_shake) {
    if (is_shake(algorithm)) {
      FERRULE_PSA_TRY(shake256(message, digest.first(shake_size)));
      return use(digest.first(shake_size));
    }
  }
  const HashAlgorithm& descriptor = *hash_of(algorithm);
  FERRULE_PSA_TRY(hash(descriptor, message, digest));
  return use(digest.first(descriptor.digest_size));
}

template <class Use>
psa_status_t finish_hash(psa_hash_operation_t& operation, Use use) {
  Digest digest;
  if constexpr (has_shake) {
    if (operation.kind == shake_kind) {
      return conclude<Shake256>(operation, [&](Shake256& shake) {
        FERRULE_PSA_TRY(shake.squeeze(digest.first(shake_size)));
        return use(digest.first(shake_size));
      });
    }
  }
  return conclude<Hash>(operation, [&](Hash& running) {
    FERRULE_PSA_TRY(running.finish(digest));
    return use(digest.first(running.algorithm().digest_size));
  });
}

}  // namespace
}  // namespace ferrule::psa

using namespace ferrule;
using namespace ferrule::psa;

psa_status_t psa_hash_compute(psa_algorithm_t alg, const uint8_t* input, size_t input_length,
                              uint8_t* hash, size_t hash_size, size_t* hash_length) {
  const Output output{hash, hash_size, hash_length};
  return with_digest(alg, {input, input_length}, [&](Bytes digest) { return output.put(digest); });
}

psa_status_t psa_hash_compare(psa_algorithm_t alg, const uint8_t* input, size_t input_length,
                              const uint8_t* hash, size_t hash_length) {
  return with_digest(alg, {input, input_length}, [&](Bytes digest) {
    return compare(digest, {hash, hash_length});
  });
}

psa_status_t psa_hash_setup(psa_hash_operation_t* operation, psa_algorithm_t alg) {
  FERRULE_PSA_TRY(check_inactive(*operation));
  FERRULE_PSA_TRY(check_hash(alg));
  if (is_shake(alg)) {
    begin<Shake256>(*operation);
    operation->kind = shake_kind;
  } else {
    begin<Hash>(*operation, *hash_of(alg));
  }
  return PSA_SUCCESS;
}

psa_status_t psa_hash_update(psa_hash_operation_t* operation, const uint8_t* input,
                             size_t input_length) {
  const auto update = [&](auto& running) {
    running.update({input, input_length});
    return running.status();
  };
  if constexpr (has_shake) {
    if (operation->kind == shake_kind) return advance<Shake256>(*operation, update);
  }
  return advance<Hash>(*operation, update);
}

psa_status_t psa_hash_finish(psa_hash_operation_t* operation, uint8_t* hash, size_t hash_size,
                             size_t* hash_length) {
  const Output output{hash, hash_size, hash_length};
  return finish_hash(*operation, [&](Bytes digest) { return output.put(digest); });
}

psa_status_t psa_hash_verify(psa_hash_operation_t* operation, const uint8_t* hash,
                             size_t hash_length) {
  return finish_hash(*operation, [&](Bytes digest) {
    return compare(digest, {hash, hash_length});
  });
}

// No engine keeps any of a running hash, and its state does not point into itself.
psa_status_t psa_hash_clone(const psa_hash_operation_t* source_operation,
                            psa_hash_operation_t* target_operation) {
  FERRULE_PSA_TRY(require(source_operation->kind != 0, PSA_ERROR_BAD_STATE));
  FERRULE_PSA_TRY(check_inactive(*target_operation));
  *target_operation = *source_operation;
  return PSA_SUCCESS;
}

psa_status_t psa_hash_abort(psa_hash_operation_t* operation) { return end(*operation); }
