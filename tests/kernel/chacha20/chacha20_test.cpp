#include "kernel/chacha20/chacha20.hpp"

#include <openssl/evp.h>

#include <memory>

#include "base/memory.hpp"
#include "engine/software/cipher_runs.hpp"
#include "support/testing.hpp"

namespace ferrule::test {
namespace {

class OpenSslCipher {
 public:
  OpenSslCipher(const EVP_CIPHER* cipher, Bytes key, Bytes iv) {
    REQUIRE(EVP_EncryptInit_ex(context_.get(), cipher, nullptr, key.data(), iv.data()) == 1);
  }

  void authenticate(Bytes data) { update(data, nullptr); }

  Buffer encrypt(Bytes input) {
    Buffer output(input.size());
    update(input, output.data());
    return output;
  }

  Buffer tag() {
    Buffer result(16);
    int size = 0;
    REQUIRE(EVP_EncryptFinal_ex(context_.get(), result.data(), &size) == 1);
    REQUIRE(EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_AEAD_GET_TAG, 16, result.data()) == 1);
    return result;
  }

 private:
  void update(Bytes input, std::uint8_t* output) {
    if (input.empty()) return;
    int size = static_cast<int>(input.size());
    REQUIRE(EVP_EncryptUpdate(context_.get(), output, &size, input.data(), size) == 1);
  }

  std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> context_{EVP_CIPHER_CTX_new(),
                                                                      EVP_CIPHER_CTX_free};
};

template <class Message>
void run(Bytes secret, Message& message) {
  const job::Key key{secret};
  job::ChaCha20Poly1305<Message> job{{}, key, message};
  REQUIRE(engine::CipherRuns::run(job) == job::Outcome::done);
}

TEST_CASE("ChaCha20 matches OpenSSL from any counter, in one call or block by block") {
  Seeded seeded{1};
  for (std::size_t size = 0; size <= 270; ++size) {
    CAPTURE(size);
    const Buffer key = seeded.bytes(32);
    Buffer counter_and_nonce = seeded.bytes(16);
    counter_and_nonce[3] &= 0xfe;  // OpenSSL would carry into the nonce.
    const Buffer memory = seeded.bytes(size + seeded.below(4));
    const Bytes input = Bytes{memory}.last(size);

    kernel::ChaCha20 cipher{Bytes{key}.first<32>(), Bytes{counter_and_nonce}.last<12>(),
                            load_le32(counter_and_nonce.data())};
    Buffer output(size);
    const std::size_t cut = 64 * seeded.below(size / 64 + 1);
    cipher.apply(input.first(cut), output);
    cipher.apply(input.subspan(cut), MutableBytes{output}.subspan(cut));
    CHECK_EQ(output, OpenSslCipher{EVP_chacha20(), key, counter_and_nonce}.encrypt(input));
  }
}

TEST_CASE("ChaCha20-Poly1305 seals as OpenSSL does and opens in place") {
  Seeded seeded{2};
  for (std::size_t size = 0; size <= 400; ++size) {
    CAPTURE(size);
    const Buffer key = seeded.bytes(32), nonce = seeded.bytes(12);
    const Buffer associated = seeded.bytes(seeded.below(50)), plaintext = seeded.bytes(size);
    OpenSslCipher openssl{EVP_chacha20_poly1305(), key, nonce};
    openssl.authenticate(associated);

    Buffer memory(size + seeded.below(4)), tag(16);
    const MutableBytes text = MutableBytes{memory}.last(size);
    job::Sealing sealing{nonce, associated, plaintext, text, tag};
    run(key, sealing);
    CHECK_EQ(buffer_of(text), openssl.encrypt(plaintext));
    CHECK_EQ(tag, openssl.tag());

    job::Opening opening{nonce, associated, text, text, tag};
    run(key, opening);
    CHECK(opening.authentic);
    CHECK_EQ(buffer_of(text), plaintext);
  }
}

TEST_CASE("ChaCha20-Poly1305 writes no plaintext if any byte was altered") {
  Seeded seeded{3};
  Buffer key = seeded.bytes(32), nonce = seeded.bytes(12), associated = seeded.bytes(13);
  Buffer text = seeded.bytes(70), tag(16);
  job::Sealing sealing{nonce, associated, text, text, tag};
  run(key, sealing);

  const Buffer untouched(text.size(), 0xa5);
  for (Buffer* field : {&key, &nonce, &associated, &text, &tag}) {
    for (std::uint8_t& byte : *field) {
      const auto flip = static_cast<std::uint8_t>(1U << seeded.below(8));
      byte ^= flip;
      Buffer output = untouched;
      job::Opening opening{nonce, associated, text, output, tag};
      run(key, opening);
      CHECK_FALSE(opening.authentic);
      CHECK_EQ(output, untouched);
      byte ^= flip;
    }
  }
}

}  // namespace
}  // namespace ferrule::test
