// NIST's GCMVS.
#include "conformance/families/aead.hpp"
#include "conformance/formats/rsp.hpp"
#include "ferrule/crypto/gcm.hpp"

namespace ferrule::conformance {
namespace {

// The headings give each length in bits.
Buffer sized(const Case& known, std::string_view name, std::string_view length) {
  return known.bytes(name, known.number(length) / 8);
}

SealedMessage sealed_message(const Case& known) {
  return {sized(known, "IV", "IVlen"), sized(known, "AAD", "AADlen"), sized(known, "CT", "PTlen"),
          sized(known, "Tag", "Taglen")};
}

}  // namespace

void aes_gcm_sealing(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    const AesKey key{sized(known, "Key", "Keylen")};
    expect_sealing<gcm_seal<Aes>>(key, known.bytes("PT"), sealed_message(known));
  });
}

void aes_gcm_opening(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    const AesKey key{sized(known, "Key", "Keylen")};
    const bool forged = known.has("FAIL");
    const Buffer plaintext = forged ? Buffer{} : known.bytes("PT");
    expect_opening<gcm_open<Aes>>(key, sealed_message(known), forged ? nullptr : &plaintext);
  });
}

}  // namespace ferrule::conformance
