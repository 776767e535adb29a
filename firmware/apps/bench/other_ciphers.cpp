// SM4 and the legacy ciphers.
#include "ferrule/crypto/arc4.hpp"
#include "ferrule/crypto/des.hpp"
#include "ferrule/crypto/sm4.hpp"
#include "firmware/apps/bench/block_modes.hpp"

namespace ferrule::app::bench {
namespace {

using legacy::Des;
using legacy::TripleDes;

Status arc4(Meter& meter, std::uint32_t expected) {
  legacy::Arc4Stream stream{Buffer<16>{Input::key}, meter.route()};
  Buffer<message_size> text{Input::message};
  FERRULE_TRY(meter.time([&] { return stream.crypt(text, text); }));
  return Checksum{}.add(text).expect(expected);
}

// ARC4 indexes its state by secrets, as the end of its row's name says.
constexpr Row rows[] = {
    {"sm4-ecb", message_size, mode<Sm4, 16, ecb_encrypt<Sm4>>, 0xc99b97db},
    {"sm4-ecb-decrypt", message_size, mode<Sm4, 16, ecb_decrypt<Sm4>>, 0xa617d36c},
    {"sm4-cbc", message_size, mode<Sm4, 16, cbc_encrypt<Sm4>>, 0x2a33d475},
    {"sm4-cbc-decrypt", message_size, mode<Sm4, 16, cbc_decrypt<Sm4>>, 0xcfb8ab91},
    {"sm4-ctr", message_size, mode<Sm4, 16, ctr_crypt<Sm4>>, 0xf194b889},
    {"sm4-gcm", message_size, aead_seal<Gcm<Sm4, 16>>, 0x18e1f502},
    {"sm4-gcm-open", message_size, aead_open<Gcm<Sm4, 16>>, 0x18e1f502},
    {"sm4-ccm", message_size, aead_seal<Ccm<Sm4, 16>>, 0xeefecbfa},
    {"sm4-ccm-open", message_size, aead_open<Ccm<Sm4, 16>>, 0xeefecbfa},
    {"des-ecb", message_size, mode<Des, 8, ecb_encrypt<Des>>, 0xa89956e9, RowSet::long_set},
    {"des-ecb-decrypt", message_size, mode<Des, 8, ecb_decrypt<Des>>, 0xd4a480fd, RowSet::long_set},
    {"des-cbc", message_size, mode<Des, 8, cbc_encrypt<Des>>, 0x6adc49c3},
    {"des-cbc-decrypt", message_size, mode<Des, 8, cbc_decrypt<Des>>, 0x26c71510, RowSet::long_set},
    {"des-ctr", message_size, mode<Des, 8, ctr_crypt<Des>>, 0x7bb8c7a6, RowSet::long_set},
    {"3des-ecb", message_size, mode<TripleDes, 24, ecb_encrypt<TripleDes>>, 0x5d3b6c77,
     RowSet::long_set},
    {"3des-ecb-decrypt", message_size, mode<TripleDes, 24, ecb_decrypt<TripleDes>>, 0x127eeda2,
     RowSet::long_set},
    {"3des-cbc", message_size, mode<TripleDes, 24, cbc_encrypt<TripleDes>>, 0xa7d4e80f},
    {"3des-cbc-decrypt", message_size, mode<TripleDes, 24, cbc_decrypt<TripleDes>>, 0x344ecd43,
     RowSet::long_set},
    {"3des-ctr", message_size, mode<TripleDes, 24, ctr_crypt<TripleDes>>, 0xd0a45ad2,
     RowSet::long_set},
    {"arc4-tables", message_size, arc4, 0x702d2fe2},
};

}  // namespace

std::span<const Row> other_cipher_rows() { return rows; }

}  // namespace ferrule::app::bench
