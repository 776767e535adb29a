#include "models/stm32/cryp.hpp"

#include "models/stm32/words.hpp"

namespace ferrule::models::stm32 {
namespace {

using Block = Cryp::Block;

constexpr std::uint32_t control = 0x00, status = 0x04, data_in = 0x08, data_out = 0x0c;
constexpr std::uint32_t dma = 0x10, interrupts = 0x14, key = 0x20, iv = 0x40, gcm_context = 0x50;

constexpr std::uint32_t decrypting = 1 << 2, flush = 1 << 14, enable = 1 << 15;
constexpr std::uint32_t control_bits = 0xb83fc, padding_bits = 0xf00000, mode_bits = 0x80038;
constexpr std::uint32_t ecb = 0x20, cbc = 0x28, ctr = 0x30, prepare_key = 0x38, gcm = 0x80000;
constexpr unsigned data_type_at = 6, key_size_at = 8, phase_at = 16, padding_at = 20;
constexpr std::uint32_t init_phase = 0, header_phase = 1, payload_phase = 2, final_phase = 3;

Block operator^(Block left, const Block& right) {
  for (std::size_t i = 0; i < left.size(); ++i) left[i] ^= right[i];
  return left;
}

// SP 800-38D, 6.3. OpenSSL exports no single GHASH step.
Block multiply(const Block& left, const Block& right) {
  std::uint64_t high = std::uint64_t{right[0]} << 32 | right[1], product_high = 0;
  std::uint64_t low = std::uint64_t{right[2]} << 32 | right[3], product_low = 0;
  for (const std::uint32_t word : left) {
    for (int bit = 31; bit >= 0; --bit) {
      const std::uint64_t take = 0 - std::uint64_t{word >> bit & 1}, reduce = 0 - (low & 1);
      product_high ^= high & take;
      product_low ^= low & take;
      low = low >> 1 | high << 63;
      high = high >> 1 ^ (reduce & std::uint64_t{0xe1} << 56);
    }
  }
  return {static_cast<std::uint32_t>(product_high >> 32), static_cast<std::uint32_t>(product_high),
          static_cast<std::uint32_t>(product_low >> 32), static_cast<std::uint32_t>(product_low)};
}

Block without_padding(const Block& block, std::uint32_t padding) {
  auto bytes = big_endian_bytes(block);
  std::fill_n(bytes.rbegin(), padding, 0);
  return big_endian_words(bytes);
}

}  // namespace

std::uint32_t Cryp::Fifo::pop() {
  const std::uint32_t word = slots[first];
  first = (first + 1) % slots.size();
  --count;
  return word;
}

bool Cryp::holds_secrets() const {
  return any_set(state_.key) || any_set(state_.iv) || any_set(state_.tag_mask) ||
         any_set(state_.ghash) || any_set(state_.subkey) || any_set(state_.input.slots) ||
         any_set(state_.output.slots);
}

std::uint32_t Cryp::field(unsigned shift, unsigned bits) const {
  return state_.control >> shift & ((1U << bits) - 1);
}
std::uint32_t Cryp::mode() const { return state_.control & mode_bits; }
bool Cryp::is_enabled() const { return (state_.control & enable) != 0; }
bool Cryp::is_decrypting() const { return (state_.control & decrypting) != 0; }
Cycles Cryp::block_cycles() const { return 14 + 2 * field(key_size_at, 2); }

std::uint32_t Cryp::read_status() const {
  const auto flag = [](bool set, unsigned bit) { return set ? 1U << bit : 0; };
  return flag(state_.input.count == 0, 0) | flag(state_.input.room() != 0, 1) |
         flag(state_.output.count != 0, 2) | flag(state_.output.room() == 0, 3) |
         flag(state_.work != Work::none, 4);
}

// Only GHASH's place and the counter's are known from drivers; the rest is the model's own.
std::uint32_t* Cryp::gcm_context_word(std::uint32_t offset) {
  const std::array blocks{&state_.tag_mask, &state_.next_counter, &state_.ghash, &state_.subkey};
  const std::uint32_t index = (offset - gcm_context) / 4;
  return index < 16 ? &(*blocks[index / 4])[index % 4] : nullptr;
}

std::uint32_t Cryp::on_read(std::uint32_t offset) {
  switch (offset) {
    case control: return state_.control;
    case status: return read_status();
    case dma: return state_.dma;
    case interrupts: return state_.interrupts;
    case data_out: {
      if (state_.output.count == 0) return violate("DOUT read while the FIFO is empty"), 0;
      const std::uint32_t word = state_.output.pop();
      take_block(now());
      return swap_data(word, field(data_type_at, 2));
    }
    default: break;
  }
  if (offset - iv < 16) return state_.iv[(offset - iv) / 4];
  if (const std::uint32_t* word = gcm_context_word(offset)) return *word;
  return violate_offset(offset), 0;
}

bool Cryp::may_reconfigure(std::string_view rule) {
  if (state_.work == Work::none && !is_enabled()) return true;
  violate(rule);
  return false;
}

void Cryp::on_write(std::uint32_t offset, std::uint32_t value) {
  if (offset == control) return write_control(value);
  if (offset == data_in) return write_data(value);
  if (offset == dma || offset == interrupts) {
    if (value != 0) violate("DMA and interrupts are not modelled");
    (offset == dma ? state_.dma : state_.interrupts) = value & 3;
  } else if (offset - key < 32) {
    if (!may_reconfigure("the key was written while CRYPEN or BUSY is set")) return;
    state_.key[(offset - key) / 4] = value;
    state_.key_words_written |= 1U << (offset - key) / 4;
    state_.key_is_prepared = false;
  } else if (offset - iv < 16) {
    if (!may_reconfigure("the IV was written while CRYPEN or BUSY is set")) return;
    state_.iv[(offset - iv) / 4] = value;
  } else if (std::uint32_t* word = gcm_context_word(offset)) {
    if (state_.work != Work::none) return violate("the GCM context was written while BUSY");
    *word = value;
  } else {
    violate_offset(offset);
  }
}

void Cryp::write_control(std::uint32_t value) {
  const std::uint32_t kept =
      control_bits | (version_ == Version::counts_padding ? padding_bits : 0);
  const std::uint32_t changed = (state_.control ^ value) & kept;
  if (state_.work != Work::none && (changed != 0 || (value & flush) != 0)) {
    return violate("CR was changed while BUSY");
  }
  // The mode may change between blocks: ST's driver does so for a short GCM block.
  if (is_enabled() && (value & enable) != 0 && (changed & 3U << key_size_at) != 0) {
    violate("the key size was changed while CRYPEN is set");
  }
  if ((value & flush) != 0 && !is_enabled()) state_.input.count = state_.output.count = 0;
  state_.control = value & kept;
  if (is_enabled() && changed != 0) start();
}

void Cryp::write_data(std::uint32_t value) {
  if (state_.input.room() == 0) return violate("DIN written while the FIFO is full");
  const bool is_raw =
      version_ == Version::counts_padding && mode() == gcm && field(phase_at, 2) == final_phase;
  state_.input.push(is_raw ? value : swap_data(value, field(data_type_at, 2)));
  take_block(now());
}

void Cryp::load_key() {
  const std::uint32_t words = 4 + 2 * std::min(field(key_size_at, 2), 2U);
  if (field(key_size_at, 2) == 3) violate("KEYSIZE 3 is reserved");
  if ((~state_.key_words_written & 0xff) >> (8 - words) != 0) {
    violate("enabled before the whole key was written");
  }
  const auto bytes = big_endian_bytes(state_.key);
  const auto expand = state_.key_is_prepared ? AES_set_decrypt_key : AES_set_encrypt_key;
  expand(&bytes[32 - 4 * words], static_cast<int>(32 * words), &state_.schedule);
}

void Cryp::start() {
  const bool inverts = (mode() == ecb || mode() == cbc) && is_decrypting();
  if (mode() == prepare_key) {
    if (state_.key_is_prepared) violate("the key was prepared twice");
    state_.key_is_prepared = true;
    state_.work = Work::set_up;
    state_.done_at = now() + block_cycles();
  } else if (mode() != ecb && mode() != cbc && mode() != ctr && mode() != gcm) {
    violate("DES, TDES and CCM are not modelled");
  } else if (inverts != state_.key_is_prepared) {
    violate(inverts ? "decryption without key preparation" : "a prepared key only decrypts");
  }
  load_key();

  if (mode() == gcm && field(phase_at, 2) == init_phase) {
    if (state_.iv[3] != 2) violate("GCM's counter must start at 2");
    state_.subkey = encrypt({});
    state_.tag_mask = encrypt({state_.iv[0], state_.iv[1], state_.iv[2], 1});
    state_.ghash = {};
    state_.next_counter[3] = state_.iv[3] + 1;
    state_.last_gcm_phase = init_phase;
    state_.work = Work::set_up;
    state_.done_at = now() + 2 * block_cycles();
  }
  take_block(now());
}

void Cryp::catch_up() {
  while (state_.work != Work::none && state_.done_at <= now()) {
    if (state_.work == Work::set_up) state_.control &= ~enable;
    if (state_.work == Work::produce) {
      for (const std::uint32_t word : state_.result) state_.output.push(word);
    }
    state_.work = Work::none;
    take_block(state_.done_at);
  }
}

void Cryp::take_block(Cycles time) {
  if (!is_enabled() || state_.work != Work::none) return;
  if (state_.input.count < 4 || state_.output.room() < 4) return;
  Block input{};
  for (std::uint32_t& word : input) word = state_.input.pop();
  state_.result = run_mode(input);
  state_.work = mode() == gcm && field(phase_at, 2) == header_phase ? Work::absorb : Work::produce;
  state_.done_at = time + block_cycles();
}

Block Cryp::run_mode(const Block& input) {
  if (mode() == gcm) return run_gcm(input);
  if (mode() == ctr) return run_ctr(input);
  if (mode() == ecb) return is_decrypting() ? decrypt(input) : encrypt(input);
  const Block output = is_decrypting() ? decrypt(input) ^ state_.iv : encrypt(input ^ state_.iv);
  state_.iv = is_decrypting() ? input : output;
  return output;
}

Block Cryp::run_ctr(const Block& input) {
  const Block output = input ^ encrypt(state_.iv);
  ++state_.iv[3];  // Nothing carries into the other 96 bits.
  return output;
}

Block Cryp::run_gcm(const Block& input) {
  const std::uint32_t phase = field(phase_at, 2);
  if (!any_set(state_.subkey)) violate("GCM data before the init phase");
  if (phase < state_.last_gcm_phase) violate("GCM's phases are out of order");
  state_.last_gcm_phase = phase;

  if (phase != payload_phase) {
    if (phase == final_phase && is_decrypting()) violate("GCM's final phase needs ALGODIR clear");
    authenticate(input);
    return state_.ghash ^ state_.tag_mask;
  }
  // The whole ciphertext block is authenticated, key stream in the padding too, unless NPBLB is
  // set.
  const Block output = run_ctr(input);
  authenticate(is_decrypting() ? input : without_padding(output, field(padding_at, 4)));
  state_.next_counter[3] = state_.iv[3] + 1;
  return output;
}

void Cryp::authenticate(const Block& block) {
  state_.ghash = multiply(state_.ghash ^ block, state_.subkey);
}

// With the schedule of the other direction these give rubbish, as silicon does.
Block Cryp::encrypt(const Block& input) const {
  auto bytes = big_endian_bytes(input);
  AES_encrypt(bytes.data(), bytes.data(), &state_.schedule);
  return big_endian_words(bytes);
}

Block Cryp::decrypt(const Block& input) const {
  auto bytes = big_endian_bytes(input);
  AES_decrypt(bytes.data(), bytes.data(), &state_.schedule);
  return big_endian_words(bytes);
}

}  // namespace ferrule::models::stm32
