// The ciphers that are not constant-time. Their answers are those of the rows without "-tables".
#include "ferrule/crypto/table_ciphers.hpp"

#include "firmware/apps/bench/block_modes.hpp"

namespace ferrule::app::bench {
namespace {

using legacy::TableTripleDes;

constexpr Row rows[] = {
    {"aes128-ecb-tables", message_size, mode<TableAes, 16, ecb_encrypt<TableAes>>, 0x175709be},
    {"aes128-ecb-decrypt-tables", message_size, mode<TableAes, 16, ecb_decrypt<TableAes>>,
     0xb0aaaa03},
    {"aes128-cbc-tables", message_size, mode<TableAes, 16, cbc_encrypt<TableAes>>, 0xdd73a47a},
    {"aes128-cbc-decrypt-tables", message_size, mode<TableAes, 16, cbc_decrypt<TableAes>>,
     0x0365721e},
    {"aes128-ctr-tables", message_size, mode<TableAes, 16, ctr_crypt<TableAes>>, 0x6c68f7a7},
    {"aes128-gcm-tables", message_size, aead_seal<Gcm<TableAes, 16>>, 0xc9c265d2},
    {"aes128-gcm-open-tables", message_size, aead_open<Gcm<TableAes, 16>>, 0xc9c265d2},
    {"aes192-ecb-tables", message_size, mode<TableAes, 24, ecb_encrypt<TableAes>>, 0xe738ccf9},
    {"aes192-ecb-decrypt-tables", message_size, mode<TableAes, 24, ecb_decrypt<TableAes>>,
     0xcd1a40d2},
    {"aes192-cbc-tables", message_size, mode<TableAes, 24, cbc_encrypt<TableAes>>, 0x601a7a2c},
    {"aes192-cbc-decrypt-tables", message_size, mode<TableAes, 24, cbc_decrypt<TableAes>>,
     0x9d7b9ce3},
    {"aes192-ctr-tables", message_size, mode<TableAes, 24, ctr_crypt<TableAes>>, 0x3215e39e},
    {"aes192-gcm-tables", message_size, aead_seal<Gcm<TableAes, 24>>, 0x334ff873},
    {"aes192-gcm-open-tables", message_size, aead_open<Gcm<TableAes, 24>>, 0x334ff873},
    {"aes256-ecb-tables", message_size, mode<TableAes, 32, ecb_encrypt<TableAes>>, 0x53f78231},
    {"aes256-ecb-decrypt-tables", message_size, mode<TableAes, 32, ecb_decrypt<TableAes>>,
     0xe1c9823e},
    {"aes256-cbc-tables", message_size, mode<TableAes, 32, cbc_encrypt<TableAes>>, 0x18075bd2},
    {"aes256-cbc-decrypt-tables", message_size, mode<TableAes, 32, cbc_decrypt<TableAes>>,
     0x91eec3bb},
    {"aes256-ctr-tables", message_size, mode<TableAes, 32, ctr_crypt<TableAes>>, 0x2de70a76},
    {"aes256-gcm-tables", message_size, aead_seal<Gcm<TableAes, 32>>, 0x63779475},
    {"aes256-gcm-open-tables", message_size, aead_open<Gcm<TableAes, 32>>, 0x63779475},
    {"aes128-ccm-tables", message_size, aead_seal<Ccm<TableAes, 16>>, 0x1a30a50f},
    {"aes128-ccm-open-tables", message_size, aead_open<Ccm<TableAes, 16>>, 0x1a30a50f},
    {"aes192-ccm-tables", message_size, aead_seal<Ccm<TableAes, 24>>, 0x25bf3c6f},
    {"aes192-ccm-open-tables", message_size, aead_open<Ccm<TableAes, 24>>, 0x25bf3c6f},
    {"aes256-ccm-tables", message_size, aead_seal<Ccm<TableAes, 32>>, 0x9d7244e0},
    {"aes256-ccm-open-tables", message_size, aead_open<Ccm<TableAes, 32>>, 0x9d7244e0},
    {"sm4-ecb-tables", message_size, mode<TableSm4, 16, ecb_encrypt<TableSm4>>, 0xc99b97db},
    {"sm4-ecb-decrypt-tables", message_size, mode<TableSm4, 16, ecb_decrypt<TableSm4>>, 0xa617d36c},
    {"sm4-cbc-tables", message_size, mode<TableSm4, 16, cbc_encrypt<TableSm4>>, 0x2a33d475},
    {"sm4-cbc-decrypt-tables", message_size, mode<TableSm4, 16, cbc_decrypt<TableSm4>>, 0xcfb8ab91},
    {"sm4-ctr-tables", message_size, mode<TableSm4, 16, ctr_crypt<TableSm4>>, 0xf194b889},
    {"sm4-gcm-tables", message_size, aead_seal<Gcm<TableSm4, 16>>, 0x18e1f502},
    {"sm4-gcm-open-tables", message_size, aead_open<Gcm<TableSm4, 16>>, 0x18e1f502},
    {"sm4-ccm-tables", message_size, aead_seal<Ccm<TableSm4, 16>>, 0xeefecbfa},
    {"sm4-ccm-open-tables", message_size, aead_open<Ccm<TableSm4, 16>>, 0xeefecbfa},
    {"3des-ecb-tables", message_size, mode<TableTripleDes, 24, ecb_encrypt<TableTripleDes>>,
     0x5d3b6c77},
    {"3des-ecb-decrypt-tables", message_size, mode<TableTripleDes, 24, ecb_decrypt<TableTripleDes>>,
     0x127eeda2},
    {"3des-cbc-tables", message_size, mode<TableTripleDes, 24, cbc_encrypt<TableTripleDes>>,
     0xa7d4e80f},
    {"3des-cbc-decrypt-tables", message_size, mode<TableTripleDes, 24, cbc_decrypt<TableTripleDes>>,
     0x344ecd43},
    {"3des-ctr-tables", message_size, mode<TableTripleDes, 24, ctr_crypt<TableTripleDes>>,
     0xd0a45ad2},
};

}  // namespace

std::span<const Row> table_cipher_rows() { return rows; }

}  // namespace ferrule::app::bench
