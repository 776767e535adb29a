// RFC 8032, section 7, and the Ed25519 designers' file from which its first cases come.
#include "ferrule/crypto/eddsa.hpp"

#include "conformance/formats/colons.hpp"
#include "conformance/formats/rsp.hpp"

namespace ferrule::conformance {
namespace {

template <class Curve>
void check_eddsa(const Case& known, Bytes seed, Bytes signature) {
  const Buffer encoded = known.bytes("PUBLIC");
  const Buffer context = known.has("CONTEXT") ? known.bytes("CONTEXT") : Buffer{};
  const Buffer message = known.bytes("MESSAGE");

  const EddsaPrivateKey<Curve> key{seed};
  expect_ok(key.status());
  expect_equal(key.public_key(), encoded, "the public key");
  Buffer made(Curve::signature_size);
  expect_ok(eddsa_sign(key, message, made, context));
  expect_equal(made, signature, "the signature");

  const EddsaPublicKey<Curve> public_key{encoded};
  expect_ok(eddsa_verify(public_key, message, signature, context));
  EddsaVerifier verifier{public_key, signature, context};
  verifier.update(message);
  expect_ok(verifier.finish());

  Buffer longer = message;
  longer.push_back(0);
  expect_verdict(eddsa_verify(public_key, longer, signature, context), false,
                 {Status::signature_mismatch});
}

}  // namespace

// The secret ends with the public key, and the signature with the message.
void ed25519_designers(VectorFile& file) {
  file.run(read_colons(file, {"SECRET", "PUBLIC", "MESSAGE", "SIGNED"}), [](const Case& known) {
    const Buffer secret = known.bytes("SECRET", 64);
    const Buffer message = known.bytes("MESSAGE");
    const Buffer signed_message = known.bytes("SIGNED", 64 + message.size());
    expect_equal(Bytes{secret}.last(32), known.bytes("PUBLIC"), "the secret's public half");
    expect_equal(Bytes{signed_message}.subspan(64), message, "the signed message");
    check_eddsa<Ed25519>(known, Bytes{secret}.first(32), Bytes{signed_message}.first(64));
  });
}

void ed448_rfc(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    check_eddsa<Ed448>(known, known.bytes("SECRET"), known.bytes("SIGNATURE"));
  });
}

}  // namespace ferrule::conformance
