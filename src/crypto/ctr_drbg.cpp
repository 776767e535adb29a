// V is secret, so its blocks are counted here and go to ECB: a CTR job's carries would show it.
#include "ferrule/crypto/ctr_drbg.hpp"

#include "base/wide.hpp"
#include "crypto/drbg_mechanism.hpp"
#include "ferrule/crypto/block_modes.hpp"
#include "job/pieces.hpp"

namespace ferrule {
namespace {

constexpr std::size_t block_size = Aes::block_size;

constexpr std::size_t in_whole_blocks(std::size_t size) {
  return (size + block_size - 1) / block_size * block_size;
}

std::uint64_t total_size(std::span<const Bytes> inputs) {
  std::uint64_t size = 0;
  for (const Bytes input : inputs) size += input.size();
  return size;
}

// 10.3.2, steps 2 to 9. The BCC chains differ only in their first block, so they run side by side.
Status run_chains(const AesKey& cipher, std::span<const Bytes> inputs, std::size_t seed_size,
                  MutableBytes chains) {
  for (std::size_t i = 0; i < chains.size() / block_size; ++i) {
    chains[i * block_size + 3] = static_cast<std::uint8_t>(i);
  }
  FERRULE_TRY(ecb_encrypt(cipher, chains, chains));
  const auto chain = [&](Bytes blocks) {
    for (; !blocks.empty(); blocks = blocks.subspan(block_size)) {
      for (std::size_t at = 0; at < chains.size(); at += block_size) {
        xor_bytes(blocks.first(block_size), chains.subspan(at), chains.subspan(at));
      }
      FERRULE_TRY(ecb_encrypt(cipher, chains, chains));
    }
    return Status::ok;
  };

  std::array<std::uint8_t, 8> lengths{};
  store_be32(lengths.data(), static_cast<std::uint32_t>(total_size(inputs)));
  store_be32(&lengths[4], static_cast<std::uint32_t>(seed_size));
  const std::uint8_t end = 0x80;
  job::BlockGatherer<block_size> gatherer;
  for (const Bytes part : {Bytes{lengths}, inputs[0], inputs[1], inputs[2], Bytes{&end, 1}}) {
    FERRULE_TRY(gatherer.add(part, chain));
  }
  return chain(gatherer.release_padded());
}

// Block_Cipher_df (10.3.2). `seed` starts zeroed, and has room for `seed_size` in whole blocks.
Status derive(AesKey& cipher, Route route, std::span<const Bytes> inputs, std::size_t seed_size,
              MutableBytes seed) {
  const std::size_t key_size = seed_size - block_size;
  Secret<Aes::max_key_size + block_size> work;
  for (std::uint8_t i = 0; i < key_size; ++i) work[i] = i;
  FERRULE_TRY(cipher.set(work.first(key_size), route));
  work.clear();
  FERRULE_TRY(run_chains(cipher, inputs, seed_size, work.first(in_whole_blocks(seed_size))));

  // Steps 10 to 14 encrypt X over and over, which is CBC on zeros.
  FERRULE_TRY(cipher.set(work.first(key_size), route));
  const MutableBytes blocks = seed.first(in_whole_blocks(seed_size));
  return cbc_encrypt(cipher, work.first(seed_size).last<block_size>(), blocks, blocks);
}

void increment(MutableBytes value) {
  ct::Wide carry = 1;
  for (std::size_t at = block_size; at != 0; carry >>= 32) {
    at -= 4;
    carry += load_be32(&value[at]);
    store_be32(&value[at], static_cast<std::uint32_t>(carry));
  }
}

// In line, it would leave words of V in registers that the cipher saves on the stack.
[[gnu::noinline]] void count_into(MutableBytes output, MutableBytes value) {
  for (std::size_t at = 0; at < output.size(); at += block_size) {
    increment(value);
    std::memcpy(&output[at], value.data(), block_size);
  }
}

template <std::size_t KeySize>
void create(void* storage, Route route) {
  new (storage) CtrDrbg{KeySize, CtrDrbg::DerivationFunction::on, route};
}

}  // namespace

constinit const DrbgMechanism ctr_drbg_aes128 = mechanism_of<CtrDrbg>(create<16>);
constinit const DrbgMechanism ctr_drbg_aes256 = mechanism_of<CtrDrbg>(create<32>);

// 10.2.1.3.
Status CtrDrbg::instantiate(Bytes entropy, Bytes nonce, Bytes personalization) {
  if (!Aes::takes_key_size(key_size_)) return Status::wrong_key_size;
  const Inputs inputs{entropy, nonce, personalization};
  FERRULE_TRY(check_seed(inputs));
  state_.clear();
  return forget_on_failure(mix_in(inputs));
}

// 10.2.1.4.
Status CtrDrbg::reseed(Bytes entropy, Bytes additional_input) {
  if (!is_instantiated()) return Status::wrong_state;
  const Inputs inputs{entropy, {}, additional_input};
  FERRULE_TRY(check_seed(inputs));
  return forget_on_failure(mix_in(inputs));
}

// 10.2.1.5.
Status CtrDrbg::generate(MutableBytes output, Bytes additional_input) {
  if (!is_instantiated()) return Status::wrong_state;
  if (output.size() > max_request_size) return Status::output_too_long;
  if (requests_left_ == 0) return Status::reseed_required;
  FERRULE_TRY(check_lengths({additional_input}));
  --requests_left_;
  const Status status = forget_on_failure(fill(output, additional_input));
  if (status != Status::ok) wipe(output);
  return status;
}

Status CtrDrbg::check_seed(const Inputs& inputs) const {
  const bool derives = derivation_ == DerivationFunction::on;
  if (inputs[0].size() < (derives ? key_size_ : seed_size())) return Status::seed_too_short;
  if (!derives && !inputs[1].empty()) return Status::wrong_nonce_size;
  return check_lengths(inputs);
}

Status CtrDrbg::check_lengths(const Inputs& inputs) const {
  const bool fit = derivation_ == DerivationFunction::on
                       ? total_size(inputs) <= UINT32_MAX
                       : std::max(inputs[0].size(), inputs[2].size()) <= seed_size();
  return fit ? Status::ok : Status::input_too_long;
}

Status CtrDrbg::mix_in(const Inputs& inputs) {
  AesKey cipher;
  Seed seed;
  FERRULE_TRY(condense(cipher, inputs, seed));
  requests_left_ = max_drbg_requests;
  return update(cipher, seed);
}

// Leaves `cipher` with the state's key.
Status CtrDrbg::condense(AesKey& cipher, const Inputs& inputs, Seed& seed) const {
  if (derivation_ == DerivationFunction::off) {
    for (const Bytes input : inputs) xor_bytes(input, seed, seed);
  } else if (total_size(inputs) != 0) {
    FERRULE_TRY(derive(cipher, route_, inputs, seed_size(), seed));
  }
  return cipher.set(state_.first(key_size_), route_);
}

// 10.2.1.2.
Status CtrDrbg::update(const AesKey& cipher, const Seed& provided) {
  Seed fresh;
  FERRULE_TRY(next_blocks(cipher, fresh.first(in_whole_blocks(seed_size()))));
  xor_bytes(fresh.first(seed_size()), provided, state_);
  return Status::ok;
}

Status CtrDrbg::next_blocks(const AesKey& cipher, MutableBytes output) {
  count_into(output, state_.first(seed_size()).last(block_size));
  return ecb_encrypt(cipher, output, output);
}

Status CtrDrbg::fill(MutableBytes output, Bytes additional_input) {
  AesKey cipher;
  Seed provided;
  FERRULE_TRY(condense(cipher, {additional_input}, provided));
  if (!additional_input.empty()) {
    FERRULE_TRY(update(cipher, provided));
    FERRULE_TRY(cipher.set(state_.first(key_size_), route_));
  }
  const std::size_t tail = output.size() % block_size;
  FERRULE_TRY(next_blocks(cipher, output.first(output.size() - tail)));
  if (tail != 0) {
    Secret<block_size> last;
    FERRULE_TRY(next_blocks(cipher, last));
    copy_bytes(last.first(tail), output.last(tail));
  }
  return update(cipher, provided);
}

Status CtrDrbg::forget_on_failure(Status status) {
  if (status != Status::ok) {
    state_.clear();
    requests_left_ = -1;
  }
  return status;
}

}  // namespace ferrule
