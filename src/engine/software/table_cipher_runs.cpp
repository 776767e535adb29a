// The table-driven ciphers' jobs on their kernels.
#include "engine/software/block_runs.hpp"
#include "ferrule/job/block_ciphers.hpp"
#include "kernel/aes/aes.hpp"
#include "kernel/aes/tables.hpp"
#include "kernel/des/des.hpp"
#include "kernel/sm4/sm4.hpp"

namespace ferrule::engine {

template <>
struct BlockKernel<TableAes> {
  static_assert(TableAes::schedule_words >= kernel::aes::table_schedule_words);
  static constexpr std::size_t batch_blocks = 8;

  static void expand(Bytes secret, std::uint32_t* schedule) {
    kernel::aes::expand_table_key(schedule, secret.data(), secret.size());
  }

  template <job::Direction Way>
  static void crypt(const job::CipherKey& key, Bytes input, MutableBytes output) {
    constexpr auto blocks = Way == job::Direction::encrypt ? kernel::aes::encrypt_by_tables
                                                           : kernel::aes::decrypt_by_tables;
    blocks(key.schedule, kernel::aes::rounds_for(key.secret.size()), input.data(), output.data(),
           input.size() / TableAes::block_size);
  }
};

template <>
struct BlockKernel<TableSm4> {
  static constexpr std::size_t batch_blocks = 8;

  static void expand(Bytes secret, std::uint32_t* schedule) {
    kernel::sm4::ferrule_sm4_expand_key(schedule, secret.data());
  }

  template <job::Direction Way>
  static void crypt(const job::CipherKey& key, Bytes input, MutableBytes output) {
    kernel::sm4::crypt_by_tables(key.schedule, Way == job::Direction::decrypt, input.data(),
                                 output.data(), input.size() / TableSm4::block_size);
  }
};

template <>
struct BlockKernel<legacy::TableTripleDes> {
  static constexpr std::size_t batch_blocks = 8, passes = 3;

  static void expand(Bytes secret, std::uint32_t* schedule) {
    kernel::des::expand_table_key(schedule, passes, secret.data(), secret.size());
  }

  template <job::Direction Way>
  static void crypt(const job::CipherKey& key, Bytes input, MutableBytes output) {
    kernel::des::crypt_by_tables(key.schedule, passes, Way == job::Direction::decrypt, input.data(),
                                 output.data(), input.size() / kernel::des::block_size);
  }
};

FERRULE_BLOCK_RUNS(TableAes)
FERRULE_BLOCK_RUNS(TableSm4)
FERRULE_BLOCK_RUNS(legacy::TableTripleDes)

}  // namespace ferrule::engine
