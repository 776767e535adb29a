// GCM (SP 800-38D, section 7) from a cipher's ECB and CTR jobs and GHASH.
#include "base/memory.hpp"
#include "engine/composed/composed.hpp"
#include "engine/composed/parts.hpp"
#include "ferrule/base/secret.hpp"

namespace ferrule::engine {
namespace {

using job::Outcome;

constexpr std::size_t block_size = 16;
using Block = std::array<std::uint8_t, block_size>;

Block bit_lengths(Bytes first, Bytes second) {
  Block block{};
  store_be64(block.data(), std::uint64_t{first.size()} * 8);
  store_be64(&block[8], std::uint64_t{second.size()} * 8);
  return block;
}

template <class Cipher>
class Message {
 public:
  Message(Route route, const job::CipherKey& key) : route_{route}, key_{key} {}

  // Tries ECB and GHASH before the caller's output is touched, so that the job can still decline.
  Outcome start(Bytes nonce, Bytes associated_data) {
    FERRULE_PART(nonce.size() == 12 ? start_with_plain_nonce(nonce)
                                    : start_with_hashed_nonce(nonce));
    store_be32(&counter_[12], load_be32(&counter_[12]) + 1);
    job::Ghash hash{route_, subkey(), sum_, {&associated_data, 1}};
    return job::run(hash);
  }

  Outcome crypt(Bytes input, MutableBytes output) {
    job::Ctr<Cipher> ctr{route_, key_, counter_, input, output};
    return input.empty() ? Outcome::done : job::run(ctr);
  }

  Outcome finish(Bytes associated_data, Bytes ciphertext) {
    const Block lengths = bit_lengths(associated_data, ciphertext);
    const std::array<Bytes, 2> parts{ciphertext, lengths};
    job::Ghash hash{route_, subkey(), sum_, parts};
    FERRULE_PART(run_after_writing(hash));
    xor_bytes(sum_, tag_mask(), sum_);
    return Outcome::done;
  }

  Bytes tag(std::size_t size) const { return sum_.first(size); }

 private:
  MutableFixedBytes<block_size> subkey() { return std::span{masks_}.template first<block_size>(); }
  MutableFixedBytes<block_size> tag_mask() { return std::span{masks_}.template last<block_size>(); }

  Outcome encrypt(MutableBytes blocks) {
    job::Ecb<Cipher, job::Direction::encrypt> ecb{route_, key_, blocks, blocks};
    return job::run(ecb);
  }

  // J0 is known at once, so one job makes both H and the tag's mask.
  Outcome start_with_plain_nonce(Bytes nonce) {
    std::memcpy(counter_.data(), nonce.data(), 12);
    counter_[15] = 1;
    std::memcpy(tag_mask().data(), counter_.data(), block_size);
    return encrypt(masks_);
  }

  Outcome start_with_hashed_nonce(Bytes nonce) {
    FERRULE_PART(encrypt(subkey()));
    const Block lengths = bit_lengths({}, nonce);
    const std::array<Bytes, 2> parts{nonce, lengths};
    job::Ghash hash{route_, subkey(), counter_, parts};
    FERRULE_PART(job::run(hash));
    copy_bytes(counter_, tag_mask());
    return encrypt(tag_mask());
  }

  Route route_;
  const job::CipherKey& key_;
  Secret<2 * block_size> masks_;
  Secret<block_size> counter_;  // Secret when it comes from a hashed nonce: it would reveal H.
  Secret<block_size> sum_;
};

}  // namespace

template <class Cipher>
Outcome Composed::run(job::Gcm<Cipher, job::Sealing>& job) {
  const job::Sealing& sealing = job.message;
  Message<Cipher> message{job.route, job.key};
  FERRULE_PART(message.start(sealing.nonce, sealing.associated_data));
  FERRULE_PART(message.crypt(sealing.input, sealing.output));
  FERRULE_PART(message.finish(sealing.associated_data, sealing.output));
  copy_bytes(message.tag(sealing.tag.size()), sealing.tag);
  return Outcome::done;
}

template <class Cipher>
Outcome Composed::run(job::Gcm<Cipher, job::Opening>& job) {
  job::Opening& opening = job.message;
  Message<Cipher> message{job.route, job.key};
  FERRULE_PART(message.start(opening.nonce, opening.associated_data));
  FERRULE_PART(message.finish(opening.associated_data, opening.input));
  opening.authentic = equal_in_constant_time(message.tag(opening.tag.size()), opening.tag);
  return opening.authentic ? message.crypt(opening.input, opening.output) : Outcome::done;
}

template Outcome Composed::run(job::Gcm<Aes, job::Sealing>&);
template Outcome Composed::run(job::Gcm<Aes, job::Opening>&);

}  // namespace ferrule::engine
