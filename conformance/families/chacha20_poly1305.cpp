// RFC 8439, appendix A. The cipher and the authenticator alone are not API, so they go to kernels.
#include "ferrule/crypto/chacha20_poly1305.hpp"

#include "conformance/families/aead.hpp"
#include "conformance/formats/rsp.hpp"
#include "kernel/chacha20/chacha20.hpp"
#include "kernel/poly1305/poly1305.hpp"

namespace ferrule::conformance {

using kernel::ChaCha20;
using kernel::Poly1305;

void chacha20_stream(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    const Buffer key = known.bytes("KEY", ChaCha20::key_size);
    const Buffer nonce = known.bytes("NONCE", ChaCha20::nonce_size);
    ChaCha20 cipher{FixedBytes<ChaCha20::key_size>{key}, FixedBytes<ChaCha20::nonce_size>{nonce},
                    static_cast<std::uint32_t>(known.number("INITIAL_BLOCK_COUNTER"))};
    Buffer text = known.bytes("PLAINTEXT");
    cipher.apply(text, text);
    expect_equal(text, known.bytes("CIPHERTEXT"), "the ciphertext");
  });
}

void poly1305_tags(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    const Buffer key = known.bytes("KEY", Poly1305::key_size);
    Poly1305 authenticator{FixedBytes<Poly1305::key_size>{key}};
    authenticator.absorb(known.bytes("MSG"), Poly1305::Tail::ends_message);
    std::array<std::uint8_t, Poly1305::tag_size> tag{};
    authenticator.finish(tag);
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
