#include <algorithm>

#include "base/constant_time.hpp"
#include "base/memory.hpp"
#include "engine/composed/composed.hpp"
#include "engine/composed/parts.hpp"
#include "ferrule/base/secret.hpp"
#include "job/hmac_key.hpp"

namespace ferrule::engine {
namespace {

// HMAC that hashes its two padded keys once and goes on from copies, which halves the work.
class KeyedHmac {
 public:
  KeyedHmac(Route route, const HashAlgorithm& algorithm) : route_{route}, algorithm_{algorithm} {}
  ~KeyedHmac() {
    for (job::HashState* state : {&inner_, &outer_, &running_}) wipe(state->storage);
  }

  // Out of line, so that the key block is off the stack before the iterations start.
  [[gnu::noinline]] job::Outcome set_key(Bytes secret) {
    Secret<max_hash_block_size> storage;
    job::HmacKeyBlock key{route_, algorithm_, secret, storage.first(algorithm_.block_size)};
    FERRULE_PART(job::run(key));
    job::HashStreamFields inner = step(inner_, key.block, {}), outer = step(outer_, key.block, {});
    FERRULE_PART(job::run(inner));
    job::swap_hmac_pads(key.block);
    return job::run(outer);
  }

  // Of `prefix` and `rest` joined. The tag may overlap them.
  job::Outcome authenticate(Bytes prefix, Bytes rest, MutableBytes tag) {
    resume(inner_);
    if (!prefix.empty()) FERRULE_PART(go_on(prefix, {}));
    FERRULE_PART(go_on(rest, tag));
    resume(outer_);
    return go_on(tag, tag);
  }

 private:
  job::HashStreamFields step(job::HashState& state, Bytes input, MutableBytes digest) const {
    const std::size_t size_hint = std::size_t{algorithm_.block_size} + algorithm_.digest_size;
    return {route_, algorithm_, state, size_hint, input, digest};
  }

  job::Outcome go_on(Bytes input, MutableBytes digest) {
    job::HashStreamFields part = step(running_, input, digest);
    return run_after_writing(part);
  }

  // By words, hidden from the optimiser: a small C library's memcpy takes as long as the hash.
  void resume(const job::HashState& saved) {
    constexpr std::size_t size = sizeof saved.storage, words = size / 4;
    running_.engine = saved.engine;
#pragma GCC unroll 10
    for (std::size_t i = 0; i < words; ++i) {
      store_le32(running_.storage + 4 * i, ct::opaque(load_le32(saved.storage + 4 * i)));
    }
    for (std::size_t at = 4 * words; at < size; ++at) running_.storage[at] = saved.storage[at];
  }

  Route route_;
  const HashAlgorithm& algorithm_;
  job::HashState inner_, outer_, running_;
};

}  // namespace

// RFC 8018, 5.2: block i is the XOR of U(1) = HMAC(salt | i) and each U(n) = HMAC(U(n - 1)).
job::Outcome Composed::run(job::Pbkdf2& job) {
  KeyedHmac hmac{job.route, job.algorithm};
  FERRULE_PART(hmac.set_key(job.key.secret));

  Secret<max_digest_size> storage;
  const MutableBytes link = storage.first(job.algorithm.digest_size);
  std::uint32_t number = 0;
  for (MutableBytes rest = job.output; !rest.empty();) {
    const MutableBytes block = rest.first(std::min(rest.size(), link.size()));
    store_be32(link.data(), ++number);
    FERRULE_PART(hmac.authenticate(job.salt, link.first(sizeof number), link));
    copy_bytes(link.first(block.size()), block);
    for (std::uint32_t done = 1; done < job.iterations; ++done) {
      FERRULE_PART(hmac.authenticate({}, link, link));
      xor_bytes(block, link, block);
    }
    rest = rest.subspan(block.size());
  }
  return job::Outcome::done;
}

}  // namespace ferrule::engine
