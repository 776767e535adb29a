// From the known-answer files that Ascon's designers publish for SP 800-232.
#include "ferrule/crypto/ascon.hpp"

#include "ferrule/crypto/hash.hpp"
#include "selftest/aead.hpp"

namespace ferrule::selftest {
namespace {

constexpr auto ascon_secret = hex_literal("000102030405060708090a0b0c0d0e0f");
constexpr auto ascon_nonce = hex_literal("101112131415161718191a1b1c1d1e1f");
constexpr auto ascon_associated_data = hex_literal("303132333435363738393a3b3c3d3e3f404142");
constexpr auto ascon_plaintext = hex_literal("202122232425262728292a2b2c2d2e2f3031323334");
constexpr auto ascon_ciphertext = hex_literal("a967c136d389e007ba42fbc6747e55a689fcfac94e");
constexpr auto ascon_tag = hex_literal("402c1fbc7162856b90a1715b052fe37e");
constexpr auto ascon_text = hex_literal("000102030405060708090a0b0c0d0e0f1011121314");
constexpr auto ascon_digest =
    hex_literal("41c8f733b9d823be30b64ee717c322c576d36781ffc5f7d6c730eca549789725");

}  // namespace

Status ascon_aead128(Route route) {
  const AsconKey key{ascon_secret, route};
  std::array<std::uint8_t, ascon_plaintext.size()> output{};
  return check_aead<ascon_aead128_seal, ascon_aead128_open>(
      key, {ascon_nonce, ascon_associated_data, ascon_plaintext, ascon_ciphertext, ascon_tag},
      output);
}

Status ascon_hash256(Route route) {
  std::array<std::uint8_t, ascon_digest.size()> digest{};
  FERRULE_TRY(hash(ferrule::ascon_hash256, ascon_text, digest, route));
  FERRULE_TRY(expect(digest, ascon_digest));
  Hash stream{ferrule::ascon_hash256, route};
  stream.update(ascon_text);
  FERRULE_TRY(stream.finish(digest));
  return expect(digest, ascon_digest);
}

}  // namespace ferrule::selftest
