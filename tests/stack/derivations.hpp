// OpenSSL's answers that tests/support/reference.hpp lacks. Names are OpenSSL's.
#pragma once

#include "support/testing.hpp"

namespace ferrule::test {

Buffer shake(const char* algorithm, Bytes message, std::size_t size);
// RFC 5246, section 5. The seed starts with the label.
Buffer prf_of_tls12(const char* hash, Buffer secret, Buffer seed, std::size_t size);
// HKDF-Expand-Label, of RFC 8446, 7.1. The label starts with its prefix.
Buffer expand_label(const char* hash, Bytes secret, const std::string& label, Bytes context,
                    std::size_t size);

}  // namespace ferrule::test
