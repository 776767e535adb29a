// The two layouts of an SM2 ciphertext. Both end in C2, the masked message.
#pragma once

#include "ferrule/crypto/sm2_encryption.hpp"

namespace ferrule::detail {

struct Sm2Ciphertext {
  std::array<std::uint8_t, Sm2Curve::public_key_size> c1{};  // Uncompressed, and not yet validated.
  Bytes c3, c2;
};

// C3 and C2 point into `encoded`. C2 is not empty.
Status read_sm2_ciphertext(Sm2Format format, Bytes encoded, Sm2Ciphertext& parts);

// The header is all that comes before C2. `c1` is x then y.
std::size_t sm2_header_size(Sm2Format format, Bytes c1, std::size_t c2_size);
void write_sm2_header(Sm2Format format, Bytes c1, Bytes c3, std::size_t c2_size,
                      MutableBytes header);

}  // namespace ferrule::detail
