// The calls of key derivation, and what the policies of its inputs allow.
#include "psa/derivation.hpp"

#include "psa/asymmetric.hpp"
#include "psa/key_material.hpp"
#include "psa/policy.hpp"

namespace ferrule::psa {
namespace {

// Running out of capacity is the one failure that leaves the operation active.
template <class Read>
psa_status_t read_derivation(psa_key_derivation_operation_t& operation, Read read) {
  FERRULE_PSA_TRY(require(operation.kind != 0, PSA_ERROR_BAD_STATE));
  auto& state = state_of<Derivation>(operation);
  const psa_status_t status = state.has_all_inputs() ? read(state) : PSA_ERROR_BAD_STATE;
  return status == PSA_ERROR_INSUFFICIENT_DATA ? status : end_if_failed(operation, status);
}

psa_status_t verify_derived(Derivation& state, Bytes expected) {
  FERRULE_PSA_TRY(state.check_capacity(expected.size()));
  unsigned differs = 0;
  for (Secret<32> room; !expected.empty();) {
    const MutableBytes piece =
        room.first(expected.size() < room.size() ? expected.size() : room.size());
    FERRULE_PSA_TRY(state.read(piece));
    differs |= static_cast<unsigned>(!equal_in_constant_time(piece, expected.first(piece.size())));
    expected = expected.subspan(piece.size());
  }
  return require(differs == 0, PSA_ERROR_INVALID_SIGNATURE);
}

// After an agreement, a key's policy may name the whole algorithm or just the derivation.
psa_status_t open_input_key(KeyInUse& key, psa_key_id_t id, psa_key_usage_t usage,
                            const Derivation& state) {
  FERRULE_PSA_TRY(key.open(id));
  const psa_key_attributes_t& policy = key->attributes;
  const bool is_permitted = permits(policy, state.algorithm) ||
                            permits(policy, PSA_ALG_KEY_AGREEMENT_GET_KDF(state.algorithm));
  FERRULE_PSA_TRY(require((policy.usage & usage) != 0 && is_permitted, PSA_ERROR_NOT_PERMITTED));
  return require(key->is_local(), PSA_ERROR_NOT_SUPPORTED);
}

}  // namespace
}  // namespace ferrule::psa

using namespace ferrule;
using namespace ferrule::psa;

psa_status_t psa_key_derivation_setup(psa_key_derivation_operation_t* operation,
                                      psa_algorithm_t alg) {
  FERRULE_PSA_TRY(check_inactive(*operation));
  return end_if_failed(*operation, begin<Derivation>(*operation).set_up(alg));
}

psa_status_t psa_key_derivation_get_capacity(const psa_key_derivation_operation_t* operation,
                                             size_t* capacity) {
  *capacity = 0;
  FERRULE_PSA_TRY(require(operation->kind != 0, PSA_ERROR_BAD_STATE));
  *capacity = state_of<const Derivation>(*operation).capacity;
  return PSA_SUCCESS;
}

psa_status_t psa_key_derivation_set_capacity(psa_key_derivation_operation_t* operation,
                                             size_t capacity) {
  FERRULE_PSA_TRY(require(operation->kind != 0, PSA_ERROR_BAD_STATE));
  auto& state = state_of<Derivation>(*operation);
  // SP 800-108's output depends on the capacity.
  const bool is_fixed = state.is<Kdf::counter_hmac, Kdf::counter_cmac>() && state.blocks_made != 0;
  FERRULE_PSA_TRY(require(!is_fixed, PSA_ERROR_BAD_STATE));
  FERRULE_PSA_TRY(require(capacity <= state.capacity));
  state.capacity = capacity;
  return PSA_SUCCESS;
}

psa_status_t psa_key_derivation_input_bytes(psa_key_derivation_operation_t* operation,
                                            psa_key_derivation_step_t step, const uint8_t* data,
                                            size_t data_length) {
  return advance<Derivation>(*operation, [&](Derivation& state) {
    return state.add(step, {data, data_length}, PSA_KEY_TYPE_NONE);
  });
}

psa_status_t psa_key_derivation_input_integer(psa_key_derivation_operation_t* operation,
                                              psa_key_derivation_step_t step, uint64_t value) {
  return advance<Derivation>(*operation, [&](Derivation& state) {
    FERRULE_PSA_TRY(require(step == PSA_KEY_DERIVATION_INPUT_COST));
    FERRULE_PSA_TRY(state.begin_step(step));
    FERRULE_PSA_TRY(require(value <= UINT32_MAX, PSA_ERROR_NOT_SUPPORTED));
    state.parameter = static_cast<std::uint32_t>(value);
    return require(value != 0);
  });
}

psa_status_t psa_key_derivation_input_key(psa_key_derivation_operation_t* operation,
                                          psa_key_derivation_step_t step, psa_key_id_t key) {
  return advance<Derivation>(*operation, [&](Derivation& state) {
    KeyInUse input;
    FERRULE_PSA_TRY(
        open_input_key(input, key, PSA_KEY_USAGE_DERIVE | PSA_KEY_USAGE_VERIFY_DERIVATION, state));
    if ((input->attributes.usage & PSA_KEY_USAGE_DERIVE) == 0) state.may_give_bytes = false;
    return state.add(step, input->material(), input->type());
  });
}

psa_status_t psa_key_derivation_key_agreement(psa_key_derivation_operation_t* operation,
                                              psa_key_derivation_step_t step,
                                              psa_key_id_t private_key, const uint8_t* peer_key,
                                              size_t peer_key_length) {
  // A wrong identifier is reported before a wrong state, as Arm's conformance suite expects.
  FERRULE_PSA_TRY(end_if_failed(*operation, KeyInUse{}.open(private_key)));
  return advance<Derivation>(*operation, [&](Derivation& state) {
    FERRULE_PSA_TRY(require(PSA_ALG_IS_KEY_AGREEMENT(state.algorithm)));
    SharedSecret secret;
    std::size_t size = 0;
    FERRULE_PSA_TRY(agree(private_key, state.algorithm, {peer_key, peer_key_length}, secret, size));
    return state.add(step, secret.first(size), PSA_KEY_TYPE_DERIVE);
  });
}

psa_status_t psa_key_derivation_output_bytes(psa_key_derivation_operation_t* operation,
                                             uint8_t* output, size_t output_length) {
  return read_derivation(*operation, [&](Derivation& state) {
    return state.may_give_bytes ? state.read({output, output_length}) : PSA_ERROR_NOT_PERMITTED;
  });
}

psa_status_t psa_key_derivation_output_key(const psa_key_attributes_t* attributes,
                                           psa_key_derivation_operation_t* operation,
                                           psa_key_id_t* key) {
  *key = PSA_KEY_ID_NULL;
  return read_derivation(*operation, [&](Derivation& state) {
    FERRULE_PSA_TRY(require(state.may_give_bytes && state.has_secret_key, PSA_ERROR_NOT_PERMITTED));
    FERRULE_PSA_TRY(require(attributes->type != PSA_KEY_TYPE_PASSWORD_HASH ||
                            attributes->algorithm == state.algorithm));
    NewKey made;
    FERRULE_PSA_TRY(made.reserve(*attributes));
    const auto read = [](void* context, MutableBytes output) {
      return static_cast<Derivation*>(context)->read(output);
    };
    FERRULE_PSA_TRY(draw_material(*made, {read, &state}));
    return made.commit_clear(*key);
  });
}

psa_status_t psa_key_derivation_verify_bytes(psa_key_derivation_operation_t* operation,
                                             const uint8_t* expected_output, size_t output_length) {
  return read_derivation(*operation, [&](Derivation& state) {
    return verify_derived(state, {expected_output, output_length});
  });
}

psa_status_t psa_key_derivation_verify_key(psa_key_derivation_operation_t* operation,
                                           psa_key_id_t expected) {
  KeyInUse known;
  const auto open = [&](Derivation& state) {
    FERRULE_PSA_TRY(open_input_key(known, expected, PSA_KEY_USAGE_VERIFY_DERIVATION, state));
    return require(known->type() == PSA_KEY_TYPE_PASSWORD_HASH);
  };
  FERRULE_PSA_TRY(advance<Derivation>(*operation, open));
  return read_derivation(
      *operation, [&](Derivation& state) { return verify_derived(state, known->material()); });
}

psa_status_t psa_key_derivation_abort(psa_key_derivation_operation_t* operation) {
  return end(*operation);
}
