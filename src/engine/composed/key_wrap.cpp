// KW and KWP (SP 800-38F, section 6) from a cipher's ECB job. The first block is tried before the
// output is touched, so that the job can still decline.
#include "base/block_unpadding.hpp"
#include "base/constant_time.hpp"
#include "engine/composed/cipher_parts.hpp"
#include "engine/composed/composed.hpp"

namespace ferrule::engine {
namespace {

using job::Direction;
using job::Outcome;

constexpr std::size_t semiblock = 8;
constexpr std::uint32_t kw_constant = 0xa6a6a6a6;

// The integrity value, then the semiblock in hand.
struct WrapBlock : Secret<2 * semiblock> {
  MutableBytes second_half() { return MutableBytes{*this}.last(semiblock); }
  void add_step(std::uint64_t step) { store_be64(data(), load_be64(data()) ^ step); }
};

// KWP encrypts a single semiblock just once, and without a step number (6.3).
std::uint64_t steps_for(Bytes semiblocks) {
  return semiblocks.size() == semiblock ? 0 : 6 * std::uint64_t{semiblocks.size() / semiblock};
}

// 6.2, algorithm 4, and 6.3, algorithm 6: the secret's size, or zero. Every check is always made.
std::uint32_t checked_size(const WrapBlock& block, Bytes padded_secret, bool padded) {
  const auto whole = static_cast<std::uint32_t>(padded_secret.size());
  if (padded) return ct::ferrule_kwp_unpad(block.data(), padded_secret.data(), whole);
  const std::uint32_t first = load_be32(block.data()), second = load_be32(&block[4]);
  return ct::Mask::is_zero((first ^ kw_constant) | (second ^ kw_constant)).bits() & whole;
}

}  // namespace

template <class Cipher>
Outcome Composed::run(job::KeyWrap<Cipher, Direction::encrypt>& job) {
  CipherParts<Cipher> parts{job.route, job.key};
  const std::size_t size = job.input.size();
  WrapBlock block;
  store_be32(block.data(), job.padded ? ct::kwp_constant : kw_constant);
  store_be32(&block[4], job.padded ? static_cast<std::uint32_t>(size) : kw_constant);
  copy_bytes(job.input.first(std::min(size, semiblock)), block.second_half());
  FERRULE_PART(parts.template crypt_block<Direction::encrypt>(block));
  parts.commit();

  const MutableBytes semiblocks = job.output.subspan(semiblock);
  copy_bytes(job.input, semiblocks);
  wipe(semiblocks.subspan(size));
  const std::uint64_t steps = steps_for(semiblocks);
  std::size_t at = 0;
  for (std::uint64_t step = 1; step < steps; ++step) {
    block.add_step(step);
    copy_bytes(block.second_half(), semiblocks.subspan(at));
    at = at + semiblock == semiblocks.size() ? 0 : at + semiblock;
    copy_bytes(semiblocks.subspan(at, semiblock), block.second_half());
    FERRULE_PART(parts.template crypt_block<Direction::encrypt>(block));
  }
  block.add_step(steps);
  copy_bytes(block.second_half(), semiblocks.last(semiblock));
  copy_bytes(block.first(semiblock), job.output);
  return Outcome::done;
}

template <class Cipher>
Outcome Composed::run(job::KeyWrap<Cipher, Direction::decrypt>& job) {
  CipherParts<Cipher> parts{job.route, job.key};
  const MutableBytes semiblocks = job.output;
  std::uint64_t step = steps_for(semiblocks);
  WrapBlock block;
  copy_bytes(job.input.first(semiblock), block);
  copy_bytes(job.input.last(semiblock), block.second_half());
  block.add_step(step);
  FERRULE_PART(parts.template crypt_block<Direction::decrypt>(block));
  parts.commit();

  copy_bytes(job.input.subspan(semiblock), semiblocks);
  for (std::size_t at = semiblocks.size() - semiblock; step > 1;) {
    copy_bytes(block.second_half(), semiblocks.subspan(at));
    at = (at == 0 ? semiblocks.size() : at) - semiblock;
    copy_bytes(semiblocks.subspan(at, semiblock), block.second_half());
    block.add_step(--step);
    FERRULE_PART(parts.template crypt_block<Direction::decrypt>(block));
  }
  copy_bytes(block.second_half(), semiblocks);
  // The verdict and the length are the result.
  job.unwrapped_size = ct::declassify(checked_size(block, semiblocks, job.padded));
  return Outcome::done;
}

template Outcome Composed::run(job::KeyWrap<Aes, Direction::encrypt>&);
template Outcome Composed::run(job::KeyWrap<Aes, Direction::decrypt>&);

}  // namespace ferrule::engine
