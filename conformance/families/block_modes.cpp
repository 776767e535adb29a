// ECB, CBC and CTR: NIST's AESAVS and TMOVS, RFC 3686, and the SM4 draft's examples.
#include "ferrule/crypto/block_modes.hpp"

#include "conformance/families/aead.hpp"
#include "conformance/families/block_keys.hpp"
#include "conformance/formats/rsp.hpp"
#include "ferrule/crypto/ccm.hpp"
#include "ferrule/crypto/gcm.hpp"
#include "ferrule/crypto/sm4.hpp"

namespace ferrule::conformance {
namespace {

// One message in one direction. A Monte Carlo case has several rounds.
struct CipherQuestion {
  std::string_view mode;
  bool encrypts;
  Buffer iv, input, answer;
  int rounds = 1;
};

// A case as its [ENCRYPT] or [DECRYPT] heading sees it.
CipherQuestion cipher_question(const Case& known, std::string_view mode, int rounds = 1) {
  const bool encrypts = known.heading({"ENCRYPT", "DECRYPT"}) == "ENCRYPT";
  return {mode,
          encrypts,
          mode == "ECB" ? Buffer{} : known.bytes("IV"),
          known.bytes(encrypts ? "PLAINTEXT" : "CIPHERTEXT"),
          known.bytes(encrypts ? "CIPHERTEXT" : "PLAINTEXT"),
          rounds};
}

template <class Cipher>
Status crypt_in_place(const BlockKey<Cipher>& key, CipherQuestion& asked, MutableBytes text) {
  if (asked.mode == "ECB") {
    return asked.encrypts ? ecb_encrypt(key, text, text) : ecb_decrypt(key, text, text);
  }
  if (asked.iv.size() != Cipher::block_size) fail("the IV is not one block");
  const MutableFixedBytes<Cipher::block_size> iv{asked.iv};
  if (asked.mode == "CTR") return ctr_crypt(key, iv, text, text);
  return asked.encrypts ? cbc_encrypt(key, iv, text, text) : cbc_decrypt(key, iv, text, text);
}

// A round's input is the last output. In CBC it is the one before, and at first the IV (AESAVS,
// 6.4), except when DES decrypts (SP 800-20).
template <class Cipher>
void expect_answer(const BlockKey<Cipher>& key, CipherQuestion asked) {
  if (asked.input.empty()) fail("the input is empty");
  const bool lags = asked.mode == "CBC" && (asked.encrypts || Cipher::block_size == 16);
  Buffer output = asked.iv;
  for (int round = 0; round < asked.rounds; ++round) {
    expect_ok(crypt_in_place(key, asked, asked.input));
    output.swap(asked.input);
    if (!lags) asked.input = output;
  }
  expect_equal(output, asked.answer, "the output");
}

void expect_both_ways(const Sm4Key& key, CipherQuestion asked) {
  expect_answer(key, asked);
  asked.encrypts = !asked.encrypts;
  asked.input.swap(asked.answer);
  expect_answer(key, asked);
}

void run_aes(VectorFile& file, std::string_view mode) {
  const int rounds = file.name().substr(3).starts_with("MCT") ? 1000 : 1;
  file.run(read_rsp(file), [&](const Case& known) {
    expect_answer(AesKey{known.bytes("KEY")}, cipher_question(known, mode, rounds));
  });
}

void run_sm4(VectorFile& file, std::string_view mode) {
  file.run(read_rsp(file), [&](const Case& known) {
    expect_both_ways(Sm4Key{known.bytes("KEY")}, cipher_question(known, mode));
  });
}

template <auto Seal, auto Open>
void expect_stanza_aead(const Sm4Key& key, const Case& known) {
  const Buffer plaintext = known.bytes("Plaintext");
  const SealedMessage sealed{known.bytes("IV"), known.has("AAD") ? known.bytes("AAD") : Buffer{},
                             known.bytes("Ciphertext"), known.bytes("Tag")};
  const bool forged = known.has("Result");
  if (!forged) expect_sealing<Seal>(key, plaintext, sealed);
  expect_opening<Open>(key, sealed, forged ? nullptr : &plaintext);
}

}  // namespace

void aes_ecb(VectorFile& file) { run_aes(file, "ECB"); }
void aes_cbc(VectorFile& file) { run_aes(file, "CBC"); }
void aes_ctr(VectorFile& file) { run_aes(file, "CTR"); }
void sm4_ecb(VectorFile& file) { run_sm4(file, "ECB"); }
void sm4_cbc(VectorFile& file) { run_sm4(file, "CBC"); }
void sm4_ctr(VectorFile& file) { run_sm4(file, "CTR"); }

// The name is T, the mode, then the test.
void des_modes(VectorFile& file) {
  const int rounds = file.name().substr(4).starts_with("Monte") ? 10000 : 1;
  file.run(read_rsp(file), [&](const Case& known) {
    const CipherQuestion asked = cipher_question(known, file.name().substr(1, 3), rounds);
    const auto check = [&](const auto& key) { expect_answer(key, asked); };
    if (known.has("KEYs")) return check(legacy::DesKey{known.bytes("KEYs")});
    with_des_key(known, {"KEY1", "KEY2", "KEY3"}, check);
  });
}

void sm4_stanzas(VectorFile& file) {
  file.run(read_rsp(file, {"Title"}), [](const Case& known) {
    const std::string_view cipher = known.text("Cipher");
    const Sm4Key key{known.bytes("Key")};
    if (cipher == "SM4-GCM") return expect_stanza_aead<gcm_seal<Sm4>, gcm_open<Sm4>>(key, known);
    if (cipher == "SM4-CCM") return expect_stanza_aead<ccm_seal<Sm4>, ccm_open<Sm4>>(key, known);
    if (cipher != "SM4-ECB" && cipher != "SM4-CBC" && cipher != "SM4-CTR") {
      throw Skip{"no " + std::string{cipher}};
    }
    expect_both_ways(key, {cipher.substr(4), true, known.has("IV") ? known.bytes("IV") : Buffer{},
                           known.bytes("Plaintext"), known.bytes("Ciphertext")});
  });
}

}  // namespace ferrule::conformance
