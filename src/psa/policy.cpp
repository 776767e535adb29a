#include "psa/policy.hpp"

namespace ferrule::psa {
namespace {

constexpr psa_key_usage_t known_usage =
    PSA_KEY_USAGE_EXPORT | PSA_KEY_USAGE_COPY | PSA_KEY_USAGE_CACHE | PSA_KEY_USAGE_ENCRYPT |
    PSA_KEY_USAGE_DECRYPT | PSA_KEY_USAGE_SIGN_MESSAGE | PSA_KEY_USAGE_VERIFY_MESSAGE |
    PSA_KEY_USAGE_SIGN_HASH | PSA_KEY_USAGE_VERIFY_HASH | PSA_KEY_USAGE_DERIVE |
    PSA_KEY_USAGE_VERIFY_DERIVATION;

bool is_minimum(psa_algorithm_t algorithm) { return (algorithm & FERRULE_PSA_AT_LEAST) != 0; }

unsigned tag_length(psa_key_type_t type, psa_algorithm_t algorithm) {
  // A wildcard's 0 is a bound, not the full length.
  if (is_minimum(algorithm)) return FERRULE_PSA_TAG_FIELD(algorithm);
  return PSA_MAC_LENGTH(type, 0, algorithm);
}

// Whether `wide` permits all that `narrow` does.
bool covers(psa_key_type_t type, psa_algorithm_t wide, psa_algorithm_t narrow) {
  if (wide == narrow) return true;
  if (wide == PSA_ALG_CCM_STAR_ANY_TAG) {
    return narrow == PSA_ALG_CCM_STAR_NO_TAG || narrow == PSA_ALG_CCM ||
           narrow == PSA_ALG_AEAD_WITH_SHORTENED_TAG(PSA_ALG_CCM, 4) ||
           narrow == PSA_ALG_AEAD_WITH_SHORTENED_TAG(PSA_ALG_CCM, 8);
  }
  if (PSA_ALG_IS_SIGN_HASH(wide)) {
    return wide == FERRULE_PSA_WITH_HASH(narrow, PSA_ALG_ANY_HASH) && narrow != PSA_ALG_ECDSA_ANY;
  }
  if (PSA_ALG_IS_STANDALONE_KEY_AGREEMENT(wide))
    return wide == PSA_ALG_KEY_AGREEMENT_GET_BASE(narrow);
  const bool has_tag = PSA_ALG_IS_MAC(wide) || PSA_ALG_IS_AEAD(wide);
  if (!has_tag || FERRULE_PSA_WITH_TAG(wide, 0) != FERRULE_PSA_WITH_TAG(narrow, 0)) return false;
  if (is_minimum(wide)) return tag_length(type, narrow) >= tag_length(type, wide);
  // A MAC that is truncated to its full length is the same algorithm.
  return !is_minimum(narrow) && tag_length(type, narrow) == tag_length(type, wide);
}

}  // namespace

psa_algorithm_t common_algorithm(psa_key_type_t type, psa_algorithm_t left, psa_algorithm_t right) {
  if (covers(type, left, right)) return right;
  return covers(type, right, left) ? left : PSA_ALG_NONE;
}

psa_status_t check_new_attributes(const psa_key_attributes_t& attributes) {
  const psa_key_persistence_t persistence = PSA_KEY_LIFETIME_GET_PERSISTENCE(attributes.lifetime);
  // Attributes that were read from a volatile key have its identifier, which is ignored.
  const bool is_valid =
      is_user_id(attributes.id) == (persistence != PSA_KEY_PERSISTENCE_VOLATILE) &&
      persistence != PSA_KEY_PERSISTENCE_READ_ONLY && (attributes.usage & ~known_usage) == 0;
  return is_valid ? PSA_SUCCESS : PSA_ERROR_INVALID_ARGUMENT;
}

}  // namespace ferrule::psa
