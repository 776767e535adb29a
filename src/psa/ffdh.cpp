// Diffie-Hellman in the groups of RFC 7919. Both halves of a key are as long as the prime.
#include "psa/crypto.h"

#if FERRULE_PSA_HAS_DH

#include "base/constant_time.hpp"
#include "ferrule/crypto/dh.hpp"
#include "psa/asymmetric.hpp"
#include "psa/random.hpp"

namespace ferrule::psa::ffdh {
namespace {

const DhParameters* group_of(std::size_t bits) {
  if (FERRULE_PSA_WANTS(DH_RFC7919_2048) && bits == 2048) return &ffdhe2048;
  if (FERRULE_PSA_WANTS(DH_RFC7919_3072) && bits == 3072) return &ffdhe3072;
  if (FERRULE_PSA_WANTS(DH_RFC7919_4096) && bits == 4096) return &ffdhe4096;
  if (FERRULE_PSA_WANTS(DH_RFC7919_6144) && bits == 6144) return &ffdhe6144;
  if (FERRULE_PSA_WANTS(DH_RFC7919_8192) && bits == 8192) return &ffdhe8192;
  return nullptr;
}

// A generated key is short (section 5.2), which is many times quicker.
Status load_pair(DhPrivateKey& object, const Key& pair) {
  const DhParameters& group = *group_of(pair.bits());
  const Bytes whole = pair.material();
  // This shows only how the key was made.
  const bool is_short =
      ct::is_zero(whole.first(whole.size() - group.private_key_size())).declassify();
  return object.set(group, is_short ? whole.last(group.private_key_size()) : whole);
}

}  // namespace

psa_status_t check_group(psa_key_type_t type, std::size_t bits) {
  const bool has_type = FERRULE_PSA_WANTS(KEY_TYPE_DH_KEY_PAIR) || PSA_KEY_TYPE_IS_PUBLIC_KEY(type);
  return require(has_type && PSA_KEY_TYPE_DH_GET_FAMILY(type) == PSA_DH_FAMILY_RFC7919 &&
                     group_of(bits) != nullptr,
                 PSA_ERROR_NOT_SUPPORTED);
}

psa_status_t measure(psa_key_type_t type, Bytes key, std::size_t& bits) {
  FERRULE_PSA_TRY(settle_bits(bits, 8 * key.size()));
  FERRULE_PSA_TRY(check_group(type, bits));
  if (PSA_KEY_TYPE_IS_PUBLIC_KEY(type)) return to_psa(DhPublicKey{*group_of(bits), key}.status());
  return to_psa(DhPrivateKey{*group_of(bits), key}.status());
}

psa_status_t generate(Key& pair) {
  FERRULE_PSA_TRY(check_group(pair.type(), pair.bits()));
  DhPrivateKey object;
  const Generator random;
  FERRULE_PSA_TRY(object.generate(*group_of(pair.bits()), *random));
  return to_psa(object.export_to(pair.resize(pair.bits() / 8).last(object.size())));
}

psa_status_t export_public(const Key& pair, const Output& output) {
  FERRULE_PSA_TRY(output.holds(pair.size));
  DhPrivateKey object;
  FERRULE_PSA_TRY(load_pair(object, pair));
  DhPublicKey half;
  FERRULE_PSA_TRY(half.derive(object));
  return output.put(half.bytes());
}

psa_status_t agree(const Key& pair, Bytes peer, SharedSecret& secret) {
  if (!FERRULE_PSA_WANTS(ALG_FFDH)) return PSA_ERROR_NOT_SUPPORTED;
  FERRULE_PSA_TRY(require(peer.size() == pair.size));
  DhPrivateKey object;
  FERRULE_PSA_TRY(load_pair(object, pair));
  return to_psa(dh(object, DhPublicKey{object.parameters(), peer}, secret));
}

}  // namespace ferrule::psa::ffdh

#endif
