// A boot loader's check of a signed image. Those in the field fail now and then, because a DER
// signature's length varies and signing tools pad it.
#include "crypto/public_key/openssl_key.hpp"
#include "ferrule/crypto/ecdsa.hpp"
#include "support/reference.hpp"

namespace ferrule::test {
namespace {

Status check_update(const EcPublicKey<P256>& vendor, Bytes image, std::size_t chunk_size,
                    Bytes signature_field) {
  Hash running{sha256};
  for (std::size_t offset = 0; offset < image.size(); offset += chunk_size) {
    running.update(image.subspan(offset, std::min(chunk_size, image.size() - offset)));
  }
  std::array<std::uint8_t, 32> digest{};
  FERRULE_TRY(running.finish(digest));

  const Result<Bytes> der = ecdsa_strip_der_padding(signature_field);
  FERRULE_TRY(der.status());
  std::array<std::uint8_t, P256::signature_size> signature{};
  FERRULE_TRY(ecdsa_signature_from_der(der.value(), signature));
  return ecdsa_verify(vendor, digest, signature);
}

// About one number in 512 is short, so those are waited for.
Buffer signature_for_trial(const OpensslKey& signer, Bytes digest, std::size_t trial) {
  for (;;) {
    Buffer der = signer.sign(digest);
    const std::size_t r_size = der[3];
    const std::size_t s_size = der[5 + r_size];
    if ((trial % 100 != 0 || r_size < 32) && (trial % 100 != 1 || s_size < 32)) return der;
  }
}

TEST_CASE("1,000 updates signed by OpenSSL verify in any chunks, but not with a bit flipped") {
  Seeded seeded{22};
  const ReferenceCurve curve = reference_for(P256{});
  const OpensslKey signer = OpensslKey::ec(curve, curve.any_scalar(seeded));
  const EcPublicKey<P256> vendor{signer.public_key()};
  for (std::size_t trial = 0; trial < 1000; ++trial) {
    Buffer image = seeded.bytes(1 + seeded.below(2000));
    Buffer field = signature_for_trial(signer, reference::hash("SHA256", image), trial);
    const std::size_t der_size = field.size();
    if (trial % 3 != 0) field.resize(P256::max_der_signature_size, trial % 3 == 1 ? 0x00 : 0xff);
    INFO("trial ", trial, ", signature ", to_hex(field));
    const std::size_t chunk_size = 1 + trial;
    REQUIRE_OK(check_update(vendor, image, chunk_size, field));

    const auto bit = std::uint8_t(1 << seeded.below(8));
    if (seeded.below(2) == 0) {
      image[seeded.below(image.size())] ^= bit;
      REQUIRE_EQ(check_update(vendor, image, chunk_size, field), Status::signature_mismatch);
    } else {
      field[seeded.below(der_size)] ^= bit;
      const Status status = check_update(vendor, image, chunk_size, field);
      REQUIRE((status == Status::signature_mismatch || status == Status::signature_malformed));
    }
  }
}

TEST_CASE("Stripping padding goes by the DER header, and refuses anything but 00s or FFs") {
  for (const std::string der : {"3007 020101 02020100", "3007 020101 020201ff"}) {
    for (const std::string padding : {"", "00", "000000", "ff", "ffffff"}) {
      const Buffer field = from_hex(der + padding);
      CHECK_EQ(buffer_of(ecdsa_strip_der_padding(field).value()), from_hex(der));
    }
    for (const std::string padding : {"01", "00ff", "ff00", "000080"}) {
      CHECK_EQ(ecdsa_strip_der_padding(from_hex(der + padding)).status(),
               Status::signature_malformed);
    }
  }
  for (const std::string bad : {"", "0000", "ffff", "3006 020101 0201"}) {
    CHECK_EQ(ecdsa_strip_der_padding(from_hex(bad)).status(), Status::signature_malformed);
  }
}

}  // namespace
}  // namespace ferrule::test
