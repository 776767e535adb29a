// Which algorithms a key's policy permits (PSA Crypto API 1.2, 9.5.1).
#pragma once

#include <cstddef>

#include "psa/crypto.h"

namespace ferrule::psa {

// What both permit, for a key of this type, or PSA_ALG_NONE. Either may be a wildcard.
psa_algorithm_t common_algorithm(psa_key_type_t type, psa_algorithm_t left, psa_algorithm_t right);

inline bool permits(const psa_key_attributes_t& key, psa_algorithm_t algorithm) {
  return algorithm != PSA_ALG_NONE &&
         common_algorithm(key.type, key.algorithm, algorithm) == algorithm;
}

// With what signing or verifying a hash implies.
inline psa_key_usage_t with_implied_usage(psa_key_usage_t usage) {
  if ((usage & PSA_KEY_USAGE_SIGN_HASH) != 0) usage |= PSA_KEY_USAGE_SIGN_MESSAGE;
  if ((usage & PSA_KEY_USAGE_VERIFY_HASH) != 0) usage |= PSA_KEY_USAGE_VERIFY_MESSAGE;
  return usage;
}

// All but the type and the size.
psa_status_t check_new_attributes(const psa_key_attributes_t& attributes);

inline bool is_user_id(psa_key_id_t id) {
  return id >= PSA_KEY_ID_USER_MIN && id <= PSA_KEY_ID_USER_MAX;
}

}  // namespace ferrule::psa
