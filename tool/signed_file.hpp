// The file that `sign` and `verify` work on, with the options that say how.
#pragma once

#include "ferrule/crypto/hash.hpp"
#include "ferrule/pki/key_type.hpp"
#include "tool/command.hpp"

namespace ferrule::tool {

struct SignedFile {
  // Declares the options, and the file as the positional argument.
  explicit SignedFile(CommandLine& line);

  // Throws unless keys of this type sign, and take every option that was given.
  void check_suits(pki::KeyType type) const;

  // SHA-256 unless another was named, as in OpenSSL.
  const HashAlgorithm& hash() const;
  std::vector<std::uint8_t> digest() const;
  // For a scheme that must read it twice.
  std::vector<std::uint8_t> whole() const;
  Bytes context_bytes() const { return context ? bytes_of(*context) : Bytes{}; }

  std::string path;
  std::optional<std::string> hash_name, context, id;
  bool pss = false;
};

}  // namespace ferrule::tool
