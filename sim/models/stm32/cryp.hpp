// The CRYP of the F43x, F7 and H7, for AES in ECB, CBC, CTR and GCM.
#pragma once

#include <openssl/aes.h>

#include <array>

#include "models/peripheral.hpp"

namespace ferrule::models::stm32 {

class Cryp final : public Peripheral {
 public:
  enum class Version : std::uint8_t {
    swaps_lengths,  // F43x, F7 and H7 revision Y: GCM's length block is swapped like data.
    counts_padding  // H7 revision V: it is not, and there is NPBLB.
  };
  using Block = std::array<std::uint32_t, 4>;

  Cryp(std::uint32_t base, Version version) : Peripheral{"cryp", base, 0x400}, version_{version} {}

  bool holds_secrets() const override;

 private:
  // Words stay in their slots once read, as they would in a register file.
  struct Fifo {
    std::array<std::uint32_t, 8> slots{};
    std::size_t first = 0, count = 0;

    std::size_t room() const { return slots.size() - count; }
    void push(std::uint32_t word) { slots[(first + count++) % slots.size()] = word; }
    std::uint32_t pop();
  };

  enum class Work : std::uint8_t { none, set_up, absorb, produce };

  std::uint32_t on_read(std::uint32_t offset) override;
  void on_write(std::uint32_t offset, std::uint32_t value) override;
  void on_reset() override { state_ = {}; }
  void catch_up() override;

  std::uint32_t field(unsigned shift, unsigned bits) const;
  std::uint32_t mode() const;
  bool is_enabled() const;
  bool is_decrypting() const;
  Cycles block_cycles() const;
  std::uint32_t read_status() const;
  std::uint32_t* gcm_context_word(std::uint32_t offset);
  bool may_reconfigure(std::string_view rule);

  void write_control(std::uint32_t value);
  void write_data(std::uint32_t value);
  void start();
  void load_key();
  void take_block(Cycles time);
  Block run_mode(const Block& input);
  Block run_gcm(const Block& input);
  Block run_ctr(const Block& input);
  Block encrypt(const Block& input) const;
  Block decrypt(const Block& input) const;
  void authenticate(const Block& block);

  struct State {
    std::uint32_t control = 0, dma = 0, interrupts = 0;
    std::array<std::uint32_t, 8> key{};
    std::uint32_t key_words_written = 0;  // A bit for each.
    bool key_is_prepared = false;         // For decryption, which spoils it for encryption.
    AES_KEY schedule{};
    Block iv{}, tag_mask{}, next_counter{}, ghash{}, subkey{};
    std::uint32_t last_gcm_phase = 0;
    Fifo input, output;
    Work work = Work::none;
    Block result{};
    Cycles done_at = 0;
  };

  Version version_;
  State state_;
};

}  // namespace ferrule::models::stm32
