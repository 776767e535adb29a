// OpenSSL's answers, for expected values that owe nothing to Ferrule. Names are OpenSSL's.
#pragma once

#include "support/testing.hpp"

namespace ferrule::test::reference {

Buffer hash(const std::string& algorithm, Bytes message);
Buffer hmac(const std::string& algorithm, Bytes key, Bytes message);
Buffer hkdf(const std::string& algorithm, Bytes salt, Bytes secret, Bytes info, std::size_t size);

// Encrypts without padding. `mode` is "ECB", "CBC" or "CTR".
Buffer aes(const std::string& mode, Bytes key, Bytes iv, Bytes input);

// The ciphertext, then a 16-byte tag.
Buffer seal(const std::string& cipher, Bytes key, Bytes nonce, Bytes associated_data, Bytes input);

}  // namespace ferrule::test::reference
