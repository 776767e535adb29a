// Signatures, and the ciphertexts that have a structure. An input is a byte that picks the kind,
// and for the schemes of X.509 and TLS a public key, before the signature. On the transparent
// engine an RSA signature is its own padding, so mutations reach the code that reads that.
#include "base/der.hpp"
#include "base/memory.hpp"
#include "crypto/sm2_ciphertext.hpp"
#include "ferrule/crypto/ml_dsa.hpp"
#include "ferrule/crypto/rsa_encryption.hpp"
#include "ferrule/pki/key_files.hpp"
#include "ferrule/pki/signature_scheme.hpp"
#include "fuzz/fixtures.hpp"
#include "fuzz/mutators.hpp"
#include "fuzz/transparent.hpp"

namespace ferrule::fuzz {
namespace {

// Below these come the schemes, on the real algorithms and then on the transparent engine.
constexpr std::uint8_t scheme_count = pki::all_schemes.size();
enum SignedKind : std::uint8_t {
  ml_dsa = 2 * scheme_count,
  pss_with_any_salt,
  oaep_block,
  pkcs1_block,
  sm2_der,
  signed_kind_count,
};
const Bytes signed_message = bytes_of("message");

struct FixedKeys {
  FixedKeys() {
    demand(pki::read_private_key(test::TestKey::two_prime_rsa().pkcs8(), rsa) == Status::ok &&
               lattice.generate(constant_random(), Route::software_only()) == Status::ok,
           "the keys are set");
  }
  RsaPrivateKey rsa;
  MlDsaPrivateKey<MlDsa44> lattice;
};
const FixedKeys& fixed_keys() {
  static const FixedKeys keys;
  return keys;
}

void convert_ecdsa(Bytes padded) {
  const Bytes der = ecdsa_strip_der_padding(padded).value();
  for (const std::size_t size : {P256::signature_size, P521::signature_size}) {
    Buffer raw(size), again(der.size());
    if (ecdsa_signature_from_der(der, raw) != Status::ok) continue;
    demand(ecdsa_signature_to_der(raw, again).value() == der.size() && same_bytes(again, der),
           "an ECDSA signature has one encoding");
  }
}

Status verify_with_scheme(unsigned kind, Reader input) {
  const pki::SignatureScheme& scheme = *pki::all_schemes[kind % scheme_count];
  const Buffer key_der = buffer_of(der::element(input).encoding);
  const Bytes signature = input.rest();
  convert_ecdsa(signature);
  const Result<pki::PublicKeyInfo> key = pki::PublicKeyInfo::parse(key_der);
  FERRULE_TRY(key.status());
  Buffer workspace(scheme.workspace_size);
  Task task{workspace};
  FERRULE_TRY(scheme.start_verify(task, key.value(), signed_message, signature,
                                  kind < scheme_count ? Route::software_only() : Route::any()));
  return task.wait();
}

Status check_signed(unsigned kind, Bytes input) {
  const FixedKeys& keys = fixed_keys();
  Buffer output(keys.rsa.signature_size());
  switch (kind) {
    case ml_dsa: return ml_dsa_verify(keys.lattice.public_key(), signed_message, input);
    case pss_with_any_salt:
      return rsa_pss_verify(keys.rsa.public_key(), sha256, Buffer(sha256.digest_size), input,
                            {PssOptions::any_salt});
    case oaep_block:
      return rsa_oaep_decrypt(keys.rsa, sha256, input, constant_random(), output).status();
    case pkcs1_block:
      return legacy::rsa_pkcs1_decrypt(keys.rsa, input, constant_random(), output).status();
    case sm2_der: {
      detail::Sm2Ciphertext parts;
      return detail::read_sm2_ciphertext(Sm2Format::der, input, parts);
    }
    default: return verify_with_scheme(kind, Reader{input});
  }
}

bool run_signature(Bytes input) {
  return !input.empty() &&
         check_signed(input.front() % signed_kind_count, input.subspan(1)) == Status::ok;
}

void add_scheme_seeds(std::vector<Buffer>& seeds) {
  using test::TestKey;
  for (std::uint8_t kind = 0; kind < scheme_count; ++kind) {
    const pki::SignatureScheme& scheme = *pki::all_schemes[kind];
    const pki::KeyType type = scheme.key_type;
    const TestKey key = type == pki::KeyType::rsa    ? TestKey::two_prime_rsa()
                        : type == pki::KeyType::p256 ? TestKey::p256()
                        : type == pki::KeyType::p384 ? TestKey::p384()
                        : type == pki::KeyType::p521 ? TestKey::p521()
                                                     : TestKey::ed25519();
    const test::Signing how{scheme.hash->name, scheme.kind == pki::SignatureKind::rsa_pss};
    Buffer signature = key.sign(signed_message, how);
    seeds.push_back(joined({{kind}, key.public_key_info(), signature}));
    if (type == pki::KeyType::rsa) signature = transparent_rsa_signature(how);
    if (type == pki::KeyType::rsa && scheme.hash != &sha256) continue;
    const auto transparent = static_cast<std::uint8_t>(kind + scheme_count);
    seeds.push_back(joined({{transparent}, key.public_key_info(), signature}));
  }
}

std::vector<Buffer> signature_seeds() {
  std::vector<Buffer> seeds;
  add_scheme_seeds(seeds);
  const FixedKeys& keys = fixed_keys();
  Random& random = constant_random();
  Buffer lattice(MlDsa44::signature_size), oaep(keys.rsa.signature_size()), pkcs1 = oaep;
  for (const Status status :
       {ml_dsa_sign(keys.lattice, signed_message, random, lattice),
        rsa_oaep_encrypt(keys.rsa.public_key(), sha256, signed_message, random, oaep),
        legacy::rsa_pkcs1_encrypt(keys.rsa.public_key(), signed_message, random, pkcs1)}) {
    demand(status == Status::ok, "a seed is made");
  }
  const Buffer point(64, filler), digest(32, filler);
  Buffer sm2(detail::sm2_header_size(Sm2Format::der, point, signed_message.size()));
  detail::write_sm2_header(Sm2Format::der, point, digest, signed_message.size(), sm2);
  seeds.insert(seeds.end(),
               {joined({{ml_dsa}, lattice}), joined({{oaep_block}, oaep}),
                joined({{pkcs1_block}, pkcs1}), joined({{sm2_der}, sm2, buffer_of(signed_message)}),
                joined({{pss_with_any_salt}, transparent_rsa_signature({.pss = true})})});
  return seeds;
}

void mutate_signed(Buffer& input, test::Seeded& seeded) {
  Reader reader{input};
  const std::uint8_t kind = reader.u8();
  Buffer key = kind < ml_dsa ? buffer_of(der::element(reader).encoding) : Buffer{};
  Buffer signature = buffer_of(reader.rest());
  const std::size_t size = signature.size(), choice = seeded.below(8);
  if (reader.status() != Status::ok || choice == 0) return mutate_bytes(input);
  mutate_der(choice <= 2 && !key.empty() ? key : signature, seeded);
  // Most of the long ones are refused at once unless they keep their size.
  if (size >= 256 && choice != 7) signature.resize(size);
  input = joined({{kind}, key, signature});
}

}  // namespace

Target signature_target() {
  return {"signature", "were accepted", run_signature, signature_seeds, mutate_signed};
}

}  // namespace ferrule::fuzz
