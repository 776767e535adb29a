// One word of eight blocks is held as eight planes: plane i has bit i of each byte, at the position
// 8 * byte + block. So rotating the words by whole bytes rotates the planes.
#include "kernel/sm4/sm4.hpp"

#include "base/constant_time.hpp"
#include "kernel/aes/aes.hpp"
#include "kernel/aes/planes.hpp"
#include "kernel/sm4/round_function.hpp"
#include "kernel/wipe_stack.hpp"

namespace ferrule::kernel::sm4 {
namespace {

using aes::in_each_byte;
using aes::plane_count;
using aes::Planes;

constexpr std::size_t stack_to_wipe = 512;

template <const Affine& Map>
[[gnu::always_inline]] inline Planes mapped(const Planes& planes) {
  Planes result;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < plane_count; ++i) {
    std::uint32_t sum = (Map.constant >> i & 1) != 0 ? ~0U : 0U;
#pragma GCC unroll 8
    for (std::size_t j = 0; j < plane_count; ++j) {
      if ((Map.rows[i] >> j & 1) != 0) sum ^= planes[j];
    }
    result[i] = sum;
  }
  return result;
}

[[gnu::always_inline]] inline Planes substituted(const Planes& planes) {
  Planes inner = mapped<into_aes>(planes);
  ferrule_aes_substitute(inner.data());
  return mapped<from_aes>(inner);
}

// The same on one word.
std::uint32_t substituted(std::uint32_t word) {
  Planes planes;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < plane_count; ++i) planes[i] = word >> i;
  planes = substituted(planes);
  word = 0;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < plane_count; ++i) word |= (planes[i] & in_each_byte(1)) << i;
  return word;
}

using State = std::array<Planes, 4>;

// 6.1 and 6.2.
void run_round(State& state, std::size_t round, std::uint32_t key) {
  const Planes &second = state[(round + 1) % 4], &third = state[(round + 2) % 4];
  const Planes& fourth = state[(round + 3) % 4];
  Planes sum;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < plane_count; ++i) {
    // ct::opaque keeps this from becoming a multiplication, whose time varies on some cores.
    const std::uint32_t bits = key >> i & in_each_byte(1);
    sum[i] = second[i] ^ third[i] ^ fourth[i] ^ (ct::opaque(bits << 8) - bits);
  }
  sum = substituted(sum);

  Planes& first = state[round % 4];
#pragma GCC unroll 8
  for (std::size_t i = 0; i < plane_count; ++i) {
    const std::uint32_t by_two = i < 2 ? std::rotl(sum[i + 6], 8) : sum[i - 2];
    first[i] ^=
        sum[i] ^ std::rotl(sum[i], 24) ^ by_two ^ std::rotl(by_two, 8) ^ std::rotl(by_two, 16);
  }
}

// 7.1 and 7.2.
void crypt_batch(const std::uint32_t* schedule, bool decrypts, Bytes input, MutableBytes output) {
  State state{};
  const std::size_t words = input.size() / 4;
  for (std::size_t i = 0; i < words; ++i) state[i % 4][i / 4] = load_be32(&input[4 * i]);
  for (Planes& planes : state) ferrule_aes_transpose(planes.data());
  for (std::size_t round = 0; round < rounds; ++round) {
    run_round(state, round, schedule[decrypts ? rounds - 1 - round : round]);
  }
  for (Planes& planes : state) ferrule_aes_transpose(planes.data());
  for (std::size_t i = 0; i < words; ++i) store_be32(&output[4 * i], state[3 - i % 4][i / 4]);
}

// Chained modes have one block at a time, for which only the S-box is worth slicing.
void crypt_block(const std::uint32_t* schedule, bool decrypts, Bytes input, MutableBytes output) {
  std::array<std::uint32_t, 4> words;
  for (std::size_t i = 0; i < 4; ++i) words[i] = load_be32(&input[4 * i]);
  for (std::size_t round = 0; round < rounds; ++round) {
    const std::uint32_t key = schedule[decrypts ? rounds - 1 - round : round];
    const std::uint32_t sum = substituted(words[1] ^ words[2] ^ words[3] ^ key);
    words = {words[1], words[2], words[3], words[0] ^ diffused(sum)};
  }
  for (std::size_t i = 0; i < 4; ++i) store_be32(&output[4 * i], words[3 - i]);
}

// 7.3. Byte j of round i's constant is 7 * (4i + j).
std::uint32_t round_constant(std::size_t round) {
  std::uint32_t word = 0;
  for (std::size_t j = 0; j < 4; ++j) {
    word = word << 8 | static_cast<std::uint8_t>(7 * (4 * round + j));
  }
  return word;
}

}  // namespace

void ferrule_sm4_expand_key(std::uint32_t* schedule, const std::uint8_t* key) {
  run_and_wipe_stack<stack_to_wipe>([=] {
    std::array<std::uint32_t, 4> words{0xa3b1bac6, 0x56aa3350, 0x677d9197, 0xb27022dc};
    for (std::size_t i = 0; i < 4; ++i) words[i] ^= load_be32(&key[4 * i]);
    for (std::size_t i = 0; i < rounds; ++i) {
      const std::uint32_t sum = substituted(words[(i + 1) % 4] ^ words[(i + 2) % 4] ^
                                            words[(i + 3) % 4] ^ round_constant(i));
      schedule[i] = words[i % 4] ^= sum ^ std::rotl(sum, 13) ^ std::rotl(sum, 23);
    }
  });
}

void ferrule_sm4_crypt(const std::uint32_t* schedule, bool decrypts, const std::uint8_t* input,
                       std::uint8_t* output, std::size_t blocks) {
  run_and_wipe_stack<stack_to_wipe>([=] {
    for (std::size_t done = 0; done < blocks; done += parallel_blocks) {
      const std::size_t count = blocks - done < parallel_blocks ? blocks - done : parallel_blocks;
      const std::size_t at = done * block_size, size = count * block_size;
      const auto crypt = count == 1 ? crypt_block : crypt_batch;
      crypt(schedule, decrypts, {input + at, size}, {output + at, size});
    }
  });
}

}  // namespace ferrule::kernel::sm4
