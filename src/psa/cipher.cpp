#include "base/block_unpadding.hpp"
#include "psa/cipher_modes.hpp"

namespace ferrule::psa {
namespace {

using Block = Secret<PSA_BLOCK_CIPHER_BLOCK_MAX_SIZE>;

template <bool Wanted, class Mode>
psa_status_t begin_mode([[maybe_unused]] psa_cipher_operation_t& operation,
                        [[maybe_unused]] const Key& key) {
  if constexpr (Wanted) begin<Mode>(operation, key);
  return Wanted ? PSA_SUCCESS : PSA_ERROR_NOT_SUPPORTED;
}

// The table of the modes that the settings enable.
psa_status_t pick_mode(psa_cipher_operation_t& operation, const Key& key,
                       psa_algorithm_t algorithm) {
  if (algorithm == PSA_ALG_STREAM_CIPHER) {
    constexpr bool has_streams = FERRULE_PSA_WANTS(ALG_STREAM_CIPHER);
    if (key.type() == PSA_KEY_TYPE_ARC4)
      return begin_mode<(has_streams && FERRULE_PSA_WANTS(KEY_TYPE_ARC4)), Arc4Mode>(operation,
                                                                                     key);
    FERRULE_PSA_TRY(require(key.type() == PSA_KEY_TYPE_CHACHA20));
    return begin_mode<(has_streams && FERRULE_PSA_WANTS(KEY_TYPE_CHACHA20)), ChaCha20Mode>(
        operation, key);
  }
  return with_block_cipher(key, [&]<class Cipher>(Cipher) {
    // Arm's conformance suite requires that CTR refuses a DES key.
    constexpr bool is_wide = Cipher::block_size == 16;
    constexpr bool has_ctr = FERRULE_PSA_WANTS(ALG_CTR) && is_wide;
    constexpr bool has_ccm_star = FERRULE_PSA_WANTS(ALG_CCM_STAR_NO_TAG) && is_wide;
    switch (algorithm) {
      case PSA_ALG_ECB_NO_PADDING:
        return begin_mode<FERRULE_PSA_WANTS(ALG_ECB_NO_PADDING), EcbMode<Cipher>>(operation, key);
      case PSA_ALG_CBC_NO_PADDING:
        return begin_mode<FERRULE_PSA_WANTS(ALG_CBC_NO_PADDING), CbcMode<Cipher>>(operation, key);
      case PSA_ALG_CTR: return begin_mode<has_ctr, CtrMode<Cipher>>(operation, key);
      case PSA_ALG_CBC_PKCS7:
        return begin_mode<FERRULE_PSA_WANTS(ALG_CBC_PKCS7), CbcMode<Cipher>>(operation, key);
      case PSA_ALG_CCM_STAR_NO_TAG:
        return begin_mode<has_ccm_star, CcmStarMode<Cipher>>(operation, key);
      default: return PSA_ERROR_NOT_SUPPORTED;
    }
  });
}

psa_status_t set_up_cipher(psa_cipher_operation_t& operation, psa_key_id_t id,
                           psa_key_usage_t usage, psa_algorithm_t algorithm) {
  FERRULE_PSA_TRY(check_inactive(operation));
  FERRULE_PSA_TRY(require(algorithm != PSA_ALG_NONE, PSA_ERROR_NOT_SUPPORTED));
  FERRULE_PSA_TRY(require(PSA_ALG_IS_CIPHER(algorithm)));
  KeyInUse key;
  FERRULE_PSA_TRY(key.open(id, usage, algorithm));
  FERRULE_PSA_TRY(pick_mode(operation, *key, algorithm));
  auto& mode = state_of<CipherMode>(operation);
  mode.encrypts = usage == PSA_KEY_USAGE_ENCRYPT;
  mode.pads = algorithm == PSA_ALG_CBC_PKCS7;
  mode.missing_iv_size = static_cast<std::uint8_t>(PSA_CIPHER_IV_LENGTH(key->type(), algorithm));
  return PSA_SUCCESS;
}

psa_status_t set_iv(CipherMode& mode, Bytes iv) {
  FERRULE_PSA_TRY(require(mode.missing_iv_size != 0, PSA_ERROR_BAD_STATE));
  mode.missing_iv_size = 0;
  return to_psa(mode.start(iv));
}

psa_status_t generate_iv(CipherMode& mode, const Output& output) {
  FERRULE_PSA_TRY(require(mode.encrypts && mode.missing_iv_size != 0, PSA_ERROR_BAD_STATE));
  Block storage;
  const MutableBytes iv = storage.first(mode.missing_iv_size);
  FERRULE_PSA_TRY(output.holds(iv.size()));
  FERRULE_PSA_TRY(psa_generate_random(iv.data(), iv.size()));
  FERRULE_PSA_TRY(set_iv(mode, iv));
  return output.put(iv);
}

psa_status_t update_cipher(CipherMode& mode, Bytes input, const Output& output) {
  FERRULE_PSA_TRY(require(mode.missing_iv_size == 0, PSA_ERROR_BAD_STATE));
  if (input.empty()) return PSA_SUCCESS;
  // Any block of padded ciphertext may be the last, so one is held back.
  const std::size_t ready = mode.held_size + input.size() - (mode.pads && !mode.encrypts ? 1 : 0);
  const std::size_t size = ready - ready % mode.block_size;
  FERRULE_PSA_TRY(output.holds(size));
  if (size == 0) {
    copy_bytes(input, MutableBytes{mode.held}.subspan(mode.held_size));
    mode.held_size = static_cast<std::uint8_t>(mode.held_size + input.size());
    return PSA_SUCCESS;
  }

  // The output may cover any of the input, so what is to be held is saved first.
  Block head;
  const std::size_t head_size = mode.held_size;
  copy_bytes(mode.held, head);
  Bytes blocks = input.first(size - head_size);
  copy_bytes(input.subspan(blocks.size()), mode.held);
  mode.held_size = static_cast<std::uint8_t>(input.size() - blocks.size());
  const MutableBytes result = output.room().first(size);
  if (head_size != 0) {
    copy_bytes(blocks, result.subspan(head_size));
    copy_bytes(head.first(head_size), result);
    blocks = result;
  }
  const Status status = mode.crypt(align_with(blocks, result), result);
  if (status != Status::ok) wipe(result);
  return output.written(status, size);
}

psa_status_t finish_cipher(CipherMode& mode, const Output& output) {
  FERRULE_PSA_TRY(require(mode.missing_iv_size == 0, PSA_ERROR_BAD_STATE));
  if (!FERRULE_PSA_WANTS(ALG_CBC_PKCS7) || !mode.pads) return require(mode.held_size == 0);
  const MutableBytes block{mode.held, mode.block_size};
  const MutableBytes padding = block.subspan(mode.held_size);
  FERRULE_PSA_TRY(require(mode.encrypts || padding.empty()));
  for (std::uint8_t& byte : padding) byte = static_cast<std::uint8_t>(padding.size());
  FERRULE_PSA_TRY(mode.crypt(block, block));
  if (mode.encrypts) return output.put(block);
  // The verdict is the call's result; which byte was wrong is not.
  const std::uint32_t size = ct::ferrule_pkcs7_unpad(block.data(), mode.block_size);
  return size == ct::bad_padding ? PSA_ERROR_INVALID_PADDING : output.put(block.first(size));
}

// Puts the result after `offset` bytes of the output. A failure leaves none of it there.
psa_status_t crypt_message(CipherMode& mode, Bytes input, std::size_t offset,
                           const Output& output) {
  // The output may be where the input is, so what can be refused is refused before any work.
  const std::size_t partial = input.size() % mode.block_size;
  const bool adds_padding = mode.pads && mode.encrypts;
  FERRULE_PSA_TRY(require(adds_padding || partial == 0));
  FERRULE_PSA_TRY(
      output.holds(offset + (adds_padding ? input.size() - partial + mode.block_size : 0)));
  const MutableBytes room = output.room().subspan(offset);
  std::size_t body = 0, last = 0;
  FERRULE_PSA_TRY(update_cipher(mode, input, {room.data(), room.size(), &body}));
  const psa_status_t status = finish_cipher(mode, {room.data() + body, room.size() - body, &last});
  if (status != PSA_SUCCESS) wipe(room.first(body));
  return output.written(status, offset + body + last);
}

}  // namespace
}  // namespace ferrule::psa

using namespace ferrule;
using namespace ferrule::psa;

psa_status_t psa_cipher_encrypt(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* input,
                                size_t input_length, uint8_t* output, size_t output_size,
                                size_t* output_length) {
  const Output result{output, output_size, output_length};
  psa_cipher_operation_t operation = PSA_CIPHER_OPERATION_INIT;
  FERRULE_PSA_TRY(set_up_cipher(operation, key, PSA_KEY_USAGE_ENCRYPT, alg));
  return conclude<CipherMode>(operation, [&](CipherMode& mode) {
    Block iv;
    std::size_t iv_size = 0;
    if (mode.missing_iv_size != 0)
      FERRULE_PSA_TRY(generate_iv(mode, {iv.data(), iv.size(), &iv_size}));
    FERRULE_PSA_TRY(crypt_message(mode, {input, input_length}, iv_size, result));
    copy_bytes(iv.first(iv_size), result.room());  // Last, for the input may have been there.
    return PSA_SUCCESS;
  });
}

psa_status_t psa_cipher_decrypt(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* input,
                                size_t input_length, uint8_t* output, size_t output_size,
                                size_t* output_length) {
  const Output result{output, output_size, output_length};
  psa_cipher_operation_t operation = PSA_CIPHER_OPERATION_INIT;
  FERRULE_PSA_TRY(set_up_cipher(operation, key, PSA_KEY_USAGE_DECRYPT, alg));
  return conclude<CipherMode>(operation, [&](CipherMode& mode) {
    const Bytes whole{input, input_length};
    const std::size_t iv_size = mode.missing_iv_size;
    FERRULE_PSA_TRY(require(whole.size() >= iv_size));
    if (iv_size != 0) FERRULE_PSA_TRY(set_iv(mode, whole.first(iv_size)));
    return crypt_message(mode, whole.subspan(iv_size), 0, result);
  });
}

psa_status_t psa_cipher_encrypt_setup(psa_cipher_operation_t* operation, psa_key_id_t key,
                                      psa_algorithm_t alg) {
  return set_up_cipher(*operation, key, PSA_KEY_USAGE_ENCRYPT, alg);
}

psa_status_t psa_cipher_decrypt_setup(psa_cipher_operation_t* operation, psa_key_id_t key,
                                      psa_algorithm_t alg) {
  return set_up_cipher(*operation, key, PSA_KEY_USAGE_DECRYPT, alg);
}

psa_status_t psa_cipher_generate_iv(psa_cipher_operation_t* operation, uint8_t* iv, size_t iv_size,
                                    size_t* iv_length) {
  const Output output{iv, iv_size, iv_length};
  return advance<CipherMode>(*operation,
                             [&](CipherMode& mode) { return generate_iv(mode, output); });
}

psa_status_t psa_cipher_set_iv(psa_cipher_operation_t* operation, const uint8_t* iv,
                               size_t iv_length) {
  return advance<CipherMode>(*operation, [&](CipherMode& mode) {
    return set_iv(mode, {iv, iv_length});
  });
}

psa_status_t psa_cipher_update(psa_cipher_operation_t* operation, const uint8_t* input,
                               size_t input_length, uint8_t* output, size_t output_size,
                               size_t* output_length) {
  const Output result{output, output_size, output_length};
  return advance<CipherMode>(*operation, [&](CipherMode& mode) {
    return update_cipher(mode, {input, input_length}, result);
  });
}

psa_status_t psa_cipher_finish(psa_cipher_operation_t* operation, uint8_t* output,
                               size_t output_size, size_t* output_length) {
  const Output result{output, output_size, output_length};
  return conclude<CipherMode>(*operation,
                              [&](CipherMode& mode) { return finish_cipher(mode, result); });
}

psa_status_t psa_cipher_abort(psa_cipher_operation_t* operation) { return end(*operation); }
