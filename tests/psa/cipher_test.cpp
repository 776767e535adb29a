#include <openssl/evp.h>

#include "psa/keys.hpp"

namespace ferrule::test::psa {
namespace {

struct CipherRow {
  psa_key_type_t type;
  std::size_t key_size;
  psa_algorithm_t algorithm;
  const char* name;  // OpenSSL's.
};

const CipherRow cipher_rows[] = {{PSA_KEY_TYPE_AES, 16, PSA_ALG_ECB_NO_PADDING, "AES-128-ECB"},
                                 {PSA_KEY_TYPE_AES, 24, PSA_ALG_CBC_NO_PADDING, "AES-192-CBC"},
                                 {PSA_KEY_TYPE_AES, 32, PSA_ALG_CBC_PKCS7, "AES-256-CBC"},
                                 {PSA_KEY_TYPE_AES, 16, PSA_ALG_CTR, "AES-128-CTR"},
                                 {PSA_KEY_TYPE_AES, 16, PSA_ALG_CCM_STAR_NO_TAG, "AES-128-CCM"},
                                 {PSA_KEY_TYPE_SM4, 16, PSA_ALG_ECB_NO_PADDING, "SM4-ECB"},
                                 {PSA_KEY_TYPE_SM4, 16, PSA_ALG_CBC_PKCS7, "SM4-CBC"},
                                 {PSA_KEY_TYPE_SM4, 16, PSA_ALG_CTR, "SM4-CTR"},
                                 {PSA_KEY_TYPE_DES, 16, PSA_ALG_CBC_PKCS7, "DES-EDE-CBC"},
                                 {PSA_KEY_TYPE_DES, 24, PSA_ALG_ECB_NO_PADDING, "DES-EDE3-ECB"},
                                 {PSA_KEY_TYPE_CHACHA20, 32, PSA_ALG_STREAM_CIPHER, "ChaCha20"}};

const CipherRow aead_rows[] = {
    {PSA_KEY_TYPE_AES, 16, PSA_ALG_GCM, "AES-128-GCM"},
    {PSA_KEY_TYPE_AES, 32, PSA_ALG_AEAD_WITH_SHORTENED_TAG(PSA_ALG_GCM, 12), "AES-256-GCM"},
    {PSA_KEY_TYPE_AES, 24, PSA_ALG_CCM, "AES-192-CCM"},
    {PSA_KEY_TYPE_AES, 16, PSA_ALG_AEAD_WITH_SHORTENED_TAG(PSA_ALG_CCM, 8), "AES-128-CCM"},
    {PSA_KEY_TYPE_CHACHA20, 32, PSA_ALG_CHACHA20_POLY1305, "ChaCha20-Poly1305"}};

// The ciphertext, and then any tag.
Buffer by_openssl(const CipherRow& row, Bytes key, Buffer iv, Bytes input,
                  Bytes associated_data = {}) {
  if (row.algorithm == PSA_ALG_STREAM_CIPHER && iv.size() == 12) iv.insert(iv.begin(), 4, 0);
  const int tag_size = static_cast<int>(PSA_AEAD_TAG_LENGTH(row.type, 0, row.algorithm));
  const EVP_CIPHER* const cipher = EVP_get_cipherbyname(row.name);
  EVP_CIPHER_CTX* const context = EVP_CIPHER_CTX_new();
  Buffer output(input.size() + 32);
  int body = 0, last = 0;
  const auto update = [&](std::uint8_t* to, const std::uint8_t* from, std::size_t size) {
    REQUIRE(EVP_EncryptUpdate(context, to, &body, from, static_cast<int>(size)) == 1);
  };
  REQUIRE(EVP_EncryptInit(context, cipher, nullptr, nullptr) == 1);
  const bool is_ccm = EVP_CIPHER_get_mode(cipher) == EVP_CIPH_CCM_MODE;
  if (is_ccm) {
    EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_IVLEN, static_cast<int>(iv.size()), nullptr);
    EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, std::max(tag_size, 4), nullptr);
  }
  REQUIRE(EVP_EncryptInit(context, nullptr, key.data(), iv.data()) == 1);
  EVP_CIPHER_CTX_set_padding(context, row.algorithm == PSA_ALG_CBC_PKCS7 ? 1 : 0);
  if (is_ccm) update(nullptr, nullptr, input.size());
  if (!associated_data.empty()) update(nullptr, IN(associated_data));
  update(output.data(), input.empty() ? key.data() : input.data(), input.size());
  REQUIRE(EVP_EncryptFinal_ex(context, output.data() + body, &last) == 1);
  if (tag_size != 0)
    EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, tag_size, output.data() + body);
  EVP_CIPHER_CTX_free(context);
  output.resize(static_cast<std::size_t>(body) + static_cast<std::size_t>(last + tag_size));
  return output;
}

// The call's output when that starts `shift` bytes after its input does, in one buffer.
template <class Call>
Buffer overlapped(Bytes input, std::ptrdiff_t shift, std::size_t room, Call call) {
  Buffer memory(400 + input.size() + room);
  std::uint8_t* const start = &memory[200];
  std::copy(input.begin(), input.end(), start);
  std::size_t length = 0;
  REQUIRE_PSA(call(start, start + shift, room, &length));
  return {start + shift, start + shift + length};
}
#define OVERLAPPED(input, shift, room, call, ...)                                             \
  overlapped(input, shift, room,                                                              \
             [&](std::uint8_t* from, std::uint8_t* to, std::size_t most, std::size_t* used) { \
               return call(__VA_ARGS__, from, (input).size(), to, most, used);                \
             })

constexpr std::ptrdiff_t shifts[] = {-150, -17, -1, 0, 1, 16, 33, 150};

Buffer cipher_in_pieces(const CipherRow& row, psa_cipher_operation_t& operation, Bytes input,
                        std::ptrdiff_t shift, Seeded& seeded) {
  Buffer output;
  seeded.split(input, [&](Bytes piece) {
    const std::size_t room = PSA_CIPHER_UPDATE_OUTPUT_SIZE(row.type, row.algorithm, piece.size());
    output = joined(output, OVERLAPPED(piece, shift, room, psa_cipher_update, &operation));
  });
  return joined(output, OUTPUT_OF(PSA_CIPHER_FINISH_OUTPUT_SIZE(row.type, row.algorithm),
                                  psa_cipher_finish, &operation)
                            .value());
}

TEST_CASE("every cipher agrees with OpenSSL, whole and in pieces, however the buffers overlap") {
  Seeded seeded{5};
  for (const CipherRow& row : cipher_rows) {
    const Buffer secret = seeded.bytes(row.key_size);
    const TestKey key{row.type, row.algorithm, secret};
    const std::size_t iv_size = PSA_CIPHER_IV_LENGTH(row.type, row.algorithm);
    for (const std::ptrdiff_t shift : shifts) {
      INFO(std::string{row.name}, " shifted by ", shift);
      const bool is_whole =
          row.algorithm == PSA_ALG_ECB_NO_PADDING || row.algorithm == PSA_ALG_CBC_NO_PADDING;
      const Buffer message = seeded.bytes(shift == -150            ? 0
                                          : is_whole || shift == 1 ? 80
                                                                   : 50 + seeded.below(50));
      const std::size_t room =
          PSA_CIPHER_ENCRYPT_OUTPUT_SIZE(row.type, row.algorithm, message.size());
      const Buffer whole = OVERLAPPED(message, shift, room, psa_cipher_encrypt, key, row.algorithm);
      const Buffer iv = buffer_of(Bytes{whole}.first(iv_size));
      const Buffer expected = by_openssl(row, secret, iv, message);
      REQUIRE(whole == joined(iv, expected));
      CHECK(OVERLAPPED(whole, shift, message.size(), psa_cipher_decrypt, key, row.algorithm) ==
            message);
      if (message.empty()) continue;
      CHECK(OUTPUT_OF(room - 1, psa_cipher_encrypt, key, row.algorithm, IN(message)).status ==
            PSA_ERROR_BUFFER_TOO_SMALL);
      CHECK(
          OUTPUT_OF(message.size() - 1, psa_cipher_decrypt, key, row.algorithm, IN(whole)).status ==
          PSA_ERROR_BUFFER_TOO_SMALL);

      psa_cipher_operation_t operation = PSA_CIPHER_OPERATION_INIT;
      REQUIRE_PSA(psa_cipher_encrypt_setup(&operation, key, row.algorithm));
      if (iv_size != 0) REQUIRE_PSA(psa_cipher_set_iv(&operation, IN(iv)));
      CHECK(cipher_in_pieces(row, operation, message, shift, seeded) == expected);
      REQUIRE_PSA(psa_cipher_decrypt_setup(&operation, key, row.algorithm));
      if (iv_size != 0) REQUIRE_PSA(psa_cipher_set_iv(&operation, IN(iv)));
      CHECK(cipher_in_pieces(row, operation, expected, shift, seeded) == message);
    }
  }
}

TEST_CASE("ARC4, DES and ChaCha20 with a counter give known answers") {
  const TestKey arc4{PSA_KEY_TYPE_ARC4, PSA_ALG_STREAM_CIPHER, from_hex("0102030405")};
  const Buffer zeros(8), block = from_hex("4e6f772069732074");
  // RFC 6229, section 2, and FIPS 81, table B1.
  CHECK(OUTPUT_OF(8, psa_cipher_encrypt, arc4, PSA_ALG_STREAM_CIPHER, IN(zeros)).value() ==
        from_hex("b2396305f03dc027"));
  const TestKey des{PSA_KEY_TYPE_DES, PSA_ALG_ECB_NO_PADDING, from_hex("0123456789abcdef")};
  CHECK(OUTPUT_OF(8, psa_cipher_encrypt, des, PSA_ALG_ECB_NO_PADDING, IN(block)).value() ==
        from_hex("3fa40e8a984d4815"));

  Seeded seeded{6};
  const CipherRow& row = cipher_rows[std::size(cipher_rows) - 1];
  const Buffer secret = seeded.bytes(32), iv = seeded.bytes(16);
  psa_cipher_operation_t operation = PSA_CIPHER_OPERATION_INIT;
  // The operation outlasts its key.
  REQUIRE_PSA(psa_cipher_encrypt_setup(&operation, TestKey{row.type, row.algorithm, secret},
                                       row.algorithm));
  REQUIRE_PSA(psa_cipher_set_iv(&operation, IN(iv)));
  CHECK(cipher_in_pieces(row, operation, block, 0, seeded) == by_openssl(row, secret, iv, block));
}

TEST_CASE("a cipher refuses a wrong order, a partial block and bad padding") {
  const Buffer data(48, 7);
  const TestKey key{PSA_KEY_TYPE_AES, PSA_ALG_CBC_PKCS7, Buffer(16, 1)};
  psa_cipher_operation_t operation = PSA_CIPHER_OPERATION_INIT;
  const auto decryption = [&] {
    REQUIRE_PSA(psa_cipher_decrypt_setup(&operation, key, PSA_ALG_CBC_PKCS7));
    return &operation;
  };
  CHECK(OUTPUT_OF(48, psa_cipher_update, decryption(), IN(data)).status == PSA_ERROR_BAD_STATE);
  CHECK(OUTPUT_OF(16, psa_cipher_generate_iv, decryption()).status == PSA_ERROR_BAD_STATE);
  CHECK(psa_cipher_set_iv(decryption(), data.data(), 15) == PSA_ERROR_INVALID_ARGUMENT);
  CHECK_PSA(psa_cipher_set_iv(decryption(), data.data(), 16));
  CHECK(psa_cipher_set_iv(&operation, data.data(), 16) == PSA_ERROR_BAD_STATE);
  for (const std::size_t size : {0U, 15U, 16U, 47U}) {
    CHECK(OUTPUT_OF(48, psa_cipher_decrypt, key, PSA_ALG_CBC_PKCS7, data.data(), size).status ==
          PSA_ERROR_INVALID_ARGUMENT);
  }

  const Buffer iv(16),
      unpadded = joined(iv, reference::aes("CBC", Buffer(16, 1), iv, Buffer(32, 17)));
  Buffer output(32, 1);
  std::size_t length = 0;
  CHECK(psa_cipher_decrypt(key, PSA_ALG_CBC_PKCS7, IN(unpadded), IN(output), &length) ==
        PSA_ERROR_INVALID_PADDING);
  CHECK(std::ranges::count(output, 17) == 0);

  const TestKey zigbee{PSA_KEY_TYPE_AES, PSA_ALG_CCM_STAR_ANY_TAG, Buffer(16, 1)};
  const Buffer too_long(0x10000);
  CHECK(OUTPUT_OF(0x10010, psa_cipher_encrypt, zigbee, PSA_ALG_CCM_STAR_NO_TAG, IN(too_long))
            .status == PSA_ERROR_INVALID_ARGUMENT);
}

void check_aead(const CipherRow& row, const Buffer& secret, const Buffer& nonce,
                const Buffer& associated_data, const Buffer& message, const Buffer& sealed,
                std::ptrdiff_t shift) {
  const TestKey key{row.type, row.algorithm, secret};
  const std::size_t room = PSA_AEAD_ENCRYPT_OUTPUT_SIZE(row.type, row.algorithm, message.size());
  CHECK(PSA_AEAD_DECRYPT_OUTPUT_SIZE(row.type, row.algorithm, sealed.size()) == message.size());
  CHECK(OVERLAPPED(message, shift, room, psa_aead_encrypt, key, row.algorithm, IN(nonce),
                   IN(associated_data)) == sealed);
  CHECK(OVERLAPPED(sealed, shift, message.size(), psa_aead_decrypt, key, row.algorithm, IN(nonce),
                   IN(associated_data)) == message);
  CHECK(OUTPUT_OF(room - 1, psa_aead_encrypt, key, row.algorithm, IN(nonce), IN(associated_data),
                  IN(message))
            .status == PSA_ERROR_BUFFER_TOO_SMALL);

  Seeded seeded{7};
  psa_aead_operation_t operation = PSA_AEAD_OPERATION_INIT;
  const auto in_pieces = [&](auto set_up, Bytes input) {
    REQUIRE_PSA(set_up(&operation, key, row.algorithm));
    if (PSA_AEAD_NONCE_LENGTH(row.type, row.algorithm) == 13 || shift > 0) {
      REQUIRE_PSA(psa_aead_set_lengths(&operation, associated_data.size(), input.size()));
    }
    REQUIRE_PSA(psa_aead_set_nonce(&operation, IN(nonce)));
    seeded.split(Bytes{associated_data},
                 [&](Bytes piece) { CHECK_PSA(psa_aead_update_ad(&operation, IN(piece))); });
    Buffer output;
    seeded.split(input, [&](Bytes piece) {
      output = joined(output, OVERLAPPED(piece, shift, piece.size(), psa_aead_update, &operation));
    });
    return output;
  };
  std::size_t none = 1;
  const Buffer ciphertext = in_pieces(psa_aead_encrypt_setup, message);
  Buffer tag = OUTPUT_OF(16, psa_aead_finish, &operation, nullptr, 0, &none).value();
  CHECK(joined(ciphertext, tag) == sealed);
  for (const psa_status_t verdict : {PSA_SUCCESS, PSA_ERROR_INVALID_SIGNATURE}) {
    CHECK(in_pieces(psa_aead_decrypt_setup, ciphertext) == message);
    CHECK(psa_aead_verify(&operation, nullptr, 0, &none, IN(tag)) == verdict);
    tag.back() ^= 1;
  }
  CHECK(none == 0);
}

TEST_CASE("every AEAD agrees with OpenSSL, whole and in pieces, however the text overlaps") {
  Seeded seeded{8};
  for (const CipherRow& row : aead_rows) {
    for (const std::ptrdiff_t shift : shifts) {
      INFO(std::string{row.name}, " shifted by ", shift);
      const Buffer secret = seeded.bytes(row.key_size),
                   nonce = seeded.bytes(PSA_AEAD_NONCE_LENGTH(row.type, row.algorithm));
      const Buffer associated_data = seeded.bytes(shift == 1 ? 0 : seeded.below(40));
      const Buffer message = seeded.bytes(shift == -150 ? 0 : 200 + seeded.below(300));
      check_aead(row, secret, nonce, associated_data, message,
                 by_openssl(row, secret, nonce, message, associated_data), shift);
    }
  }
}

TEST_CASE("SM4-GCM and SM4-CCM give the answers of RFC 8998") {
  Buffer message;
  for (const std::uint8_t byte : from_hex("aabbccddeeffeeaa"))
    message.insert(message.end(), 8, byte);
  const auto check = [&](psa_algorithm_t algorithm, const char* sealed) {
    check_aead({PSA_KEY_TYPE_SM4, 16, algorithm, ""}, from_hex("0123456789abcdeffedcba9876543210"),
               from_hex("00001234567800000000abcd"),
               from_hex("feedfacedeadbeeffeedfacedeadbeefabaddad2"), message, from_hex(sealed), 0);
  };
  check(PSA_ALG_GCM,
        "17f399f08c67d5ee19d0dc9969c4bb7d5fd46fd3756489069157b282bb200735d82710ca5c22f0cc"
        "fa7cbf93d496ac15a56834cbcf98c397b4024a2691233b8d83de3541e4c2b58177e065a9bf7b62ec");
  check(PSA_ALG_CCM,
        "48af93501fa62adbcd414cce6034d895dda1bf8f132f042098661572e7483094fd12e518ce062c98"
        "acee28d95df4416bed31a2f04476c18bb40c84a74b97dc5b16842d4fa186f56ab33256971fa110f4");
}

TEST_CASE("an AEAD's output may cover its nonce and associated data, and a forgery leaves none") {
  Seeded seeded{9};
  for (const CipherRow& row : aead_rows) {
    const Buffer secret = seeded.bytes(row.key_size),
                 nonce = seeded.bytes(PSA_AEAD_NONCE_LENGTH(row.type, row.algorithm));
    const Buffer header = seeded.bytes(9), message(60, 0x5a);
    Buffer sealed = by_openssl(row, secret, nonce, message, header);
    const TestKey key{row.type, row.algorithm, secret};
    Buffer packet;
    std::size_t length = 0;
    const auto over_packet = [&](auto call, const Buffer& text, std::size_t start) {
      packet = joined(joined(nonce, header), text);
      packet.resize(200);
      const std::uint8_t* const after_nonce = &packet[nonce.size()];
      return call(key, row.algorithm, packet.data(), nonce.size(), after_nonce, header.size(),
                  after_nonce + header.size(), text.size(), &packet[start], 100, &length);
    };
    CHECK_PSA(over_packet(psa_aead_encrypt, message, 0));
    CHECK(Buffer(packet.data(), &packet[length]) == sealed);
    CHECK_PSA(over_packet(psa_aead_decrypt, sealed, 0));
    CHECK(Buffer(packet.data(), &packet[length]) == message);
    sealed.back() ^= 1;
    for (const std::size_t start : {0U, 100U}) {
      CHECK(over_packet(psa_aead_decrypt, sealed, start) == PSA_ERROR_INVALID_SIGNATURE);
      CHECK(Buffer(&packet[start], &packet[start + message.size()]) == Buffer(message.size()));
    }
  }
}

TEST_CASE("an AEAD in pieces refuses a wrong order, and other lengths than were declared") {
  const Buffer data(13);
  const TestKey key{PSA_KEY_TYPE_AES, PSA_ALG_CCM, Buffer(16, 1)};
  psa_aead_operation_t operation = PSA_AEAD_OPERATION_INIT;
  std::size_t none = 0;
  const auto begun = [&](std::size_t associated_data, std::size_t text) {
    REQUIRE_PSA(psa_aead_encrypt_setup(&operation, key, PSA_ALG_CCM));
    REQUIRE_PSA(psa_aead_set_lengths(&operation, associated_data, text));
    REQUIRE(
        OUTPUT_OF(PSA_AEAD_NONCE_MAX_SIZE, psa_aead_generate_nonce, &operation).value().size() ==
        13);
    return &operation;
  };
  REQUIRE_PSA(psa_aead_encrypt_setup(&operation, key, PSA_ALG_CCM));
  CHECK(psa_aead_set_nonce(&operation, IN(data)) == PSA_ERROR_BAD_STATE);
  CHECK(psa_aead_set_nonce(begun(0, 0), IN(data)) == PSA_ERROR_BAD_STATE);
  CHECK(psa_aead_update_ad(begun(12, 0), IN(data)) == PSA_ERROR_INVALID_ARGUMENT);
  CHECK(OUTPUT_OF(13, psa_aead_update, begun(1, 13), IN(data)).status ==
        PSA_ERROR_INVALID_ARGUMENT);
  CHECK(OUTPUT_OF(13, psa_aead_update, begun(0, 12), IN(data)).status ==
        PSA_ERROR_INVALID_ARGUMENT);
  CHECK(OUTPUT_OF(12, psa_aead_update, begun(0, 13), IN(data)).status ==
        PSA_ERROR_BUFFER_TOO_SMALL);
  CHECK(OUTPUT_OF(16, psa_aead_finish, begun(0, 1), nullptr, 0, &none).status ==
        PSA_ERROR_INVALID_ARGUMENT);
  CHECK(OUTPUT_OF(15, psa_aead_finish, begun(0, 0), nullptr, 0, &none).status ==
        PSA_ERROR_BUFFER_TOO_SMALL);
  CHECK(psa_aead_verify(begun(0, 0), nullptr, 0, &none, IN(data)) == PSA_ERROR_BAD_STATE);
  CHECK_PSA(OUTPUT_OF(13, psa_aead_update, begun(0, 13), IN(data)).status);
  CHECK(psa_aead_update_ad(&operation, nullptr, 0) == PSA_ERROR_BAD_STATE);
}

}  // namespace
}  // namespace ferrule::test::psa
