// RFC 8439, appendix A.
#include "conformance/families/aead.hpp"
#include "conformance/formats/rsp.hpp"
#include "ferrule/crypto/chacha20.hpp"
#include "ferrule/crypto/poly1305.hpp"

namespace ferrule::conformance {

void chacha20_stream(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    const ChaCha20Key key{known.bytes("KEY")};
    const auto counter = static_cast<std::uint32_t>(known.number("INITIAL_BLOCK_COUNTER"));
    Buffer text = known.bytes("PLAINTEXT");
    expect_ok(chacha20_crypt(key, known.bytes("NONCE"), counter, text, text));
    expect_equal(text, known.bytes("CIPHERTEXT"), "the ciphertext");
  });
}

void poly1305_tags(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    Buffer tag(poly1305_tag_size);
    expect_ok(poly1305(known.bytes("KEY"), known.bytes("MSG"), tag));
    expect_equal(tag, known.bytes("TAG"), "the tag");
  });
}

// A `Result` marks a forgery.
void chacha20_poly1305_aead(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    const ChaCha20Key key{known.bytes("Key")};
    const Buffer plaintext = known.bytes("Plaintext");
    const SealedMessage sealed{known.bytes("IV"), known.bytes("AAD"), known.bytes("Ciphertext"),
                               known.bytes("Tag")};
    const bool forged = known.has("Result");
    if (!forged) expect_sealing<chacha20_poly1305_seal>(key, plaintext, sealed);
    expect_opening<chacha20_poly1305_open>(key, sealed, forged ? nullptr : &plaintext);
  });
}

}  // namespace ferrule::conformance
