// Which inputs each derivation takes, and how they are kept (PSA Crypto API 1.2, 10.6.1).
#include "ferrule/crypto/cmac.hpp"
#include "ferrule/crypto/hkdf.hpp"
#include "psa/block_ciphers.hpp"
#include "psa/derivation.hpp"

namespace ferrule::psa {
namespace {

enum class Given : std::uint8_t { once, optional, repeatedly, once_at_any_time };

struct InputStep {
  std::uint8_t step = 0;
  Given given = Given::optional;
};

struct KdfRow {
  psa_algorithm_t algorithm;  // Without its hash.
  InputStep steps[4];
};

constexpr InputStep secret_step{PSA_KEY_DERIVATION_INPUT_SECRET, Given::once};
constexpr InputStep seed_step{PSA_KEY_DERIVATION_INPUT_SEED, Given::once};
constexpr InputStep label_step{PSA_KEY_DERIVATION_INPUT_LABEL, Given::once};
constexpr InputStep cost_step{PSA_KEY_DERIVATION_INPUT_COST, Given::once};
constexpr InputStep salts_step{PSA_KEY_DERIVATION_INPUT_SALT, Given::repeatedly};
constexpr InputStep password_step{PSA_KEY_DERIVATION_INPUT_PASSWORD, Given::once};

// In the order of Kdf.
constexpr KdfRow kdf_rows[] = {
    {PSA_ALG_HKDF(0),
     {{PSA_KEY_DERIVATION_INPUT_SALT},
      secret_step,
      {PSA_KEY_DERIVATION_INPUT_INFO, Given::once_at_any_time}}},
    {PSA_ALG_HKDF_EXTRACT(0), {{PSA_KEY_DERIVATION_INPUT_SALT, Given::once}, secret_step}},
    {PSA_ALG_HKDF_EXPAND(0), {secret_step, {PSA_KEY_DERIVATION_INPUT_INFO, Given::once}}},
    {PSA_ALG_TLS12_PRF(0), {seed_step, secret_step, label_step}},
    {PSA_ALG_TLS12_PSK_TO_MS(0),
     {seed_step, {PSA_KEY_DERIVATION_INPUT_OTHER_SECRET}, secret_step, label_step}},
    {PSA_ALG_PBKDF2_HMAC(0), {cost_step, salts_step, password_step}},
    {PSA_ALG_PBKDF2_AES_CMAC_PRF_128, {cost_step, salts_step, password_step}},
    {PSA_ALG_SP800_108_COUNTER_HMAC(0),
     {secret_step, {PSA_KEY_DERIVATION_INPUT_LABEL}, {PSA_KEY_DERIVATION_INPUT_CONTEXT}}},
    {PSA_ALG_SP800_108_COUNTER_CMAC,
     {secret_step, {PSA_KEY_DERIVATION_INPUT_LABEL}, {PSA_KEY_DERIVATION_INPUT_CONTEXT}}},
};

std::span<const InputStep> steps_of(Kdf kdf) { return kdf_rows[static_cast<unsigned>(kdf)].steps; }

std::size_t full_capacity(const Derivation& state) {
  const std::size_t block = state.block_size;
  if (state.is<Kdf::hkdf, Kdf::hkdf_expand>()) return 255 * block;
  if (state.is<Kdf::hkdf_extract>()) return block;
  if (state.is<Kdf::counter_hmac, Kdf::counter_cmac>()) return 0x1fffffff;
  // The count of blocks has 32 bits.
  const std::uint64_t most = std::uint64_t{UINT32_MAX} * block;
  return most < SIZE_MAX ? static_cast<std::size_t>(most) : SIZE_MAX;
}

bool takes_type(const Derivation& state, psa_key_derivation_step_t step, psa_key_type_t type) {
  if (step == PSA_KEY_DERIVATION_INPUT_SECRET && state.is<Kdf::counter_cmac>()) {
    return with_wide_cipher(type, [](auto) { return PSA_SUCCESS; }) == PSA_SUCCESS;
  }
  if (step == PSA_KEY_DERIVATION_INPUT_COST) return false;
  if (type == PSA_KEY_TYPE_NONE) return true;
  switch (step) {
    case PSA_KEY_DERIVATION_INPUT_SECRET:
      return type == PSA_KEY_TYPE_DERIVE ||
             (type == PSA_KEY_TYPE_HMAC && state.is<Kdf::counter_hmac>());
    case PSA_KEY_DERIVATION_INPUT_OTHER_SECRET: return type == PSA_KEY_TYPE_DERIVE;
    case PSA_KEY_DERIVATION_INPUT_PASSWORD:
      return type == PSA_KEY_TYPE_DERIVE || type == PSA_KEY_TYPE_PASSWORD;
    case PSA_KEY_DERIVATION_INPUT_SALT:
      return type == PSA_KEY_TYPE_RAW_DATA || type == PSA_KEY_TYPE_PEPPER;
    default: return type == PSA_KEY_TYPE_RAW_DATA;
  }
}

psa_status_t append_text(Derivation& state, Bytes data) {
  const MutableBytes room = MutableBytes{state.text_storage}.subspan(state.text_size);
  FERRULE_PSA_TRY(require(data.size() <= room.size(), PSA_ERROR_INSUFFICIENT_MEMORY));
  copy_bytes(data, room);
  state.text_size += data.size();
  return PSA_SUCCESS;
}

// A key that is too long is shortened as the MAC itself would (RFC 2104, 2; RFC 4615, 3).
psa_status_t keep_key(Derivation& state, Bytes key) {
  if (state.is<Kdf::pbkdf2_cmac>() && key.size() != 16) {
    state.key_size = 16;
    const AesKey zero{std::array<std::uint8_t, 16>{}};
    return to_psa(cmac(zero, key, {state.key_storage, 16}));
  }
  if (state.hash != nullptr && key.size() > state.hash->block_size) {
    state.key_size = state.hash->digest_size;
    return to_psa(hash(*state.hash, key, state.key_storage));
  }
  state.key_size = static_cast<std::uint8_t>(key.size());
  copy_bytes(key, state.key_storage);
  return PSA_SUCCESS;
}

psa_status_t append_length(Derivation& state, std::size_t length) {
  FERRULE_PSA_TRY(require(length <= UINT16_MAX));
  return append_text(
      state, std::array{static_cast<std::uint8_t>(length >> 8), static_cast<std::uint8_t>(length)});
}

// RFC 4279, section 2. The premaster secret is built after the seed, and then taken away.
psa_status_t add_psk(Derivation& state, Bytes psk) {
  FERRULE_PSA_TRY(require(psk.size() <= PSA_TLS12_PSK_TO_MS_PSK_MAX_SIZE));
  if (state.text_size == state.first_size) {
    FERRULE_PSA_TRY(append_length(state, psk.size()));
    for (std::size_t i = 0; i < psk.size(); ++i)
      FERRULE_PSA_TRY(append_text(state, std::array<std::uint8_t, 1>{}));
  }
  FERRULE_PSA_TRY(append_length(state, psk.size()));
  FERRULE_PSA_TRY(append_text(state, psk));
  FERRULE_PSA_TRY(keep_key(state, state.text().subspan(state.first_size)));
  state.text_size = state.first_size;
  wipe(MutableBytes{state.text_storage}.subspan(state.text_size));
  return PSA_SUCCESS;
}

psa_status_t add_secret(Derivation& state, Bytes secret, psa_key_type_t type) {
  if (state.is<Kdf::hkdf, Kdf::hkdf_extract>()) {
    FERRULE_PSA_TRY(hkdf_extract(*state.hash, state.key(), secret, state.chain));
    return keep_key(state, {state.chain, state.block_size});
  }
  if (state.is<Kdf::tls12_psk_to_ms>()) return add_psk(state, secret);
  if (state.is<Kdf::hkdf_expand>()) FERRULE_PSA_TRY(require(secret.size() >= state.block_size));
  if (state.is<Kdf::counter_cmac>()) state.cipher = type;
  return keep_key(state, secret);
}

}  // namespace

psa_status_t Derivation::set_up(psa_algorithm_t whole_algorithm) {
  algorithm = whole_algorithm;
  psa_algorithm_t own = algorithm;
  if (PSA_ALG_IS_KEY_AGREEMENT(algorithm)) {
    FERRULE_PSA_TRY(require(!PSA_ALG_IS_STANDALONE_KEY_AGREEMENT(algorithm)));
    const bool can_agree = (FERRULE_PSA_WANTS(ALG_ECDH) && PSA_ALG_IS_ECDH(algorithm)) ||
                           (FERRULE_PSA_WANTS(ALG_FFDH) && PSA_ALG_IS_FFDH(algorithm));
    FERRULE_PSA_TRY(require(can_agree, PSA_ERROR_NOT_SUPPORTED));
    own = PSA_ALG_KEY_AGREEMENT_GET_KDF(algorithm);
  }
  FERRULE_PSA_TRY(require(PSA_ALG_IS_KEY_DERIVATION(own)));

  hash = hash_of(own);
  const bool is_cmac =
      own == PSA_ALG_PBKDF2_AES_CMAC_PRF_128 || own == PSA_ALG_SP800_108_COUNTER_CMAC;
  for (const KdfRow& row : kdf_rows) {
    kdf = static_cast<Kdf>(&row - kdf_rows);
    const bool row_is_cmac = kdf == Kdf::pbkdf2_cmac || kdf == Kdf::counter_cmac;
    if (!is_wanted(kdf) || !FERRULE_PSA_IS_SCHEME(own, row.algorithm)) continue;
    if (row_is_cmac ? !is_cmac : hash == nullptr) break;
    block_size = is_cmac ? 16 : hash->digest_size;
    capacity = full_capacity(*this);
    return PSA_SUCCESS;
  }
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t Derivation::begin_step(psa_key_derivation_step_t step) {
  const std::span<const InputStep> steps = steps_of(kdf);
  std::size_t index = 0;
  while (index < steps.size() && steps[index].step != step) ++index;
  FERRULE_PSA_TRY(require(step != 0 && index < steps.size()));

  const auto was_given = [&](std::size_t i) { return (steps_given >> i & 1) != 0; };
  bool is_in_order =
      blocks_made == 0 && (!was_given(index) || steps[index].given == Given::repeatedly);
  for (std::size_t i = 0; i < steps.size() && steps[index].given != Given::once_at_any_time; ++i) {
    if (i < index && !was_given(i) && steps[i].given != Given::optional) is_in_order = false;
    if (i > index && was_given(i) && steps[i].given != Given::once_at_any_time) is_in_order = false;
  }
  steps_given = static_cast<std::uint8_t>(steps_given | 1U << index);
  return require(is_in_order, PSA_ERROR_BAD_STATE);
}

bool Derivation::has_all_inputs() const {
  unsigned given = steps_given;
  for (const InputStep& input : steps_of(kdf)) {
    if ((given & 1U) == 0 && input.given != Given::optional) return false;
    given >>= 1U;
  }
  return true;
}

psa_status_t Derivation::add(psa_key_derivation_step_t step, Bytes data, psa_key_type_t type) {
  FERRULE_PSA_TRY(require(takes_type(*this, step, type)));
  FERRULE_PSA_TRY(begin_step(step));
  if (step == PSA_KEY_DERIVATION_INPUT_SECRET || step == PSA_KEY_DERIVATION_INPUT_PASSWORD) {
    has_secret_key = type != PSA_KEY_TYPE_NONE;
    return add_secret(*this, data, type);
  }
  if (step == PSA_KEY_DERIVATION_INPUT_SALT && is<Kdf::hkdf, Kdf::hkdf_extract>())
    return keep_key(*this, data);
  if (step == PSA_KEY_DERIVATION_INPUT_OTHER_SECRET)
    FERRULE_PSA_TRY(append_length(*this, data.size()));
  const bool is_counter_label =
      step == PSA_KEY_DERIVATION_INPUT_LABEL && is<Kdf::counter_hmac, Kdf::counter_cmac>();
  if (is_counter_label) {
    for (const std::uint8_t byte : data) FERRULE_PSA_TRY(require(byte != 0));
  }
  FERRULE_PSA_TRY(append_text(*this, data));
  if (step == PSA_KEY_DERIVATION_INPUT_SEED || is_counter_label) first_size = text_size;
  return PSA_SUCCESS;
}

}  // namespace ferrule::psa
