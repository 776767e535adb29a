#include "engine/software/ascon_runs.hpp"

#include "job/stream_state.hpp"
#include "kernel/ascon/ascon.hpp"

namespace ferrule::engine {
namespace {

using kernel::AsconAead;

AsconAead start(const job::Key& key, Bytes nonce) {
  return {key.secret.first<AsconAead::block_size>(), nonce.first<AsconAead::block_size>()};
}

void seal(AsconAead& aead, const job::Sealing& piece) {
  aead.absorb(piece.associated_data);
  if (!piece.input.empty()) aead.encrypt(piece.input, piece.output);
  if (piece.tag.empty()) return;
  aead.finish(piece.tag);
  aead.clear();
}

}  // namespace

job::Outcome AsconRuns::run(job::AsconAead128<job::Sealing>& job) {
  AsconAead aead = start(job.key, job.message.nonce);
  seal(aead, job.message);
  return job::Outcome::done;
}

job::Outcome AsconRuns::run(job::AsconAead128<job::Opening>& job) {
  job::Opening& message = job.message;
  AsconAead aead = start(job.key, message.nonce);
  aead.absorb(message.associated_data);
  aead.decrypt(message.input, message.output);
  Secret<AsconAead::block_size> expected;
  aead.finish(expected);
  aead.clear();
  message.authentic = equal_in_constant_time(expected.first(message.tag.size()), message.tag);
  return job::Outcome::done;
}

job::Outcome AsconRuns::run(job::SealingStep<job::AsconAead128<job::Sealing>>& job) {
  constexpr std::size_t size = AsconAead::block_size;
  if (job.stream.is_fresh()) {
    job::create_in<AsconAead>(job.stream, job.key.secret.first<size>(),
                              job.piece.nonce.first<size>());
  }
  seal(job::object_in<AsconAead>(job.stream), job.piece);
  return job::Outcome::done;
}

}  // namespace ferrule::engine
