// The block cipher keys and the messages of NIST's files.
#pragma once

#include "conformance/case.hpp"
#include "ferrule/crypto/des.hpp"

namespace ferrule::conformance {

// Calls `use` with the key in three fields. Three equal parts are single DES.
template <class Use>
void with_des_key(const Case& known, std::initializer_list<std::string_view> parts, Use use) {
  Buffer secret;
  bool is_single = true;
  for (const std::string_view name : parts) {
    const Buffer part = known.bytes(name, legacy::Des::max_key_size);
    is_single = is_single && part == known.bytes(*parts.begin());
    secret.insert(secret.end(), part.begin(), part.end());
  }
  if (is_single) return use(legacy::DesKey{known.bytes(*parts.begin())});
  use(legacy::TripleDesKey{secret});
}

// An empty value is written as 00.
inline Buffer bytes_or_none(const Case& known, std::string_view name, std::size_t size) {
  return size == 0 && known.text(name) == "00" ? Buffer{} : known.bytes(name, size);
}

}  // namespace ferrule::conformance
