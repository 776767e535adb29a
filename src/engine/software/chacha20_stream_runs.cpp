// ChaCha20 and Poly1305 alone, and their AEAD (RFC 8439, 2.8) in pieces.
#include "engine/software/cipher_runs.hpp"
#include "job/pieces.hpp"
#include "job/stream_state.hpp"
#include "kernel/chacha20/chacha20.hpp"
#include "kernel/poly1305/poly1305.hpp"

namespace ferrule::engine {
namespace {

using job::Outcome;
using kernel::ChaCha20;
using kernel::Poly1305;

class Poly1305Stream {
 public:
  explicit Poly1305Stream(Bytes key) : mac_{key.first<Poly1305::key_size>()} {}

  void add(Bytes data) {
    (void)held_.add(data, [&](Bytes blocks) {
      mac_.absorb(blocks, Poly1305::Tail::zero_padded);
      return Outcome::done;
    });
  }

  void pad() { mac_.absorb(held_.release(), Poly1305::Tail::zero_padded); }

  void finish(MutableBytes tag) {
    mac_.absorb(held_.release(), Poly1305::Tail::ends_message);
    mac_.finish(tag.first<Poly1305::tag_size>());
  }

 private:
  Poly1305 mac_;
  job::BlockGatherer<Poly1305::block_size> held_;
};

class ChaCha20Poly1305Stream {
 public:
  ChaCha20Poly1305Stream(Bytes key, Bytes nonce)
      : cipher_{key.first<ChaCha20::key_size>(), nonce.first<ChaCha20::nonce_size>(), 0},
        mac_{one_time_key()} {}

  void seal(const job::Sealing& piece) {
    mac_.add(piece.associated_data);
    associated_size_ += piece.associated_data.size();
    if (!piece.input.empty()) encrypt(piece.input, piece.output);
    if (!piece.tag.empty()) finish(piece.tag);
  }

 private:
  Bytes one_time_key() {
    cipher_.next_block(spare_);
    return spare_;
  }

  void encrypt(Bytes input, MutableBytes output) {
    if (text_size_ == 0) mac_.pad();
    text_size_ += input.size();
    (void)job::crypt_piece(spare_, unused_, input, output, [&](Bytes from, MutableBytes to) {
      cipher_.apply(from, to);
      return Outcome::done;
    });
    mac_.add(output);
  }

  void finish(MutableBytes tag) {
    std::array<std::uint8_t, Poly1305::block_size> lengths{};
    store_le64(lengths.data(), associated_size_);
    store_le64(&lengths[8], text_size_);
    mac_.pad();
    mac_.add(lengths);
    mac_.finish(tag);
  }

  std::uint64_t associated_size_ = 0, text_size_ = 0;
  Secret<ChaCha20::block_size> spare_;
  std::size_t unused_ = 0;
  ChaCha20 cipher_;
  Poly1305Stream mac_;
};

class ChaCha20Poly1305Opener {
 public:
  ChaCha20Poly1305Opener(Bytes key, const job::Opening& message, MutableFixedBytes<64> scratch)
      : cipher_{key.first<ChaCha20::key_size>(), message.nonce.first<ChaCha20::nonce_size>(), 0},
        mac_{one_time_key(scratch)},
        associated_size_{message.associated_data.size()} {
    authenticate(message.associated_data);
  }

  void authenticate(Bytes data) { mac_.absorb(data, Poly1305::Tail::zero_padded); }
  void decrypt(MutableBytes text) { cipher_.apply(text, text); }

  bool has_tag(std::size_t text_size, Bytes tag) {
    Secret<Poly1305::block_size> block;
    store_le64(block.data(), associated_size_);
    store_le64(&block[8], text_size);
    authenticate(block);
    mac_.finish(block);
    return equal_in_constant_time(block, tag);
  }

 private:
  FixedBytes<Poly1305::key_size> one_time_key(MutableFixedBytes<64> scratch) {
    cipher_.next_block(scratch);
    return scratch.first<Poly1305::key_size>();
  }

  ChaCha20 cipher_;
  Poly1305 mac_;
  std::size_t associated_size_;
};

}  // namespace

Outcome CipherRuns::run(job::ChaCha20& job) {
  ChaCha20 cipher{job.key.secret.first<ChaCha20::key_size>(), job.nonce, job.counter};
  cipher.apply(job.input, job.output);
  return Outcome::done;
}

Outcome CipherRuns::run(job::Poly1305Step& job) {
  if (job.stream.is_fresh()) job::create_in<Poly1305Stream>(job.stream, job.key.secret);
  auto& mac = job::object_in<Poly1305Stream>(job.stream);
  mac.add(job.input);
  if (!job.output.empty()) mac.finish(job.output);
  return Outcome::done;
}

Outcome CipherRuns::run(job::SealingStep<job::ChaCha20Poly1305<job::Sealing>>& job) {
  if (job.stream.is_fresh()) {
    job::create_in<ChaCha20Poly1305Stream>(job.stream, job.key.secret, job.piece.nonce);
  }
  job::object_in<ChaCha20Poly1305Stream>(job.stream).seal(job.piece);
  return Outcome::done;
}

Outcome CipherRuns::run(job::OpeningStep<job::ChaCha20Poly1305<job::Opening>>& job) {
  job::Opening& piece = job.piece;
  if (job.stage == job::OpeningStage::start) {
    Secret<ChaCha20::block_size> scratch;
    job::create_in<ChaCha20Poly1305Opener>(job.stream, job.key.secret, piece,
                                           MutableFixedBytes<64>{scratch});
    return Outcome::done;
  }
  auto& opener = job::object_in<ChaCha20Poly1305Opener>(job.stream);
  if (job.stage == job::OpeningStage::authenticate) {
    opener.authenticate(piece.input);
  } else if (job.stage == job::OpeningStage::check) {
    piece.authentic = opener.has_tag(piece.input.size(), piece.tag);
  } else {
    opener.decrypt(piece.output);
  }
  return Outcome::done;
}

}  // namespace ferrule::engine
