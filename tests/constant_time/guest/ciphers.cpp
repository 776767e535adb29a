// Ciphers and their modes. Keys and texts are secret. So is what is decrypted or checked, which
// puts bad padding and wrong tags beside good ones.
#include "constant_time/guest/inputs.hpp"
#include "ferrule/crypto/arc4.hpp"
#include "ferrule/crypto/ascon.hpp"
#include "ferrule/crypto/block_modes.hpp"
#include "ferrule/crypto/cbc_pkcs7.hpp"
#include "ferrule/crypto/ccm.hpp"
#include "ferrule/crypto/chacha20.hpp"
#include "ferrule/crypto/cmac.hpp"
#include "ferrule/crypto/des.hpp"
#include "ferrule/crypto/gcm.hpp"
#include "ferrule/crypto/key_wrap.hpp"
#include "ferrule/crypto/opening.hpp"
#include "ferrule/crypto/poly1305.hpp"
#include "ferrule/crypto/sm4.hpp"
#include "ferrule/crypto/table_ciphers.hpp"

namespace ferrule::timing {
namespace {

// Long enough for the widest loop of any kernel, and then a part of a block.
constexpr std::size_t text_size = 311, whole_size = 304;
using Text = std::array<std::uint8_t, text_size>;
using Tag = std::array<std::uint8_t, 16>;

template <class Cipher, std::size_t KeySize>
Status block_modes() {
  const BlockKey<Cipher> key{Concealed<KeySize>{}};
  const Concealed<text_size> text;
  const Bytes blocks = Bytes{text}.first(whole_size);
  const Arbitrary<Cipher::block_size> iv;
  std::array<std::uint8_t, whole_size> work;
  FERRULE_TRY(ecb_encrypt(key, blocks, work));
  FERRULE_TRY(ecb_decrypt(key, work, work));
  auto forward = iv, backward = iv;
  FERRULE_TRY(cbc_encrypt<Cipher>(key, forward, work, work));
  FERRULE_TRY(cbc_decrypt<Cipher>(key, backward, work, work));
  FERRULE_TRY(expect_equal(work, blocks));

  Text stream;
  FERRULE_TRY(ctr_crypt<Cipher>(key, iv, text, stream));
  std::array<std::uint8_t, Cipher::block_size> tag;
  FERRULE_TRY(cmac(key, blocks, tag));
  FERRULE_TRY(cmac(key, Bytes{text}.first(21), tag));
  conceal(tag);
  return cmac_verify(key, Bytes{text}.first(21), tag);
}

template <class Cipher, std::size_t KeySize>
Status padded_cbc() {
  const BlockKey<Cipher> key{Concealed<KeySize>{}};
  const Arbitrary<Cipher::block_size> iv;
  std::array<std::uint8_t, cbc_pkcs7_size<Cipher>(21)> sealed, opened;
  FERRULE_TRY(cbc_pkcs7_encrypt<Cipher>(key, iv, Concealed<21>{}, sealed).status());
  conceal(sealed);
  FERRULE_TRY(cbc_pkcs7_decrypt<Cipher>(key, iv, sealed, opened).status());
  sealed[sealed.size() - Cipher::block_size - 1] ^= 0x40;
  return expect(Status::decryption_failed,
                cbc_pkcs7_decrypt<Cipher>(key, iv, sealed, opened).status());
}

template <auto Wrap, auto Unwrap, std::size_t Size>
Status wrapping() {
  const AesKey key{Concealed<32>{}};
  std::array<std::uint8_t, wrapped_key_size(Size)> wrapped, opened;
  FERRULE_TRY(Wrap(key, Concealed<Size>{}, wrapped).status());
  conceal(wrapped);
  FERRULE_TRY(Unwrap(key, wrapped, opened).status());
  wrapped[3] ^= 1;
  return expect(Status::decryption_failed, Unwrap(key, wrapped, opened).status());
}

// The nonce is secret too, as it is in TLS 1.3.
template <class Key, std::size_t KeySize, std::size_t NonceSize, auto Seal, auto Open>
Status aead() {
  const Key key{Concealed<KeySize>{}};
  const Concealed<NonceSize> nonce;
  const Concealed<text_size> text;
  const Bytes header = public_bytes(21);
  Text sealed, opened;
  Tag tag;
  FERRULE_TRY(Seal(key, nonce, header, text, sealed, tag));
  conceal(tag);
  FERRULE_TRY(Open(key, nonce, header, sealed, tag, opened));
  FERRULE_TRY(expect_equal(opened, text));
  tag.back() ^= 1;
  return expect(Status::tag_mismatch, Open(key, nonce, header, sealed, tag, opened));
}

template <class Cipher, std::size_t KeySize, std::size_t NonceSize = 12>
constexpr auto gcm = aead<BlockKey<Cipher>, KeySize, NonceSize, gcm_seal<Cipher>, gcm_open<Cipher>>;
template <class Cipher, std::size_t KeySize>
constexpr auto ccm = aead<BlockKey<Cipher>, KeySize, 12, ccm_seal<Cipher>, ccm_open<Cipher>>;

// Sealing in pieces, and opening in steps.
template <class Key, class Sealing, class Opening, auto... Sizes>
Status aead_in_parts() {
  constexpr bool is_ascon = std::is_same_v<Key, AsconKey>;
  const Key key{Concealed<(is_ascon ? 16 : 32)>{}};
  const Bytes nonce = public_bytes(is_ascon ? 16 : 12), header = public_bytes(21);
  Concealed<text_size> text;
  const MutableBytes first = MutableBytes{text}.first(5), rest = MutableBytes{text}.subspan(5);
  Tag tag;
  Sealing sealing{key, nonce, Sizes...};
  FERRULE_TRY(sealing.add_associated_data(header));
  FERRULE_TRY(sealing.update(first, first));
  FERRULE_TRY(sealing.update(rest, rest));
  FERRULE_TRY(sealing.finish(tag));
  conceal(tag);
  if constexpr (is_ascon) {
    return ascon_aead128_open(key, nonce, header, text, tag, text);
  } else {
    return poll_to_end(Opening{key, nonce, header, text, tag});
  }
}

Status chacha20_alone() {
  Concealed<text_size> text;
  return chacha20_crypt(ChaCha20Key{Concealed<32>{}}, public_bytes(12), 1, text, text);
}

Status poly1305_alone() {
  const Concealed<poly1305_key_size> key;
  const Concealed<text_size> text;
  Tag tag;
  FERRULE_TRY(poly1305(key, text, tag));
  conceal(tag);
  return poly1305_verify(key, text, tag);
}

template <class Key, std::size_t KeySize>
Status one_block() {
  Concealed<16> block;
  return ecb_encrypt(Key{Concealed<KeySize>{}}, block, block);
}

Status arc4() {
  Concealed<16> text;
  return legacy::Arc4Stream{Concealed<16>{}}.crypt(text, text);
}

constexpr Operation ciphers[] = {
    {"aes128-ecb-cbc-ctr-cmac", block_modes<Aes, 16>},
    {"aes192-ecb-cbc-ctr-cmac", block_modes<Aes, 24>},
    {"aes256-ecb-cbc-ctr-cmac", block_modes<Aes, 32>},
    {"aes128-cbc-pkcs7", padded_cbc<Aes, 16>},
    {"aes256-kw", wrapping<key_wrap, key_unwrap, 32>},
    {"aes256-kwp", wrapping<key_wrap_padded, key_unwrap_padded, 21>},
    {"aes256-kwp-one-block", wrapping<key_wrap_padded, key_unwrap_padded, 5>},
    {"aes128-gcm", gcm<Aes, 16>},
    {"aes256-gcm", gcm<Aes, 32>},
    {"aes128-gcm-long-nonce", gcm<Aes, 16, 20>},
    {"aes256-gcm-in-parts", aead_in_parts<AesKey, GcmSealing<Aes>, GcmOpening<Aes>>},
    {"aes128-ccm", ccm<Aes, 16>},
    {"aes256-ccm-in-parts",
     aead_in_parts<AesKey, CcmSealing<Aes>, CcmOpening<Aes>, CcmSizes{21, text_size}>},
    {"sm4-ecb-cbc-ctr-cmac", block_modes<Sm4, 16>},
    {"sm4-cbc-pkcs7", padded_cbc<Sm4, 16>},
    {"sm4-gcm", gcm<Sm4, 16>},
    {"sm4-ccm", ccm<Sm4, 16>},
    {"des-ecb-cbc-ctr-cmac", block_modes<legacy::Des, 8>},
    {"3des-ecb-cbc-ctr-cmac", block_modes<legacy::TripleDes, 24>},
    {"3des-cbc-pkcs7", padded_cbc<legacy::TripleDes, 16>},
    {"chacha20", chacha20_alone},
    {"poly1305", poly1305_alone},
    {"chacha20-poly1305",
     aead<ChaCha20Key, 32, 12, chacha20_poly1305_seal, chacha20_poly1305_open>},
    {"chacha20-poly1305-in-parts",
     aead_in_parts<ChaCha20Key, ChaCha20Poly1305Sealing, ChaCha20Poly1305Opening>},
    {"ascon-aead128", aead<AsconKey, 16, 16, ascon_aead128_seal, ascon_aead128_open>},
    {"ascon-aead128-in-parts", aead_in_parts<AsconKey, AsconAead128Sealing, void>},
    {"tables-aes128", one_block<TableAesKey, 16>, Kind::exempt},
    {"tables-sm4", one_block<TableSm4Key, 16>, Kind::exempt},
    {"tables-3des", one_block<legacy::TableTripleDesKey, 24>, Kind::exempt},
    {"tables-arc4", arc4, Kind::exempt},
};

}  // namespace

constinit const Operations cipher_operations{ciphers};

}  // namespace ferrule::timing
