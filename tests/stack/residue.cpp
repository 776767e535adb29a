#include "stack/residue.hpp"

#include <openssl/evp.h>

#include <optional>
#include <set>
#include <unordered_set>

#include "base/memory.hpp"
#include "support/reference.hpp"

namespace ferrule::test {
namespace {

template <class Use>
void for_each_word(Bytes bytes, const Use& use) {
  for (std::size_t at = 0; at + 4 <= bytes.size(); ++at) {
    use(load_le32(&bytes[at]));
    use(load_be32(&bytes[at]));
  }
}

// Lengths, masks and the device's addresses, which any memory is full of.
bool is_common(std::uint32_t word) {
  int plain_bytes = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    plain_bytes += std::uint8_t((word >> shift) + 1) <= 1 ? 1 : 0;
  }
  return plain_bytes >= 2 || word >> 20 == 0x080 || word >> 20 == 0x200;
}

}  // namespace

void Secrets::add(const std::string& name, Bytes secret) {
  names_.push_back(name);
  for_each_word(secret, [&](std::uint32_t word) {
    if (!is_common(word)) owners_.emplace(word, names_.size() - 1);
  });
}

void Secrets::add_residue(const std::string& name, const Integer& secret, const Integer& modulus) {
  const std::size_t limbs = kernel::bignum::limbs_for(size_of(modulus));
  add(name, secret % modulus);
  add(name + " in Montgomery's form", secret * power_of_two(32 * limbs) % modulus);
}

void Secrets::add_filed(const std::string& name, Bytes secret) {
  add(name, secret);
  for (std::size_t skipped = 0; skipped < 3; ++skipped) {
    const std::size_t groups = (secret.size() - skipped) / 3;
    Buffer digits(4 * groups + 1);
    EVP_EncodeBlock(digits.data(), &secret[skipped], int(3 * groups));
    add(name + " in base64", digits);
  }
}

void Secrets::add_shown(const Record& record) {
  std::optional<ReferenceDrbg> generator;
  for (const auto& [name, bytes] : record.secret_values) {
    add(name, bytes);
    if (name == "seed") generator.emplace(*this, bytes);
    if (name == "draw") REQUIRE_EQ(generator->generate(bytes.size()), bytes);
  }
}

void Secrets::remove_public(const Record& record) {
  for (const Named& value : record.public_values) {
    for_each_word(value.bytes, [&](std::uint32_t word) { owners_.erase(word); });
  }
}

std::string Secrets::found_in(const Named& memory) const {
  std::map<std::size_t, std::set<std::uint32_t>> found;
  std::map<std::size_t, std::size_t> depths;
  const std::uint8_t* const bytes = memory.bytes.data();
  const std::size_t size = memory.bytes.size();
  for (std::size_t at = 0; at + 4 <= size; at += 4) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes + at, 4);
    if (word == 0) continue;
    const auto owner = owners_.find(word);
    if (owner == owners_.end()) continue;
    found[owner->second].insert(word);
    depths.emplace(owner->second, size - at);
  }
  std::string lines;
  for (const auto& [owner, words] : found) {
    if (words.size() < 2) continue;
    lines += memory.name + " holds " + std::to_string(words.size()) + " words of " + names_[owner] +
             ", from " + std::to_string(depths[owner]) + " bytes below its top\n";
  }
  return lines;
}

std::string Secrets::found_on(const Device& device) const {
  std::string lines;
  for (const Named& stack : device.leftovers) lines += found_in(stack);
  return lines + found_in(device.ram());
}

std::string differences(const Record& one, const Record& other) {
  // A public value's first and last bytes may share a word with something else.
  std::unordered_set<std::uint32_t> known;
  for (const Named& value : one.public_values) {
    for_each_word(joined(joined(Buffer(3), value.bytes), Buffer(3)),
                  [&](std::uint32_t word) { known.insert(word); });
  }
  REQUIRE_EQ(one.leftovers.size(), other.leftovers.size());
  std::string lines;
  for (std::size_t i = 0; i < one.leftovers.size(); ++i) {
    const Buffer &left = one.leftovers[i].bytes, &right = other.leftovers[i].bytes;
    if (left == right) continue;
    REQUIRE_EQ(left.size(), right.size());
    std::string depths;
    std::size_t count = 0;
    for (std::size_t at = 0; at < left.size(); at += 4) {
      const std::uint32_t word = load_le32(&left[at]);
      if (word == load_le32(&right[at]) || known.contains(word)) continue;
      ++count;
      depths += " " + std::to_string(left.size() - at);
    }
    if (count > stray_words)
      lines += one.leftovers[i].name + " differs at the depths" + depths + "\n";
  }
  return lines;
}

Buffer ReferenceDrbg::generate(std::size_t size, const Buffer& additional) {
  if (!additional.empty()) update(additional);
  Buffer output;
  while (output.size() < size) {
    value_ = reference::hmac("SHA256", key_, value_);
    output = joined(output, value_);
  }
  update(additional);
  output.resize(size);
  return output;
}

void ReferenceDrbg::update(const Buffer& provided) {
  for (int round = 0; round < (provided.empty() ? 1 : 2); ++round) {
    key_ = reference::hmac("SHA256", key_, joined(joined(value_, {std::uint8_t(round)}), provided));
    value_ = reference::hmac("SHA256", key_, value_);
    secrets_.add("the generator's key", key_);
    secrets_.add("the generator's value", value_);
  }
}

}  // namespace ferrule::test
