// What the host asks of the guest: act(action, algorithm, budget, arguments).
#pragma once

#include <cstdint>

namespace ferrule::test::guest {

// The arguments are spans.
enum class Action : std::uint8_t {
  // These finish at once.
  set_up,      // The task's workspace, and 4 bytes that seed the entropy.
  import_key,  // The key. For RSA, the eight numbers of RsaComponents.
  export_key,  // For ML-KEM, the seed and the expanded key.
  cancel,
  // These start a task and poll it, as a protocol does in one call.
  generate,     // The public key.
  agree,        // The peer's key or ciphertext, and the secret.
  encapsulate,  // The peer's key, the ciphertext and the secret.
  sign,         // The message and the signature. What follows it is left as it was.
  verify,       // The key, an RSA key's exponent, the message and the signature.
  sign_long,    // As `sign`, but on EddsaSigning itself.
  verify_long,  // As `verify`, but on EddsaVerification itself, with the key that was imported.
  poll,
};

// For keys. A signature's algorithm is its scheme's code in TLS.
enum Algorithm : std::uint16_t { x25519, p256, p384, p521, ml_kem768, ed25519, rsa };

}  // namespace ferrule::test::guest
