#include <algorithm>

#include "base/memory.hpp"
#include "engine/composed/composed.hpp"
#include "engine/composed/parts.hpp"
#include "ferrule/base/secret.hpp"

namespace ferrule::engine {

// RFC 5246, section 5: block i is HMAC(A(i) | label | seed). A(0) is label | seed, and each later A
// is the HMAC of the one before.
job::Outcome Composed::run(job::Tls12Prf& job) {
  Secret<max_digest_size> link_storage, block_storage;
  const MutableBytes link = link_storage.first(job.algorithm.digest_size);
  const MutableBytes block = block_storage.first(job.algorithm.digest_size);
  const std::array<Bytes, 3> parts{link, job.label, job.seed};
  job::Hmac next_link{job.route, job.algorithm, job.key, std::span{parts}.last(2), link};
  job::Hmac next_block{job.route, job.algorithm, job.key, parts, block};

  FERRULE_PART(job::run(next_link));
  next_link.parts = std::span{parts}.first(1);
  for (MutableBytes rest = job.output;;) {
    FERRULE_PART(run_after_writing(next_block));
    const std::size_t size = std::min(rest.size(), block.size());
    copy_bytes(block.first(size), rest);
    rest = rest.subspan(size);
    if (rest.empty()) return job::Outcome::done;
    FERRULE_PART(run_after_writing(next_link));
  }
}

}  // namespace ferrule::engine
