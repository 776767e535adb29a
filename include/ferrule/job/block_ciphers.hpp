// The block ciphers beside AES, as keys and jobs name them.
#pragma once

#include "ferrule/job/cipher_jobs.hpp"

namespace ferrule {

struct Sm4 {
  static constexpr std::size_t block_size = 16;
  static constexpr std::size_t max_key_size = 16;
  static constexpr std::size_t schedule_words = 32;
  static constexpr bool takes_key_size(std::size_t size) { return size == max_key_size; }
  static constexpr JobKind ecb = JobKind::sm4, cbc = ecb, ctr = ecb;
  static constexpr JobKind gcm = ecb, ccm = ecb, cmac = ecb;
};

namespace legacy {

struct Des {
  static constexpr std::size_t block_size = 8;
  static constexpr std::size_t max_key_size = 8;
  static constexpr std::size_t schedule_words = 32;
  static constexpr bool takes_key_size(std::size_t size) { return size == max_key_size; }
  static constexpr JobKind ecb = JobKind::des, cbc = ecb, ctr = ecb, cmac = ecb;
};

struct TripleDes {
  static constexpr std::size_t block_size = 8;
  static constexpr std::size_t max_key_size = 24;
  static constexpr std::size_t schedule_words = 3 * Des::schedule_words;
  static constexpr bool takes_key_size(std::size_t size) { return size == 16 || size == 24; }
  static constexpr JobKind ecb = JobKind::des, cbc = ecb, ctr = ecb, cmac = ecb;

  // Whether two neighbouring keys are equal, parity aside, and so cancel out.
  static bool is_degenerate(Bytes secret);
};

}  // namespace legacy

// The same ciphers on tables. They are types of their own, so no firmware gets them unasked.
struct FERRULE_SIZED TableAes : Aes {
  static constexpr std::size_t schedule_words = 120;
};
struct TableSm4 : Sm4 {};
namespace legacy {
struct TableTripleDes : TripleDes {};
}  // namespace legacy

}  // namespace ferrule
