#include "psa/curves.hpp"

namespace ferrule::psa::ecc {
namespace {

// The size of the family's curve, if any, whose keys are this long.
std::size_t bits_of_encoding(psa_key_type_t type, std::size_t size) {
  if (FERRULE_PSA_IS_CURVE(type, TWISTED_EDWARDS)) return size == 32 ? 255 : size == 57 ? 448 : 0;
  if (FERRULE_PSA_IS_CURVE(type, MONTGOMERY)) return size == 32 ? 255 : size == 56 ? 448 : 0;
  if (PSA_KEY_TYPE_IS_PUBLIC_KEY(type)) size = size % 2 == 1 ? size / 2 : 0;
  return size == 66 ? 521 : 8 * size;
}

// Calls `use` unless the settings leave out key pairs, whose code is then not linked.
template <bool Wanted = true, class Use>
psa_status_t with_pair([[maybe_unused]] const Key& pair, [[maybe_unused]] Use use) {
  if constexpr (has_pairs && Wanted) return with_curve(pair.type(), pair.bits(), use);
  return PSA_ERROR_NOT_SUPPORTED;
}

}  // namespace

psa_status_t check_curve(psa_key_type_t type, std::size_t bits) {
  FERRULE_PSA_TRY(require(has_pairs || PSA_KEY_TYPE_IS_PUBLIC_KEY(type), PSA_ERROR_NOT_SUPPORTED));
  // A size that SEC 2 has no curve of is a mistake, not a missing feature.
  FERRULE_PSA_TRY(require(!FERRULE_PSA_IS_CURVE(type, SECP_R1) || bits % 32 == 0 || bits == 521));
  return with_curve(type, bits, [](auto) { return PSA_SUCCESS; });
}

psa_status_t measure(psa_key_type_t type, Bytes key, std::size_t& bits) {
  if (bits != 0) FERRULE_PSA_TRY(check_curve(type, bits));
  FERRULE_PSA_TRY(settle_bits(bits, bits_of_encoding(type, key.size())));
  FERRULE_PSA_TRY(require(bits != 0));
  FERRULE_PSA_TRY(check_curve(type, bits));
  return with_curve(type, bits, [&]<class Form>(Form) {
    return to_psa(has_pairs && PSA_KEY_TYPE_IS_KEY_PAIR(type) ? Form::check_private(key)
                                                              : Form::check_public(key));
  });
}

psa_status_t export_public(const Key& pair, const Output& output) {
  return with_pair(pair, [&]<class Form>(Form) { return Form::export_public(pair, output); });
}

psa_status_t sign(const Key& pair, psa_algorithm_t algorithm, Bytes input, const Output& output) {
  return with_pair(pair, [&]<class Form>(Form) {
    if constexpr (requires { &Form::sign; }) return Form::sign(pair, algorithm, input, output);
    return PSA_ERROR_INVALID_ARGUMENT;
  });
}

psa_status_t verify(const Key& key, psa_algorithm_t algorithm, Bytes input, Bytes signature) {
  return with_curve(key.type(), key.bits(), [&]<class Form>(Form) {
    if constexpr (requires { &Form::verify; })
      return Form::verify(key, algorithm, input, signature);
    return PSA_ERROR_INVALID_ARGUMENT;
  });
}

psa_status_t agree(const Key& pair, Bytes peer, SharedSecret& secret) {
  return with_pair<FERRULE_PSA_WANTS(ALG_ECDH)>(pair, [&]<class Form>(Form) {
    if constexpr (requires { &Form::agree; }) return to_psa(Form::agree(pair, peer, secret));
    return PSA_ERROR_INVALID_ARGUMENT;
  });
}

}  // namespace ferrule::psa::ecc
