// A PSA key behind the C API's signing callback.
#include "psa/calls.hpp"
#include "psa/ferrule.h"

namespace ferrule::psa {
namespace {

// The policy picks among the kinds of ECDSA and of PSS, whose signatures a peer cannot tell apart.
psa_algorithm_t algorithm_for(const ferrule_signing_t& signing, psa_algorithm_t policy) {
  const std::size_t size = signing.input.size;
  const psa_algorithm_t hash = size == 32   ? PSA_ALG_SHA_256
                               : size == 48 ? PSA_ALG_SHA_384
                                            : PSA_ALG_SHA_512;
  switch (signing.algorithm) {
    case FERRULE_SIGN_ECDSA:
      if (policy == PSA_ALG_ECDSA_ANY) return policy;
      return PSA_ALG_IS_DETERMINISTIC_ECDSA(policy) ? PSA_ALG_DETERMINISTIC_ECDSA(hash)
                                                    : PSA_ALG_ECDSA(hash);
    case FERRULE_SIGN_RSA_PSS:
      return PSA_ALG_IS_RSA_PSS_ANY_SALT(policy) ? PSA_ALG_RSA_PSS_ANY_SALT(hash)
                                                 : PSA_ALG_RSA_PSS(hash);
    case FERRULE_SIGN_RSA_PKCS1: return PSA_ALG_RSA_PKCS1V15_SIGN(hash);
    default: return PSA_ALG_PURE_EDDSA;
  }
}

ferrule_status_t sign_for_connection(void* context, ferrule_signing_t* signing) {
  const auto key = static_cast<psa_key_id_t>(reinterpret_cast<std::uintptr_t>(context));
  psa_key_attributes_t attributes = PSA_KEY_ATTRIBUTES_INIT;
  psa_status_t status = psa_get_key_attributes(key, &attributes);
  if (status == PSA_SUCCESS) {
    const psa_algorithm_t algorithm = algorithm_for(*signing, attributes.algorithm);
    const auto sign = algorithm == PSA_ALG_PURE_EDDSA ? psa_sign_message : psa_sign_hash;
    status = sign(key, algorithm, signing->input.data, signing->input.size, signing->output.data,
                  signing->output.size, &signing->written);
  }
  switch (status) {
    case PSA_SUCCESS: return FERRULE_OK;
    case PSA_ERROR_INVALID_HANDLE:
    case PSA_ERROR_NOT_PERMITTED:
    case PSA_ERROR_INVALID_ARGUMENT:
    case PSA_ERROR_NOT_SUPPORTED: return ferrule_status_psa_key_unusable;
    case PSA_ERROR_INSUFFICIENT_ENTROPY: return ferrule_status_entropy_unavailable;
    case PSA_ERROR_CONNECTION_BUSY: return ferrule_status_engine_busy;
    default: return ferrule_status_engine_fault;
  }
}

}  // namespace
}  // namespace ferrule::psa

ferrule_signer_t ferrule_psa_signer(psa_key_id_t key) {
  ferrule_signer_t signer{};
  signer.sign = &ferrule::psa::sign_for_connection;
  signer.context = reinterpret_cast<void*>(std::uintptr_t{key});
  return signer;
}
