// Ownership and error handling for OpenSSL's C interface.
#pragma once

#include <openssl/evp.h>

#include <stdexcept>

#include "pki/support/keys.hpp"

namespace ferrule::test {

inline void require(bool worked, const std::string& what) {
  if (!worked) throw std::runtime_error{"OpenSSL could not " + what};
}

template <class Object>
std::shared_ptr<Object> own(Object* object, void (*release)(Object*)) {
  require(object != nullptr, "make an object");
  return {object, release};
}

// Calls one of the i2d functions.
template <class Object>
Buffer encode(int (*i2d)(const Object*, unsigned char**), const Object* object) {
  const int size = i2d(object, nullptr);
  require(size > 0, "encode an object");
  Buffer der(static_cast<std::size_t>(size));
  unsigned char* next = der.data();
  i2d(object, &next);
  return der;
}

enum class Direction { sign, verify };
std::shared_ptr<EVP_MD_CTX> signature_context(const TestKey& key, const Signing& how,
                                              Direction direction);

}  // namespace ferrule::test
