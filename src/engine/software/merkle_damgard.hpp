// Buffering and padding for any hash that chains a compression function (FIPS 180-4, 5.1).
#pragma once

#include "ferrule/job/hash_jobs.hpp"

namespace ferrule::engine {

// Describes one hash. The padding ends in the message's length, in an eighth of a block.
struct MerkleDamgard {
  void (*compress)(std::uint32_t* chain, const std::uint8_t* blocks, std::size_t count);
  const std::uint32_t* initial_chain;
  std::uint8_t chain_words;  // At most 16.
  std::uint8_t block_size;   // 64 or 128.
  bool big_endian;           // Of the length and of the digest's words.

  job::Outcome run(const job::HashMessageFields& job) const;
  job::Outcome run(const job::HashStreamFields& job) const;
};

}  // namespace ferrule::engine
