// RSA, DSA and Diffie-Hellman. The first input is a digest.
#include "ferrule/crypto/dh.hpp"
#include "ferrule/crypto/dsa.hpp"
#include "ferrule/crypto/rsa_encryption.hpp"
#include "ferrule/crypto/rsa_signing.hpp"
#include "key_files.hpp"

namespace ferrule::test::guest {
namespace {

// After the digest come a secret message and the eight numbers.
struct RsaUser {
  Status import(Inputs in) {
    return watched("%-import", [&] {
      return key.set({in[2], in[3], in[4], in[5], in[6], in[7], in[8], in[9]});
    });
  }
  Bytes result() const { return output.first(key.signature_size()); }

  ShownRandom random;
  legacy::RsaPrivateKey key;
  Secret<512> output, opened;
};

Status rsa_signing(Inputs inputs) {
  RsaUser rsa;
  const Bytes digest = inputs[0];
  FERRULE_TRY(rsa.import(inputs));
  FERRULE_WATCH("%-private", rsa_pkcs1_sign(rsa.key, sha384, digest, rsa.random, rsa.output));
  show_public("signature", rsa.result());
  FERRULE_WATCH("%-public", rsa_pkcs1_verify(rsa.key.public_key(), sha384, digest, rsa.result()));
  FERRULE_WATCH("%-pss-sign", rsa_pss_sign(rsa.key, sha384, digest, rsa.random, rsa.output));
  show_public("signature", rsa.result());
  return watched("%-pss-verify", [&] {
    return rsa_pss_verify(rsa.key.public_key(), sha384, digest, rsa.result());
  });
}

Status rsa_encryption(Inputs inputs) {
  RsaUser rsa;
  FERRULE_TRY(rsa.import(inputs));
  const RsaPublicKey& half = rsa.key.public_key();
  FERRULE_WATCH("%-oaep-encrypt",
                rsa_oaep_encrypt(half, sha384, inputs[1], rsa.random, rsa.output));
  show_public("ciphertext", rsa.result());
  FERRULE_WATCH("%-oaep-decrypt",
                rsa_oaep_decrypt(rsa.key, sha384, rsa.result(), rsa.random, rsa.opened).status());
  FERRULE_WATCH("%-pkcs1-encrypt",
                legacy::rsa_pkcs1_encrypt(half, inputs[1], rsa.random, rsa.output));
  show_public("ciphertext", rsa.result());
  return watched("%-pkcs1-decrypt", [&] {
    return legacy::rsa_pkcs1_decrypt(rsa.key, rsa.result(), rsa.random, rsa.opened).status();
  });
}

Status rsa_files(Inputs inputs) {
  RsaUser rsa;
  legacy::RsaPrivateKey copy;
  legacy::RsaPublicKey half;
  KeyFiles files;
  FERRULE_TRY(rsa.import(inputs));
  FERRULE_TRY(files.pass_private(rsa.key, copy));
  FERRULE_TRY(half.set(inputs[2], inputs[3]));
  return files.pass_public(half, half, {}, files.storage());
}

Status rsa_import(Inputs inputs) { return RsaUser{}.import(inputs); }

// The input is as long as the modulus is to be.
Status rsa_generation(Inputs inputs) {
  RsaUser rsa;
  FERRULE_WATCH("%-keygen", rsa.key.generate(8 * inputs[0].size(), rsa.random));
  const RsaComponents numbers = rsa.key.components().value();
  show_secret("p", numbers.prime1);
  show_secret("q", numbers.prime2);
  show_secret("d", numbers.private_exponent);
  return Status::ok;
}

template <class Parameters>
struct GroupUser {
  Status generate(const Parameters& parameters) {
    FERRULE_WATCH("%-keygen", key.generate(parameters, random));
    FERRULE_WATCH("%-keygen", half.derive(key));
    show_secret("key", key.job_key().secret);
    show_public("public key", half.bytes());
    return Status::ok;
  }

  Status pass_files() {
    FERRULE_TRY(files.pass_public(half, peer, {}, files.storage()));
    return files.pass_private(key, copy, {}, files.storage());
  }

  ShownRandom random;
  GroupPrivateKey<Parameters> key, copy;
  GroupPublicKey<Parameters> half, peer;
  KeyFiles files;
};

// Then p, q and g.
Status dsa(Inputs inputs) {
  GroupUser<legacy::DsaParameters> user;
  legacy::DsaParameters parameters;
  std::array<std::uint8_t, legacy::DsaParameters::max_signature_size> room{};
  FERRULE_WATCH("set-key-%", parameters.set({inputs[1], inputs[2], inputs[3]}));
  FERRULE_TRY(user.generate(parameters));
  const MutableBytes signature = MutableBytes{room}.first(parameters.signature_size());
  FERRULE_WATCH("%-sign", legacy::dsa_sign(user.key, inputs[0], user.random, signature));
  show_public("signature", signature);
  FERRULE_WATCH("%-verify", legacy::dsa_verify(user.half, inputs[0], signature));
  return user.pass_files();
}

// The only input is the peer's key.
template <const DhParameters& Group>
Status diffie_hellman(Inputs inputs) {
  GroupUser<DhParameters> user;
  Secret<DhParameters::max_bits / 8> secret;
  FERRULE_TRY(user.generate(Group));
  FERRULE_WATCH("set-key-%", user.peer.set(Group, inputs[0]));
  FERRULE_WATCH("%-agree", dh(user.key, user.peer, secret));
  show_secret("shared secret", secret.first(Group.size()));
  return user.pass_files();
}

constexpr Scenario modular[] = {
    {"rsa-signing", rsa_signing},
    {"rsa-encryption", rsa_encryption},
    {"rsa-files", rsa_files},
    {"rsa-import", rsa_import},
    {"rsa-generation", rsa_generation},
    {"dsa", dsa},
    {"ffdhe2048", diffie_hellman<ffdhe2048>},
    {"ffdhe3072", diffie_hellman<ffdhe3072>},
    {"ffdhe4096", diffie_hellman<ffdhe4096>},
    {"ffdhe6144", diffie_hellman<ffdhe6144>},
    {"ffdhe8192", diffie_hellman<ffdhe8192>},
};

}  // namespace

constinit const Scenarios modular_scenarios{modular};

}  // namespace ferrule::test::guest
