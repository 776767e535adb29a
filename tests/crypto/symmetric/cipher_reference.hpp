// OpenSSL's answers for the ciphers and modes that support/reference.hpp lacks.
#pragma once

#include "support/reference.hpp"

namespace ferrule::test::reference {

// Any cipher by OpenSSL's name, with a key of any length that it takes.
Buffer encrypt(const std::string& cipher, Bytes key, Bytes iv, Bytes input, bool pads = false);

// `cipher` is for CMAC, and is otherwise empty.
Buffer mac(const char* name, std::string cipher, Bytes key, Bytes message);

// OpenSSL's generic modes on the block cipher `ecb`, since 3.0 names neither for SM4. Each gives
// the ciphertext, then the tag.
struct AeadInputs {
  Bytes key, nonce, associated_data, plaintext;
  std::size_t tag_size;
};
Buffer gcm(const std::string& ecb, const AeadInputs& inputs);
Buffer ccm(const std::string& ecb, const AeadInputs& inputs);

}  // namespace ferrule::test::reference
