// RFC 8439, 2.8.
#include "base/memory.hpp"
#include "engine/software/cipher_runs.hpp"
#include "kernel/chacha20/chacha20.hpp"
#include "kernel/poly1305/poly1305.hpp"

namespace ferrule::engine {
namespace {

using kernel::ChaCha20;
using kernel::Poly1305;

// The two primitives, keyed for one message.
class Construction {
 public:
  Construction(Bytes key, Bytes nonce)
      : cipher_{key.first<ChaCha20::key_size>(), nonce.first<ChaCha20::nonce_size>(), 0},
        authenticator_{one_time_key()} {}
  ~Construction() { wipe(scratch_); }

  void apply_cipher(Bytes input, MutableBytes output) { cipher_.apply(input, output); }

  void make_tag(Bytes associated_data, Bytes ciphertext, MutableBytes tag) {
    alignas(8) std::uint8_t lengths[Poly1305::block_size];
    store_le64(&lengths[0], associated_data.size());
    store_le64(&lengths[8], ciphertext.size());
    authenticator_.absorb(associated_data, Poly1305::Tail::zero_padded);
    authenticator_.absorb(ciphertext, Poly1305::Tail::zero_padded);
    authenticator_.absorb(lengths, Poly1305::Tail::zero_padded);
    authenticator_.finish(tag.first<Poly1305::tag_size>());
  }

  bool has_tag(Bytes associated_data, Bytes ciphertext, Bytes tag) {
    const MutableBytes expected{scratch_, Poly1305::tag_size};
    make_tag(associated_data, ciphertext, expected);
    return equal_in_constant_time(expected, tag);
  }

 private:
  // RFC 8439, 2.6.
  FixedBytes<Poly1305::key_size> one_time_key() {
    cipher_.next_block(scratch_);
    return std::span{scratch_}.first<Poly1305::key_size>();
  }

  alignas(4) std::uint8_t scratch_[ChaCha20::block_size];
  ChaCha20 cipher_;
  Poly1305 authenticator_;
};

}  // namespace

job::Outcome CipherRuns::run(job::ChaCha20Poly1305<job::Sealing>& job) {
  const job::Sealing& message = job.message;
  Construction aead{job.key.secret, message.nonce};
  aead.apply_cipher(message.input, message.output);
  const Bytes ciphertext = message.output.first(message.input.size());
  aead.make_tag(message.associated_data, ciphertext, message.tag);
  return job::Outcome::done;
}

job::Outcome CipherRuns::run(job::ChaCha20Poly1305<job::Opening>& job) {
  job::Opening& message = job.message;
  Construction aead{job.key.secret, message.nonce};
  message.authentic = aead.has_tag(message.associated_data, message.input, message.tag);
  if (message.authentic) aead.apply_cipher(message.input, message.output);
  return job::Outcome::done;
}

}  // namespace ferrule::engine
