// Making, copying and exporting keys.
#include "psa/asymmetric.hpp"
#include "psa/key_material.hpp"
#include "psa/policy.hpp"

namespace ferrule::psa {
namespace {

psa_status_t generate_material(Key& key) {
  FERRULE_PSA_TRY(require(key.bits() != 0));
  if constexpr (FERRULE_PSA_HAS_RSA) {
    if (key.type() == PSA_KEY_TYPE_RSA_KEY_PAIR) return rsa::generate(key);
  }
  if constexpr (FERRULE_PSA_HAS_DH) {
    if (PSA_KEY_TYPE_IS_DH_KEY_PAIR(key.type())) return ffdh::generate(key);
  }
  const auto read = [](void* /*context*/, MutableBytes output) {
    return psa_generate_random(output.data(), output.size());
  };
  return draw_material(key, {read, nullptr});
}

// The copy may do only what both policies allow.
psa_status_t narrow_to(const psa_key_attributes_t& source, psa_key_attributes_t& target) {
  FERRULE_PSA_TRY(require(target.type == PSA_KEY_TYPE_NONE || target.type == source.type));
  FERRULE_PSA_TRY(settle_bits(target.bits, source.bits));
  target.type = source.type;
  target.usage = with_implied_usage(target.usage) & source.usage;
  const bool both_permit_some =
      source.algorithm != PSA_ALG_NONE && target.algorithm != PSA_ALG_NONE;
  target.algorithm = common_algorithm(source.type, source.algorithm, target.algorithm);
  return require(!both_permit_some || target.algorithm != PSA_ALG_NONE);
}

}  // namespace
}  // namespace ferrule::psa

using namespace ferrule;
using namespace ferrule::psa;

psa_status_t psa_import_key(const psa_key_attributes_t* attributes, const uint8_t* data,
                            size_t data_length, psa_key_id_t* key) {
  *key = PSA_KEY_ID_NULL;
  NewKey made;
  FERRULE_PSA_TRY(made.reserve(*attributes));
  FERRULE_PSA_TRY(import_material(*made, {data, data_length}));
  return made.commit_clear(*key);
}

psa_status_t psa_generate_key(const psa_key_attributes_t* attributes, psa_key_id_t* key) {
  *key = PSA_KEY_ID_NULL;
  NewKey made;
  FERRULE_PSA_TRY(made.reserve(*attributes));
  FERRULE_PSA_TRY(made->is_local() ? generate_material(*made) : key_devices->generate(*made));
  return made.commit(*key);
}

psa_status_t psa_copy_key(psa_key_id_t source_key, const psa_key_attributes_t* attributes,
                          psa_key_id_t* target_key) {
  *target_key = PSA_KEY_ID_NULL;
  KeyInUse source;
  FERRULE_PSA_TRY(source.open(source_key));
  FERRULE_PSA_TRY(
      require((source->attributes.usage & PSA_KEY_USAGE_COPY) != 0, PSA_ERROR_NOT_PERMITTED));
  psa_key_attributes_t narrowed = *attributes;
  FERRULE_PSA_TRY(narrow_to(source->attributes, narrowed));
  NewKey made;
  FERRULE_PSA_TRY(made.reserve(narrowed));
  copy_bytes(source->material(), made->resize(source->size));
  if (source->is_local()) return made.commit_clear(*target_key);
  const bool stays = PSA_KEY_LIFETIME_GET_LOCATION(narrowed.lifetime) ==
                     PSA_KEY_LIFETIME_GET_LOCATION(source->attributes.lifetime);
  FERRULE_PSA_TRY(require(stays, PSA_ERROR_NOT_PERMITTED));
  FERRULE_PSA_TRY(key_devices->open(*made));
  return made.commit(*target_key);
}

psa_status_t psa_get_key_attributes(psa_key_id_t key, psa_key_attributes_t* attributes) {
  psa_reset_key_attributes(attributes);
  KeyInUse found;
  FERRULE_PSA_TRY(found.open(key));
  *attributes = found->attributes;
  return PSA_SUCCESS;
}

psa_status_t psa_export_key(psa_key_id_t key, uint8_t* data, size_t data_size,
                            size_t* data_length) {
  const Output output{data, data_size, data_length};
  KeyInUse found;
  FERRULE_PSA_TRY(found.open(key));
  const bool may_leave = PSA_KEY_TYPE_IS_PUBLIC_KEY(found->type()) ||
                         (found->attributes.usage & PSA_KEY_USAGE_EXPORT) != 0;
  FERRULE_PSA_TRY(require(may_leave && found->is_local(), PSA_ERROR_NOT_PERMITTED));
  return output.put(found->material());
}

psa_status_t psa_export_public_key(psa_key_id_t key, uint8_t* data, size_t data_size,
                                   size_t* data_length) {
  const Output output{data, data_size, data_length};
  KeyInUse found;
  FERRULE_PSA_TRY(found.open(key));
  const psa_key_type_t type = found->type();
  if (PSA_KEY_TYPE_IS_PUBLIC_KEY(type)) return output.put(found->material());
  if constexpr (FERRULE_PSA_HAS_RSA) {
    if (PSA_KEY_TYPE_IS_RSA(type)) return rsa::export_public(*found, output);
  }
  if constexpr (FERRULE_PSA_HAS_DH) {
    if (PSA_KEY_TYPE_IS_DH(type)) return ffdh::export_public(*found, output);
  }
  return PSA_KEY_TYPE_IS_ECC(type) ? ecc::export_public(*found, output)
                                   : PSA_ERROR_INVALID_ARGUMENT;
}
