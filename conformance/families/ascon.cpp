// The known-answer files of NIST's lightweight cryptography project.
#include "ferrule/crypto/ascon.hpp"

#include "conformance/families/aead.hpp"
#include "conformance/formats/rsp.hpp"

namespace ferrule::conformance {

// CT ends in the tag.
void ascon_aead_answers(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    const AsconKey key{known.bytes("Key")};
    const Buffer plaintext = known.bytes("PT");
    const Buffer both = known.bytes("CT", plaintext.size() + ascon_tag_size);
    const auto tag = both.end() - ascon_tag_size;
    SealedMessage sealed{
        known.bytes("Nonce"), known.bytes("AD"), {both.begin(), tag}, {tag, both.end()}};
    expect_sealing<ascon_aead128_seal>(key, plaintext, sealed);
    expect_opening<ascon_aead128_open>(key, sealed, &plaintext);
    sealed.tag.back() ^= 1;
    expect_opening<ascon_aead128_open>(key, sealed, nullptr);
  });
}

}  // namespace ferrule::conformance
