// Padded CBC through the public API, for the kernels' rig to trace.
#include "ferrule/crypto/cbc_pkcs7.hpp"

using namespace ferrule;

// Decrypts two blocks in place, and returns the status.
extern "C" std::uint32_t decrypt_cbc(const std::uint8_t* secret, const std::uint8_t* iv,
                                     std::uint8_t* text) {
  const AesKey key{Bytes{secret, 16}};
  const MutableBytes blocks{text, 32};
  return static_cast<std::uint32_t>(
      cbc_pkcs7_decrypt(key, FixedBytes<16>{iv, 16}, blocks, blocks).status());
}
