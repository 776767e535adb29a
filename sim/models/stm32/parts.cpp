#include "models/stm32/parts.hpp"

#include "models/stm32/cryp.hpp"
#include "models/stm32/hash.hpp"
#include "models/stm32/rng.hpp"

namespace ferrule::models::stm32 {
namespace {

struct Part {
  std::string_view name;
  Rcc::Family family;
  std::uint32_t rcc, dbgmcu, id_code;
  std::uint32_t cryp;  // HASH and RNG follow it.
  Cryp::Version cryp_version;
  Cycles hash_block_cycles;
  Cycles rng_word_cycles;  // With a 48 MHz kernel clock and the bus at its fastest.
};

constexpr std::array parts{
    Part{"stm32f437", Rcc::Family::f4, 0x40023800, 0xe0042000, 0x20016419, 0x50060000,
         Cryp::Version::swaps_lengths, 50, 140},
    Part{"stm32h753", Rcc::Family::h7, 0x58024400, 0x5c001000, 0x20036450, 0x48021000,
         Cryp::Version::counts_padding, 66, 270},
    Part{"stm32h753-y", Rcc::Family::h7, 0x58024400, 0x5c001000, 0x10036450, 0x48021000,
         Cryp::Version::swaps_lengths, 66, 225},
};

// The debug unit, for the device and revision that its first word names.
class Dbgmcu final : public Peripheral {
 public:
  Dbgmcu(std::uint32_t base, std::uint32_t id_code)
      : Peripheral{"dbgmcu", base, 0x400}, id_code_{id_code} {}

 private:
  std::uint32_t on_read(std::uint32_t offset) override { return offset == 0 ? id_code_ : 0; }
  void on_write(std::uint32_t offset, std::uint32_t /*value*/) override { violate_offset(offset); }

  std::uint32_t id_code_;
};

class Stm32 final : public Chip {
 public:
  Stm32(const Part& part, const ChipOptions& options) : rcc_{add<Rcc>(part.rcc, part.family)} {
    rcc_.connect(add<Cryp>(part.cryp, part.cryp_version), 4);
    rcc_.connect(add<Hash>(part.cryp + 0x400, part.hash_block_cycles), 5);
    rcc_.connect(add<Rng>(part.cryp + 0x800, rcc_, part.rng_word_cycles, options.random_seed), 6);
    add<Dbgmcu>(part.dbgmcu, part.id_code);
  }

  bool is_clocked(std::string_view name) const override {
    if (name == "usart1") return rcc_.feeds_usart1();
    const Peripheral* const peripheral = find(name);
    return peripheral != nullptr && peripheral->is_clocked();
  }

 private:
  Rcc& rcc_;
};

}  // namespace

std::unique_ptr<Chip> make_part(std::string_view name, const ChipOptions& options) {
  for (const Part& part : parts) {
    if (part.name == name) return std::make_unique<Stm32>(part, options);
  }
  return nullptr;
}

}  // namespace ferrule::models::stm32
