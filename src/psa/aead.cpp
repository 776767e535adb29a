#include "psa/aead_modes.hpp"

namespace ferrule::psa {
namespace {

using AeadStage = AeadStream::Stage;
using Tag = Secret<PSA_AEAD_TAG_MAX_SIZE>;

psa_status_t open_aead_key(KeyInUse& key, psa_key_id_t id, psa_key_usage_t usage,
                           psa_algorithm_t algorithm) {
  FERRULE_PSA_TRY(key.open(id, usage, algorithm));
  return require(PSA_ALG_IS_AEAD(algorithm), PSA_ERROR_NOT_SUPPORTED);
}

psa_status_t begin_aead(psa_aead_operation_t& operation, const Key& key, psa_algorithm_t algorithm,
                        bool encrypts) {
  FERRULE_PSA_TRY(with_aead(key, algorithm, [&]<class Mode>(Mode) {
    begin<AeadStreamOf<Mode>>(operation, key);
    return PSA_SUCCESS;
  }));
  auto& stream = state_of<AeadStream>(operation);
  stream.encrypts = encrypts;
  stream.tag_size = static_cast<std::uint8_t>(FERRULE_PSA_TAG_FIELD(algorithm));
  stream.usual_nonce_size = PSA_AEAD_NONCE_LENGTH(key.type(), algorithm);
  return PSA_SUCCESS;
}

psa_status_t set_up_aead(psa_aead_operation_t& operation, psa_key_id_t id, psa_key_usage_t usage,
                         psa_algorithm_t algorithm) {
  FERRULE_PSA_TRY(check_inactive(operation));
  KeyInUse key;
  FERRULE_PSA_TRY(open_aead_key(key, id, usage, algorithm));
  return begin_aead(operation, *key, algorithm, usage == PSA_KEY_USAGE_ENCRYPT);
}

psa_status_t set_lengths(AeadStream& stream, std::size_t associated_data, std::size_t text) {
  FERRULE_PSA_TRY(
      require(stream.stage == AeadStage::needs_nonce && !stream.has_lengths, PSA_ERROR_BAD_STATE));
  stream.has_lengths = true;
  stream.associated_data_left = associated_data;
  stream.text_left = text;
  return PSA_SUCCESS;
}

psa_status_t set_nonce(AeadStream& stream, Bytes nonce) {
  FERRULE_PSA_TRY(require(stream.stage == AeadStage::needs_nonce, PSA_ERROR_BAD_STATE));
  stream.stage = AeadStage::associated_data;
  return to_psa(stream.start(nonce));
}

psa_status_t spend_length(const AeadStream& stream, std::size_t& left, std::size_t size) {
  if (!stream.has_lengths) return PSA_SUCCESS;
  FERRULE_PSA_TRY(require(size <= left));
  left -= size;
  return PSA_SUCCESS;
}

psa_status_t add_associated_data(AeadStream& stream, Bytes data) {
  FERRULE_PSA_TRY(require(stream.stage == AeadStage::associated_data, PSA_ERROR_BAD_STATE));
  FERRULE_PSA_TRY(spend_length(stream, stream.associated_data_left, data.size()));
  return to_psa(stream.add_associated_data(data));
}

psa_status_t add_text(AeadStream& stream, Bytes input, const Output& output) {
  FERRULE_PSA_TRY(require(stream.stage != AeadStage::needs_nonce, PSA_ERROR_BAD_STATE));
  stream.stage = AeadStage::text;
  FERRULE_PSA_TRY(require(stream.associated_data_left == 0));
  FERRULE_PSA_TRY(spend_length(stream, stream.text_left, input.size()));
  FERRULE_PSA_TRY(output.holds(input.size()));
  const MutableBytes result = output.room().first(input.size());
  const Status status = stream.crypt(align_with(input, result), result);
  if (status != Status::ok) wipe(result);
  return output.written(status, result.size());
}

psa_status_t make_tag(AeadStream& stream, bool encrypts, Tag& tag) {
  FERRULE_PSA_TRY(require(stream.stage != AeadStage::needs_nonce && stream.encrypts == encrypts,
                          PSA_ERROR_BAD_STATE));
  FERRULE_PSA_TRY(require(stream.associated_data_left == 0 && stream.text_left == 0));
  return to_psa(stream.finish(tag.first(stream.tag_size)));
}

// A whole message. Its tag is apart from the caller's buffers, which the output may cover.
struct AeadMessage {
  bool encrypts;
  Bytes nonce, associated_data, input;
  MutableBytes output, tag;
};

// For an output that covers the nonce or the associated data, which a stream is done with before it
// writes. Not inlined, so that the usual case does not take its stack.
[[gnu::noinline]] psa_status_t crypt_in_pieces(const Key& key, psa_algorithm_t algorithm,
                                               const AeadMessage& message) {
  psa_aead_operation_t operation = PSA_AEAD_OPERATION_INIT;
  FERRULE_PSA_TRY(begin_aead(operation, key, algorithm, message.encrypts));
  return conclude<AeadStream>(operation, [&](AeadStream& stream) {
    FERRULE_PSA_TRY(set_lengths(stream, message.associated_data.size(), message.input.size()));
    FERRULE_PSA_TRY(set_nonce(stream, message.nonce));
    FERRULE_PSA_TRY(add_associated_data(stream, message.associated_data));
    std::size_t length = 0;
    FERRULE_PSA_TRY(
        add_text(stream, message.input, {message.output.data(), message.output.size(), &length}));
    Tag tag;
    psa_status_t status = make_tag(stream, message.encrypts, tag);
    if (message.encrypts) copy_bytes(tag.first(stream.tag_size), message.tag);
    if (status == PSA_SUCCESS) status = compare(tag.first(stream.tag_size), message.tag);
    if (status != PSA_SUCCESS) wipe(message.output);
    return status;
  });
}

template <class Mode>
[[gnu::noinline]] Status crypt_whole(const Key& key, const AeadMessage& message) {
  typename Mode::KeyObject object;
  FERRULE_TRY(load(object, key.job_key()));
  const auto& [encrypts, nonce, associated_data, given, output, tag] = message;
  if (!Mode::takes_nonce(nonce.size())) return Status::wrong_nonce_size;
  const Bytes input = align_with(given, output);
  return encrypts ? Mode::seal(object, nonce, associated_data, input, output, tag)
                  : Mode::open(object, nonce, associated_data, input, tag, output);
}

// `prepare` sees the tag's length once that is known to be valid.
template <class Prepare>
psa_status_t crypt_aead(psa_key_id_t id, psa_algorithm_t algorithm, AeadMessage& message,
                        Prepare prepare) {
  KeyInUse key;
  FERRULE_PSA_TRY(open_aead_key(
      key, id, message.encrypts ? PSA_KEY_USAGE_ENCRYPT : PSA_KEY_USAGE_DECRYPT, algorithm));
  Status (*whole)(const Key&, const AeadMessage&) = nullptr;
  FERRULE_PSA_TRY(with_aead(*key, algorithm, [&]<class Mode>(Mode) {
    whole = &crypt_whole<Mode>;
    return PSA_SUCCESS;
  }));
  FERRULE_PSA_TRY(prepare(std::size_t{FERRULE_PSA_TAG_FIELD(algorithm)}));
  const bool clashes =
      overlap(message.output, message.nonce) || overlap(message.output, message.associated_data);
  return clashes ? crypt_in_pieces(*key, algorithm, message) : to_psa(whole(*key, message));
}

}  // namespace
}  // namespace ferrule::psa

using namespace ferrule;
using namespace ferrule::psa;

psa_status_t psa_aead_encrypt(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* nonce,
                              size_t nonce_length, const uint8_t* additional_data,
                              size_t additional_data_length, const uint8_t* plaintext,
                              size_t plaintext_length, uint8_t* ciphertext, size_t ciphertext_size,
                              size_t* ciphertext_length) {
  const Output output{ciphertext, ciphertext_size, ciphertext_length};
  Tag tag;
  AeadMessage message{true,
                      {nonce, nonce_length},
                      {additional_data, additional_data_length},
                      {plaintext, plaintext_length},
                      {},
                      {}};
  const psa_status_t status = crypt_aead(key, alg, message, [&](std::size_t tag_size) {
    FERRULE_PSA_TRY(output.holds(plaintext_length));
    message.output = output.room().first(plaintext_length);
    message.tag = tag.first(tag_size);
    return output.holds(plaintext_length + tag_size);
  });
  FERRULE_PSA_TRY(status);
  copy_bytes(message.tag, output.room().subspan(plaintext_length));
  return output.written(PSA_SUCCESS, plaintext_length + message.tag.size());
}

psa_status_t psa_aead_decrypt(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* nonce,
                              size_t nonce_length, const uint8_t* additional_data,
                              size_t additional_data_length, const uint8_t* ciphertext,
                              size_t ciphertext_length, uint8_t* plaintext, size_t plaintext_size,
                              size_t* plaintext_length) {
  const Output output{plaintext, plaintext_size, plaintext_length};
  Tag tag;
  AeadMessage message{
      false, {nonce, nonce_length}, {additional_data, additional_data_length}, {}, {}, {}};
  const psa_status_t status = crypt_aead(key, alg, message, [&](std::size_t tag_size) {
    const Bytes sealed{ciphertext, ciphertext_length};
    FERRULE_PSA_TRY(require(sealed.size() >= tag_size, PSA_ERROR_INVALID_SIGNATURE));
    message.input = sealed.first(sealed.size() - tag_size);
    FERRULE_PSA_TRY(output.holds(message.input.size()));
    message.output = output.room().first(message.input.size());
    message.tag = tag.first(tag_size);
    copy_bytes(sealed.last(tag_size), message.tag);
    return PSA_SUCCESS;
  });
  return output.written(status, message.output.size());
}

psa_status_t psa_aead_encrypt_setup(psa_aead_operation_t* operation, psa_key_id_t key,
                                    psa_algorithm_t alg) {
  return set_up_aead(*operation, key, PSA_KEY_USAGE_ENCRYPT, alg);
}

psa_status_t psa_aead_decrypt_setup(psa_aead_operation_t* operation, psa_key_id_t key,
                                    psa_algorithm_t alg) {
  return set_up_aead(*operation, key, PSA_KEY_USAGE_DECRYPT, alg);
}

psa_status_t psa_aead_set_lengths(psa_aead_operation_t* operation, size_t ad_length,
                                  size_t plaintext_length) {
  return advance<AeadStream>(*operation, [&](AeadStream& stream) {
    return set_lengths(stream, ad_length, plaintext_length);
  });
}

psa_status_t psa_aead_generate_nonce(psa_aead_operation_t* operation, uint8_t* nonce,
                                     size_t nonce_size, size_t* nonce_length) {
  const Output output{nonce, nonce_size, nonce_length};
  return advance<AeadStream>(*operation, [&](AeadStream& stream) {
    FERRULE_PSA_TRY(
        require(stream.encrypts && stream.stage == AeadStage::needs_nonce, PSA_ERROR_BAD_STATE));
    FERRULE_PSA_TRY(output.holds(stream.usual_nonce_size));
    FERRULE_PSA_TRY(psa_generate_random(nonce, stream.usual_nonce_size));
    return output.written(set_nonce(stream, {nonce, stream.usual_nonce_size}),
                          stream.usual_nonce_size);
  });
}

psa_status_t psa_aead_set_nonce(psa_aead_operation_t* operation, const uint8_t* nonce,
                                size_t nonce_length) {
  return advance<AeadStream>(*operation, [&](AeadStream& stream) {
    return set_nonce(stream, {nonce, nonce_length});
  });
}

psa_status_t psa_aead_update_ad(psa_aead_operation_t* operation, const uint8_t* input,
                                size_t input_length) {
  return advance<AeadStream>(*operation, [&](AeadStream& stream) {
    return add_associated_data(stream, {input, input_length});
  });
}

psa_status_t psa_aead_update(psa_aead_operation_t* operation, const uint8_t* input,
                             size_t input_length, uint8_t* output, size_t output_size,
                             size_t* output_length) {
  const Output result{output, output_size, output_length};
  return advance<AeadStream>(*operation, [&](AeadStream& stream) {
    return add_text(stream, {input, input_length}, result);
  });
}

psa_status_t psa_aead_finish(psa_aead_operation_t* operation, uint8_t* /*ciphertext*/,
                             size_t /*ciphertext_size*/, size_t* ciphertext_length, uint8_t* tag,
                             size_t tag_size, size_t* tag_length) {
  *ciphertext_length = 0;
  const Output output{tag, tag_size, tag_length};
  return conclude<AeadStream>(*operation, [&](AeadStream& stream) {
    Tag computed;
    FERRULE_PSA_TRY(make_tag(stream, true, computed));
    return output.put(computed.first(stream.tag_size));
  });
}

psa_status_t psa_aead_verify(psa_aead_operation_t* operation, uint8_t* /*plaintext*/,
                             size_t /*plaintext_size*/, size_t* plaintext_length,
                             const uint8_t* tag, size_t tag_length) {
  *plaintext_length = 0;
  return conclude<AeadStream>(*operation, [&](AeadStream& stream) {
    Tag computed;
    FERRULE_PSA_TRY(make_tag(stream, false, computed));
    return compare(computed.first(stream.tag_size), {tag, tag_length});
  });
}

psa_status_t psa_aead_abort(psa_aead_operation_t* operation) { return end(*operation); }
