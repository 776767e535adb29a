#include "job/hmac_key.hpp"

#include "base/memory.hpp"

namespace ferrule::job {
namespace {

constexpr std::uint32_t inner_pad = 0x36363636, outer_pad = 0x5c5c5c5c;

// Every hash's block is a whole number of words.
void add_pad(MutableBytes block, std::uint32_t pad) {
  for (std::size_t i = 0; i < block.size(); i += 4)
    store_le32(&block[i], load_le32(&block[i]) ^ pad);
}

}  // namespace

Outcome run(HmacKeyBlock& job) {
  if (job.secret.size() > job.block.size()) {
    HashMessageFields shorten{
        job.route, job.algorithm, {&job.secret, 1}, job.block.first(job.algorithm.digest_size)};
    if (const Outcome outcome = run(shorten); outcome != Outcome::done) return outcome;
  } else {
    xor_bytes(job.secret, job.block, job.block);
  }
  add_pad(job.block, inner_pad);
  return Outcome::done;
}

void swap_hmac_pads(MutableBytes block) { add_pad(block, inner_pad ^ outer_pad); }

}  // namespace ferrule::job
