// The loadable bytes and the symbols of a 32-bit Arm or RISC-V ELF file.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/range.hpp"

namespace ferrule::sim {

class ElfImage {
 public:
  struct Segment {
    std::uint32_t load_address;  // Where a flash programmer puts it.
    std::vector<std::uint8_t> bytes;
  };

  struct Symbol {
    std::string name;
    Range range;
  };

  // Throws Error if the file cannot be read or is not such a file.
  explicit ElfImage(const std::string& path);

  bool is_riscv() const { return is_riscv_; }
  const std::vector<Segment>& segments() const { return segments_; }

  bool defines(std::string_view name) const { return by_name_.contains(name); }

  // Throws Error if there is no such symbol. A function's address comes without its Thumb bit.
  std::uint32_t address_of(std::string_view name) const;

  // All of them, with those that have no size and those whose name is used twice.
  const std::vector<Symbol>& symbols() const { return symbols_; }

  // The function or object that covers `address`, or null.
  const Symbol* symbol_at(std::uint32_t address) const;

  // The same symbol's name, demangled.
  std::string name_at(std::uint32_t address) const;

 private:
  std::string path_;
  bool is_riscv_ = false;
  std::vector<Segment> segments_;
  std::vector<Symbol> symbols_;
  std::map<std::uint32_t, Symbol> by_address_;
  std::map<std::string, std::uint32_t, std::less<>> by_name_;
};

}  // namespace ferrule::sim
