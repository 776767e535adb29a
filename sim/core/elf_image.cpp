#include "sim/core/elf_image.hpp"

#include <cxxabi.h>
#include <elf.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>

#include "sim/core/error.hpp"
#include "sim/core/read_file.hpp"

namespace ferrule::sim {
namespace {

class File {
 public:
  explicit File(const std::string& path) : path_{path}, bytes_{read_file(path)} {}

  std::span<const std::uint8_t> bytes(std::uint64_t offset, std::uint64_t size) const {
    if (offset + size > bytes_.size()) throw Error{path_ + " is too short to be a whole ELF file"};
    return std::span{bytes_}.subspan(offset, size);
  }

  template <class Entry>
  Entry entry(std::uint64_t table, std::uint64_t index) const {
    Entry result;
    std::memcpy(&result, bytes(table + index * sizeof result, sizeof result).data(), sizeof result);
    return result;
  }

  std::string string(const Elf32_Shdr& table, std::uint32_t offset) const {
    if (offset >= table.sh_size) return {};
    const auto rest = bytes(table.sh_offset, table.sh_size).subspan(offset);
    const char* text = reinterpret_cast<const char*>(rest.data());
    return {text, strnlen(text, rest.size())};
  }

 private:
  std::string path_;
  std::vector<std::uint8_t> bytes_;
};

std::string demangle(const std::string& name) {
  if (!name.starts_with("_Z")) return name;
  const std::unique_ptr<char, void (*)(void*)> plain{
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free};
  return plain ? plain.get() : name;
}

}  // namespace

ElfImage::ElfImage(const std::string& path) : path_{path} {
  const File file{path};
  const auto header = file.entry<Elf32_Ehdr>(0, 0);
  if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS32 ||
      (header.e_machine != EM_ARM && header.e_machine != EM_RISCV)) {
    throw Error{path + " is not a 32-bit Arm or RISC-V ELF file"};
  }
  is_riscv_ = header.e_machine == EM_RISCV;

  for (unsigned i = 0; i < header.e_phnum; ++i) {
    const auto segment = file.entry<Elf32_Phdr>(header.e_phoff, i);
    if (segment.p_type != PT_LOAD || segment.p_filesz == 0) continue;
    const auto bytes = file.bytes(segment.p_offset, segment.p_filesz);
    segments_.push_back({segment.p_paddr, {bytes.begin(), bytes.end()}});
  }

  for (unsigned i = 0; i < header.e_shnum; ++i) {
    const auto table = file.entry<Elf32_Shdr>(header.e_shoff, i);
    if (table.sh_type != SHT_SYMTAB) continue;
    const auto names = file.entry<Elf32_Shdr>(header.e_shoff, table.sh_link);
    for (std::size_t k = 0; k < table.sh_size / sizeof(Elf32_Sym); ++k) {
      const auto symbol = file.entry<Elf32_Sym>(table.sh_offset, k);
      const int type = ELF32_ST_TYPE(symbol.st_info);
      if (symbol.st_shndx == SHN_UNDEF || type > STT_FUNC) continue;
      const std::string name = file.string(names, symbol.st_name);
      const std::uint32_t address = type == STT_FUNC ? symbol.st_value & ~1U : symbol.st_value;
      symbols_.push_back({name, {address, symbol.st_size}});
      by_name_[name] = address;
      if (symbol.st_size != 0) by_address_[address] = {name, {address, symbol.st_size}};
    }
  }
}

std::uint32_t ElfImage::address_of(std::string_view name) const {
  const auto found = by_name_.find(name);
  if (found == by_name_.end()) throw Error{path_ + " has no symbol " + std::string{name}};
  return found->second;
}

const ElfImage::Symbol* ElfImage::symbol_at(std::uint32_t address) const {
  const auto next = by_address_.upper_bound(address);
  if (next == by_address_.begin()) return nullptr;
  const Symbol& symbol = std::prev(next)->second;
  return symbol.range.holds({address, 1}) ? &symbol : nullptr;
}

std::string ElfImage::name_at(std::uint32_t address) const {
  const Symbol* symbol = symbol_at(address);
  return symbol != nullptr ? demangle(symbol->name) : "an unnamed function";
}

}  // namespace ferrule::sim
