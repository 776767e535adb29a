// Two ways to find what a device has left of its secrets.
#pragma once

#include <unordered_map>

#include "kernel/bignum/limbs.hpp"
#include "kernel/bignum/numbers.hpp"
#include "stack/device.hpp"

namespace ferrule::test {

// A search for known secrets. It finds any two 32-bit words of one, from any offset and in either
// byte order, wherever they lie. One word alone would be found by chance.
class Secrets {
 public:
  void add(const std::string& name, Bytes secret);
  void add(const std::string& name, const Integer& secret) { add(name, big_endian(secret)); }
  // Also in Montgomery's form.
  void add_residue(const std::string& name, const Integer& secret, const Integer& modulus);
  // Also as a PEM file has it.
  void add_filed(const std::string& name, Bytes secret);
  // All that the guest showed as secret, and each state of its generators.
  void add_shown(const Record& record);
  // What has been made public is no secret: a hello's random, say.
  void remove_public(const Record& record);

  // A line for each secret that is found; empty if none is.
  std::string found_in(const Named& memory) const;
  // In the stack after each call, and in the whole RAM now.
  std::string found_on(const Device& device) const;

 private:
  std::vector<std::string> names_;
  std::unordered_map<std::uint32_t, std::size_t> owners_;  // Of each word, in `names_`.
};

// Compiled code keeps a word of its data in a register, which a later callee saves on the stack.
inline constexpr std::size_t stray_words = 2;

// For two runs that differed only in their secrets: a line for each call after which more words
// than that differ, beside those that were made public. It needs to know no secret's form.
std::string differences(const Record& one, const Record& other);

// HMAC_DRBG with SHA-256 (SP 800-90A, 10.1.2), on OpenSSL's HMAC. Its states go to `secrets`.
class ReferenceDrbg {
 public:
  ReferenceDrbg(Secrets& secrets, const Buffer& seed) : secrets_{secrets} { update(seed); }
  Buffer generate(std::size_t size, const Buffer& additional = {});
  void update(const Buffer& provided);

 private:
  Secrets& secrets_;
  Buffer key_ = Buffer(32), value_ = Buffer(32, 1);
};

}  // namespace ferrule::test
