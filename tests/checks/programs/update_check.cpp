// A boot loader that checks an image's signature on CURVE.
#include "ferrule/crypto/ecdsa.hpp"

#ifndef CURVE
#define CURVE P256
#endif

using namespace ferrule;

std::uint8_t image[1024], vendor_point[CURVE::public_key_size], signature_field[144];

Status check_update() {
  Hash running{sha256};
  running.update(image);
  std::array<std::uint8_t, 32> digest{};
  FERRULE_TRY(running.finish(digest));
  const Result<Bytes> der = ecdsa_strip_der_padding(signature_field);
  FERRULE_TRY(der.status());
  std::array<std::uint8_t, CURVE::signature_size> signature{};
  FERRULE_TRY(ecdsa_signature_from_der(der.value(), signature));
  return ecdsa_verify(EcPublicKey<CURVE>{vendor_point}, digest, signature);
}

int main() { return check_update() == Status::ok ? 0 : 1; }
