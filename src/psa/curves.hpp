// The table of the curves that the settings enable. Each form of curve has the calls that suit it.
#pragma once

#include "ferrule/crypto/ecdh.hpp"
#include "ferrule/crypto/ecdsa.hpp"
#include "ferrule/crypto/eddsa.hpp"
#include "ferrule/crypto/x25519.hpp"
#include "ferrule/crypto/x448.hpp"
#include "psa/asymmetric.hpp"
#include "psa/hashes.hpp"
#include "psa/random.hpp"

namespace ferrule::psa::ecc {

inline constexpr bool has_pairs = FERRULE_PSA_WANTS(KEY_TYPE_ECC_KEY_PAIR);
inline constexpr bool has_ecdsa = FERRULE_PSA_WANTS(ALG_ECDSA);
inline constexpr bool has_deterministic_ecdsa = FERRULE_PSA_WANTS(ALG_DETERMINISTIC_ECDSA);
inline constexpr bool has_ed25519ph = FERRULE_PSA_WANTS(ALG_ED25519PH);
inline constexpr bool has_ed448ph = FERRULE_PSA_WANTS(ALG_ED448PH);

// The public half of either type of key.
template <class Private, class Public>
Status load_public(Public& object, const Key& key) {
  if constexpr (has_pairs) {
    if (PSA_KEY_TYPE_IS_KEY_PAIR(key.type())) {
      Private pair;
      FERRULE_TRY(load(pair, key.job_key()));
      return object.derive(pair);
    }
  }
  return object.set(key.material());
}

// What the forms that sign have in common.
template <class PrivateKey, class PublicKey>
struct SigningForm {
  static Status check_public(Bytes key) { return PublicKey{key}.status(); }
  static psa_status_t export_public(const Key& pair, const Output& output) {
    PublicKey half;
    FERRULE_PSA_TRY(load_public<PrivateKey>(half, pair));
    return output.put(half.bytes());
  }
};

template <class Curve>
struct Weierstrass : SigningForm<EcPrivateKey<Curve>, EcPublicKey<Curve>> {
  static Status check_private(Bytes key) { return detail::check_scalar(Curve::parameters, key); }

  static psa_status_t check_ecdsa(psa_algorithm_t algorithm) {
    FERRULE_PSA_TRY(require(PSA_ALG_IS_ECDSA(algorithm)));
    return require(PSA_ALG_IS_RANDOMIZED_ECDSA(algorithm) ? has_ecdsa : has_deterministic_ecdsa,
                   PSA_ERROR_NOT_SUPPORTED);
  }

  static psa_status_t sign(const Key& key, psa_algorithm_t algorithm, Bytes digest,
                           const Output& output) {
    FERRULE_PSA_TRY(check_ecdsa(algorithm));
    EcPrivateKey<Curve> pair;
    FERRULE_PSA_TRY(load(pair, key.job_key()));
    if constexpr (has_ecdsa) {
      if (PSA_ALG_IS_RANDOMIZED_ECDSA(algorithm)) {
        const Generator random;
        return output.written(ecdsa_sign(pair, digest, *random, output.room()),
                              Curve::signature_size);
      }
    }
    if constexpr (has_deterministic_ecdsa) {
      if (const HashAlgorithm* const hash = hash_of(algorithm)) {
        return output.written(ecdsa_sign_deterministic(pair, *hash, digest, output.room()),
                              Curve::signature_size);
      }
    }
    return PSA_ERROR_NOT_SUPPORTED;
  }

  static psa_status_t verify(const Key& key, psa_algorithm_t algorithm, Bytes digest,
                             Bytes signature) {
    FERRULE_PSA_TRY(check_ecdsa(algorithm));
    if constexpr (has_ecdsa || has_deterministic_ecdsa) {
      EcPublicKey<Curve> half;
      FERRULE_PSA_TRY(load_public<EcPrivateKey<Curve>>(half, key));
      return to_psa(ecdsa_verify(half, digest, signature));
    }
    return PSA_ERROR_NOT_SUPPORTED;
  }

  static Status agree(const Key& key, Bytes peer, MutableBytes secret) {
    EcPrivateKey<Curve> pair;
    FERRULE_TRY(load(pair, key.job_key()));
    return EcdhAgreement<Curve>{pair, peer, secret}.wait();
  }
};

// Any bytes of the right length are a private key of the other two forms, and measure() sees to
// that.
template <class Curve>
struct Edwards : SigningForm<EddsaPrivateKey<Curve>, EddsaPublicKey<Curve>> {
  static Status check_private(Bytes /*key*/) { return Status::ok; }

  static constexpr bool is_25519 = std::is_same_v<Curve, Ed25519>;
  static constexpr bool has_pure = FERRULE_PSA_WANTS(ALG_PURE_EDDSA);
  static constexpr bool has_prehashed = is_25519 ? has_ed25519ph : has_ed448ph;

  static psa_status_t check_eddsa(psa_algorithm_t algorithm) {
    if (algorithm == PSA_ALG_PURE_EDDSA) return require(has_pure, PSA_ERROR_NOT_SUPPORTED);
    FERRULE_PSA_TRY(require(algorithm == (is_25519 ? PSA_ALG_ED25519PH : PSA_ALG_ED448PH)));
    return require(has_prehashed, PSA_ERROR_NOT_SUPPORTED);
  }

  static psa_status_t sign(const Key& key, psa_algorithm_t algorithm, Bytes input,
                           const Output& output) {
    FERRULE_PSA_TRY(check_eddsa(algorithm));
    EddsaPrivateKey<Curve> pair;
    FERRULE_PSA_TRY(load(pair, key.job_key()));
    const Status status =
        algorithm == PSA_ALG_PURE_EDDSA
            ? eddsa_sign(pair, input, output.room())
            : EddsaSigning<Curve>{pair, detail::Prehashed{input}, output.room()}.wait();
    return output.written(status, Curve::signature_size);
  }

  static psa_status_t verify(const Key& key, psa_algorithm_t algorithm, Bytes input,
                             Bytes signature) {
    FERRULE_PSA_TRY(check_eddsa(algorithm));
    EddsaPublicKey<Curve> half;
    FERRULE_PSA_TRY(load_public<EddsaPrivateKey<Curve>>(half, key));
    if (algorithm == PSA_ALG_PURE_EDDSA) return to_psa(eddsa_verify(half, input, signature));
    return to_psa(EddsaVerification<Curve>{half, detail::Prehashed{input}, signature}.wait());
  }
};

template <class Private, auto DerivePublic, auto Multiply>
struct Montgomery {
  static Status check_private(Bytes /*key*/) { return Status::ok; }
  static Status check_public(Bytes /*key*/) { return Status::ok; }

  static psa_status_t export_public(const Key& key, const Output& output) {
    Private pair;
    FERRULE_PSA_TRY(load(pair, key.job_key()));
    return output.written(DerivePublic(pair, output.room()), FERRULE_PSA_BYTES(key.bits()));
  }

  static Status agree(const Key& key, Bytes peer, MutableBytes secret) {
    Private pair;
    FERRULE_TRY(load(pair, key.job_key()));
    return Multiply(pair, peer, secret);
  }
};

using Curve25519 = Montgomery<X25519PrivateKey, &x25519_public_key, &x25519>;
using Curve448 = Montgomery<X448PrivateKey, &x448_public_key, &x448>;

template <class Use>
psa_status_t with_curve([[maybe_unused]] psa_key_type_t type, [[maybe_unused]] std::size_t bits,
                        [[maybe_unused]] Use use) {
#define FERRULE_PSA_CURVE(family, size, ...)                                              \
  if constexpr (FERRULE_PSA_WANTS(ECC_##family##_##size)) {                               \
    if (PSA_KEY_TYPE_ECC_GET_FAMILY(type) == PSA_ECC_FAMILY_##family && bits == (size)) { \
      return use(__VA_ARGS__{});                                                          \
    }                                                                                     \
  }
  FERRULE_PSA_CURVE(SECP_R1, 256, Weierstrass<P256>)
  FERRULE_PSA_CURVE(SECP_R1, 384, Weierstrass<P384>)
  FERRULE_PSA_CURVE(SECP_R1, 521, Weierstrass<P521>)
  FERRULE_PSA_CURVE(BRAINPOOL_P_R1, 256, Weierstrass<BrainpoolP256r1>)
  FERRULE_PSA_CURVE(BRAINPOOL_P_R1, 384, Weierstrass<BrainpoolP384r1>)
  FERRULE_PSA_CURVE(BRAINPOOL_P_R1, 512, Weierstrass<BrainpoolP512r1>)
  FERRULE_PSA_CURVE(MONTGOMERY, 255, Curve25519)
  FERRULE_PSA_CURVE(MONTGOMERY, 448, Curve448)
  FERRULE_PSA_CURVE(TWISTED_EDWARDS, 255, Edwards<Ed25519>)
  FERRULE_PSA_CURVE(TWISTED_EDWARDS, 448, Edwards<Ed448>)
#undef FERRULE_PSA_CURVE
  return PSA_ERROR_NOT_SUPPORTED;
}

}  // namespace ferrule::psa::ecc
