// NIST's CCMVS.
#include "conformance/families/aead.hpp"
#include "conformance/families/block_keys.hpp"
#include "conformance/formats/rsp.hpp"
#include "ferrule/crypto/ccm.hpp"

namespace ferrule::conformance {
namespace {

// The decryption files give all four lengths in one heading, which starts with Alen.
std::size_t ccm_length(const Case& known, std::string_view name) {
  const std::string heading = "Alen = " + std::string{known.text("Alen")};
  const std::size_t at = heading.find(std::string{name} + " = ");
  return at == std::string::npos ? known.number(name) : std::stoul(heading.substr(at + 7));
}

}  // namespace

// CT ends in the tag.
void aes_ccm(VectorFile& file) {
  file.run(read_rsp(file, {"Key", "Alen", "Plen"}), [&](const Case& known) {
    const AesKey key{known.bytes("Key")};
    const std::size_t size = ccm_length(known, "Plen");
    const Buffer both = known.bytes("CT", size + ccm_length(known, "Tlen"));
    const auto tag = both.begin() + static_cast<std::ptrdiff_t>(size);
    const SealedMessage sealed{known.bytes("Nonce", ccm_length(known, "Nlen")),
                               bytes_or_none(known, "Adata", ccm_length(known, "Alen")),
                               {both.begin(), tag},
                               {tag, both.end()}};
    if (file.name().starts_with("DVPT") && !known.should_pass()) {
      return expect_opening<ccm_open<Aes>>(key, sealed, nullptr);
    }
    const Buffer plaintext = bytes_or_none(known, "Payload", size);
    expect_sealing<ccm_seal<Aes>>(key, plaintext, sealed);
    expect_opening<ccm_open<Aes>>(key, sealed, &plaintext);
  });
}

}  // namespace ferrule::conformance
