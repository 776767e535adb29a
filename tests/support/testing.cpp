#include "support/testing.hpp"

#include <cctype>
#include <stdexcept>

namespace ferrule::test {

Buffer from_hex(std::string_view digits) {
  std::string pair;
  Buffer bytes;
  for (const char digit : digits) {
    if (std::isspace(static_cast<unsigned char>(digit)) != 0) continue;
    if (std::isxdigit(static_cast<unsigned char>(digit)) == 0) {
      throw std::invalid_argument{"not a hexadecimal digit"};
    }
    pair += digit;
    if (pair.size() < 2) continue;
    bytes.push_back(static_cast<std::uint8_t>(std::stoul(pair, nullptr, 16)));
    pair.clear();
  }
  if (!pair.empty()) throw std::invalid_argument{"an odd number of hexadecimal digits"};
  return bytes;
}

std::string to_hex(Bytes bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const std::uint8_t byte : bytes) {
    text += digits[byte >> 4];
    text += digits[byte & 15];
  }
  return text;
}

// SplitMix64.
std::uint64_t Seeded::next() {
  std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
}

void Seeded::fill(MutableBytes output) {
  for (std::uint8_t& byte : output) byte = static_cast<std::uint8_t>(next());
}

Buffer Seeded::bytes(std::size_t size) {
  Buffer output(size);
  fill(output);
  return output;
}

EntropySource Seeded::entropy() {
  const auto read = [](void* self, MutableBytes output) -> Result<std::size_t> {
    static_cast<Seeded*>(self)->fill(output);
    return output.size();
  };
  return {read, this, 8};
}

}  // namespace ferrule::test
