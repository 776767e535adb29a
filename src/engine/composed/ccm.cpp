// CCM (SP 800-38C, section 6 and appendix A) from a cipher's CBC and CTR jobs.
#include "engine/composed/cipher_parts.hpp"
#include "engine/composed/composed.hpp"
#include "job/ccm_header.hpp"
#include "job/each_block_cipher.hpp"
#include "job/stream_state.hpp"

namespace ferrule::engine {
namespace {

using job::Outcome;

constexpr std::size_t ccm_block_size = 16;

template <class Cipher>
class CcmMessage {
 public:
  CcmMessage(Route route, const job::CipherKey& key) : parts_{route, key} {}

  // Tries CBC and CTR before the caller's output is touched, so that the job can still decline.
  Outcome start(Bytes nonce, const job::MessageSizes& sizes) {
    const job::CcmHeader header{nonce, sizes};
    FERRULE_PART(parts_.chain(mac_.sum, header.bytes().first(ccm_block_size)));
    FERRULE_PART(add_associated_data(header.bytes().subspan(ccm_block_size)));
    counter_[0] = static_cast<std::uint8_t>(14 - nonce.size());
    copy_bytes(nonce, MutableBytes{counter_}.subspan(1));
    FERRULE_PART(parts_.count(counter_, tag_mask_, tag_mask_));
    parts_.commit();
    return Outcome::done;
  }

  Outcome add_associated_data(Bytes data) { return mac_.add(parts_, data); }

  Outcome add_text(job::Direction direction, Bytes input, MutableBytes output) {
    if (input.empty()) return Outcome::done;
    if (ctr_.is_between_blocks()) {
      FERRULE_PART(mac_.pad(parts_));  // What it holds is associated data, or a whole block.
      if constexpr (std::derived_from<Cipher, Aes>) {
        const std::size_t whole = input.size() - input.size() % ccm_block_size;
        if (whole != 0 && parts_.count_and_chain(direction, counter_, mac_.sum, input.first(whole),
                                                 output.first(whole)) == Outcome::done) {
          input = input.subspan(whole);
          output = output.subspan(whole);
        }
      }
    }
    if (direction == job::Direction::encrypt) FERRULE_PART(mac_.add(parts_, input));
    FERRULE_PART(ctr_.crypt(parts_, counter_, input, output));
    return direction == job::Direction::encrypt ? Outcome::done : mac_.add(parts_, output);
  }

  Outcome finish(MutableBytes tag) {
    FERRULE_PART(mac_.pad(parts_));
    xor_bytes(mac_.sum.first(tag.size()), tag_mask_, tag);
    return Outcome::done;
  }

  Outcome seal(const job::Sealing& piece) {
    FERRULE_PART(add_associated_data(piece.associated_data));
    FERRULE_PART(add_text(job::Direction::encrypt, piece.input, piece.output));
    return piece.tag.empty() ? Outcome::done : finish(piece.tag);
  }

  Outcome open(const job::Opening& piece) {
    return add_text(job::Direction::decrypt, piece.input, piece.output);
  }

  Outcome check(job::Opening& opening) {
    Secret<ccm_block_size> expected;
    FERRULE_PART(finish(expected));
    opening.authentic = equal_in_constant_time(expected.first(opening.tag.size()), opening.tag);
    return Outcome::done;
  }

 private:
  CipherParts<Cipher> parts_;
  CbcMac<Cipher> mac_;
  CtrPieces<Cipher> ctr_;
  Secret<ccm_block_size> counter_;  // TLS keeps its nonces secret.
  Secret<ccm_block_size> tag_mask_;
};

template <class Whole>
job::MessageSizes sizes_of(const Whole& message) {
  return {message.associated_data.size(), message.input.size(), message.tag.size()};
}

}  // namespace

template <class Cipher>
Outcome Composed::run(job::Ccm<Cipher, job::Sealing>& job) {
  CcmMessage<Cipher> message{job.route, job.key};
  FERRULE_PART(message.start(job.message.nonce, sizes_of(job.message)));
  return message.seal(job.message);
}

template <class Cipher>
Outcome Composed::run(job::Ccm<Cipher, job::Opening>& job) {
  job::Opening& opening = job.message;
  CcmMessage<Cipher> message{job.route, job.key};
  FERRULE_PART(message.start(opening.nonce, sizes_of(opening)));
  FERRULE_PART(message.add_associated_data(opening.associated_data));
  FERRULE_PART(message.open(opening));
  return message.check(opening);
}

template <class Cipher>
Outcome Composed::run(job::OpeningStep<job::Ccm<Cipher, job::Opening>>& job) {
  if (job.stage == job::OpeningStage::start) {
    auto& message = job::create_in<CcmMessage<Cipher>>(job.stream, job.route, job.key);
    FERRULE_PART(message.start(job.piece.nonce, sizes_of(job.piece)));
    return message.add_associated_data(job.piece.associated_data);
  }
  auto& message = job::object_in<CcmMessage<Cipher>>(job.stream);
  return job.stage == job::OpeningStage::check ? message.check(job.piece) : message.open(job.piece);
}

template <class Cipher>
Outcome Composed::run(job::SealingStep<job::Ccm<Cipher, job::Sealing>>& job) {
  if (!job.stream.is_fresh()) return job::object_in<CcmMessage<Cipher>>(job.stream).seal(job.piece);
  return job::create_in<CcmMessage<Cipher>>(job.stream, job.route, job.key)
      .start(job.piece.nonce, job.declared);
}

#define FERRULE_COMPOSE_CCM(Cipher)                                \
  template Outcome Composed::run(job::Ccm<Cipher, job::Sealing>&); \
  template Outcome Composed::run(job::Ccm<Cipher, job::Opening>&); \
  template Outcome Composed::run(job::SealingStep<job::Ccm<Cipher, job::Sealing>>&);
FERRULE_FOR_EACH_AEAD_CIPHER(FERRULE_COMPOSE_CCM)
template Outcome Composed::run(job::OpeningStep<job::Ccm<Aes, job::Opening>>&);

}  // namespace ferrule::engine
