// The inputs are a key, a plaintext and 16 public bytes.
#include <optional>

#include "base/memory.hpp"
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
#include "guest.hpp"

namespace ferrule::test::guest {
namespace {

// The outputs are unaligned, which takes the longer paths.
struct Texts {
  explicit Texts(Inputs inputs) : plain{inputs[1]}, known{inputs[2]} {}

  Secret<512> sealed_room, opened_room;
  Secret<16> tag;
  Bytes plain, known;
  MutableBytes sealed = MutableBytes{sealed_room}.subspan(1),
               opened = MutableBytes{opened_room}.subspan(3);
  std::size_t size = plain.size();

  Bytes ciphertext() const { return sealed.first(size); }
  void show() const { show_public("ciphertext", ciphertext()); }
};

template <class Key, class Seal, class Open>
Status seal_and_open(const char* sealing, const char* opening, const Key& key, Seal seal, Open open,
                     Bytes nonce, Texts& t) {
  t.size = t.plain.size();
  FERRULE_WATCH(sealing, seal(key, nonce, t.known, t.plain, t.sealed, t.tag));
  t.show();
  show_public("tag", t.tag);
  FERRULE_WATCH(opening, open(key, nonce, t.known, t.ciphertext(), t.tag, t.opened));
  // The tag that would have been right is a secret.
  return refused(Status::tag_mismatch, watched(opening, [&] {
                   return open(key, nonce, t.known.first(7), t.ciphertext(), t.tag, t.opened);
                 }));
}

template <class Sealing, class... Argument>
[[gnu::noinline]] Status seal_in_pieces(const char* name, Texts& t, const Argument&... arguments) {
  std::optional<Sealing> stream;
  FERRULE_WATCH(name, stream.emplace(arguments...).add_associated_data(t.known));
  FERRULE_WATCH(name, stream->update(t.plain.first(5), t.sealed));
  FERRULE_WATCH(name, stream->update(t.plain.subspan(5), t.sealed.subspan(5)));
  return watched(name, [&] { return stream->finish(t.tag); });
}

template <class Opening, class Key>
[[gnu::noinline]] Status open_in_steps(const char* name, const Key& key, Bytes nonce, Texts& t) {
  const MutableBytes text = t.opened.first(t.size);
  copy_bytes(t.ciphertext(), text);
  std::optional<Opening> opening;
  FERRULE_WATCH(name, (opening.emplace(key, nonce, t.known, text, t.tag), Status::ok));
  return watch_steps(name, *opening);
}

template <class Cipher>
Status plain_modes(const BlockKey<Cipher>& key, Texts& t) {
  constexpr std::size_t block = Cipher::block_size;
  const auto iv = t.known.first<block>();
  const Bytes blocks = t.plain.first(t.size = t.plain.size() / block * block);
  FERRULE_WATCH("%-ecb", ecb_encrypt(key, blocks, t.sealed));
  t.show();
  FERRULE_WATCH("%-ecb-decrypt", ecb_decrypt(key, t.ciphertext(), t.opened));

  const auto chain = MutableBytes{t.tag}.first<block>();
  copy_bytes(iv, chain);
  FERRULE_WATCH("%-cbc", cbc_encrypt(key, chain, blocks, t.sealed));
  t.show();
  copy_bytes(iv, chain);
  FERRULE_WATCH("%-cbc-decrypt", cbc_decrypt(key, chain, t.ciphertext(), t.opened));

  t.size = t.plain.size();
  FERRULE_WATCH("%-ctr", ctr_crypt(key, iv, t.plain, t.sealed));
  t.show();

  FERRULE_WATCH("%-cbc-pkcs7", sized(t.size, cbc_pkcs7_encrypt(key, iv, t.plain, t.sealed)));
  t.show();
  FERRULE_WATCH("%-cbc-pkcs7-decrypt",
                cbc_pkcs7_decrypt(key, iv, t.ciphertext(), t.opened).status());

  FERRULE_WATCH("%-cmac", cmac(key, t.plain, chain));
  show_public("tag", chain);
  return refused(Status::tag_mismatch,
                 watched("%-cmac", [&] { return cmac_verify(key, t.known, chain); }));
}

template <class Cipher>
Status aead_modes(const BlockKey<Cipher>& key, Texts& t) {
  const Bytes nonce = t.known.first(12);
  // A nonce of another length is hashed.
  for (const Bytes each : {t.known, nonce}) {
    FERRULE_TRY(
        seal_and_open("%-gcm", "%-gcm-open", key, gcm_seal<Cipher>, gcm_open<Cipher>, each, t));
  }
  FERRULE_TRY(seal_in_pieces<GcmSealing<Cipher>>("%-gcm", t, key, nonce));
  if constexpr (std::is_same_v<Cipher, Aes>) {
    FERRULE_TRY(open_in_steps<GcmOpening<Aes>>("%-gcm-open", key, nonce, t));
  }
  FERRULE_TRY(
      seal_and_open("%-ccm", "%-ccm-open", key, ccm_seal<Cipher>, ccm_open<Cipher>, nonce, t));
  FERRULE_TRY(seal_in_pieces<CcmSealing<Cipher>>("%-ccm", t, key, nonce,
                                                 CcmSizes{t.known.size(), t.plain.size()}));
  if constexpr (std::is_same_v<Cipher, Aes>) {
    FERRULE_TRY(open_in_steps<CcmOpening<Aes>>("%-ccm-open", key, nonce, t));
  }
  return Status::ok;
}

Status wrap_keys(const AesKey& key, Texts& t) {
  FERRULE_WATCH("%-kw", sized(t.size, key_wrap(key, t.plain.first(32), t.sealed)));
  t.show();
  FERRULE_WATCH("%-kw-unwrap", key_unwrap(key, t.ciphertext(), t.opened).status());
  for (const std::size_t size : {7U, 33U}) {
    FERRULE_WATCH("%-kwp", sized(t.size, key_wrap_padded(key, t.plain.first(size), t.sealed)));
    t.show();
    FERRULE_WATCH("%-kwp-unwrap", key_unwrap_padded(key, t.ciphertext(), t.opened).status());
  }
  return Status::ok;
}

template <class Cipher>
Status block_cipher(Inputs inputs) {
  Texts texts{inputs};
  BlockKey<Cipher> key;
  FERRULE_WATCH("set-key-%", key.set(inputs[0]));
  FERRULE_TRY(plain_modes(key, texts));
  if constexpr (Cipher::block_size == 16) FERRULE_TRY(aead_modes(key, texts));
  if constexpr (std::is_same_v<Cipher, Aes>) FERRULE_TRY(wrap_keys(key, texts));
  return Status::ok;
}

Status chacha20(Inputs inputs) {
  Texts t{inputs};
  ChaCha20Key key;
  const Bytes nonce = t.known.first(12);
  FERRULE_WATCH("set-key-%", key.set(inputs[0]));
  FERRULE_WATCH("%", chacha20_crypt(key, nonce, 9, t.plain, t.sealed));
  t.show();
  FERRULE_WATCH("poly1305", poly1305(inputs[0], t.plain, t.tag));
  show_public("tag", t.tag);
  FERRULE_TRY(refused(Status::tag_mismatch, watched("poly1305", [&] {
                        return poly1305_verify(inputs[0], t.known, t.tag);
                      })));
  FERRULE_TRY(seal_and_open("%-poly1305", "%-poly1305-open", key, chacha20_poly1305_seal,
                            chacha20_poly1305_open, nonce, t));
  FERRULE_TRY(seal_in_pieces<ChaCha20Poly1305Sealing>("%-poly1305", t, key, nonce));
  return open_in_steps<ChaCha20Poly1305Opening>("%-poly1305-open", key, nonce, t);
}

Status ascon(Inputs inputs) {
  Texts t{inputs};
  AsconKey key;
  FERRULE_WATCH("set-key-%", key.set(inputs[0]));
  FERRULE_TRY(seal_and_open("%-aead128", "%-aead128-open", key, ascon_aead128_seal,
                            ascon_aead128_open, t.known, t));
  return seal_in_pieces<AsconAead128Sealing>("%-aead128", t, key, t.known);
}

Status arc4(Inputs inputs) {
  Texts t{inputs};
  std::optional<legacy::Arc4Stream> stream;
  FERRULE_WATCH("set-key-%", stream.emplace(inputs[0]).status());
  FERRULE_WATCH("%", stream->crypt(t.plain, t.sealed));
  t.show();
  return Status::ok;
}

constexpr Scenario ciphers[] = {
    {"aes", block_cipher<Aes>},
    {"sm4", block_cipher<Sm4>},
    {"des", block_cipher<legacy::Des>},
    {"3des", block_cipher<legacy::TripleDes>},
    {"aes-tables", block_cipher<TableAes>},
    {"sm4-tables", block_cipher<TableSm4>},
    {"3des-tables", block_cipher<legacy::TableTripleDes>},
    {"chacha20", chacha20},
    {"ascon", ascon},
    {"arc4-tables", arc4},
};

}  // namespace

constinit const Scenarios cipher_scenarios{ciphers};

}  // namespace ferrule::test::guest
