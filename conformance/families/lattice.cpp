// ML-KEM and ML-DSA, from NIST's ACVP.
#include <map>

#include "conformance/formats/acvp.hpp"
#include "conformance/formats/lines.hpp"
#include "ferrule/crypto/ml_dsa.hpp"
#include "ferrule/crypto/ml_kem.hpp"

namespace ferrule::conformance {
namespace {

template <class Set>
void check_key_pair(Bytes seed, Bytes public_key, Bytes private_key) {
  detail::LatticePrivateKey<Set> key;
  expect_ok(key.set_seed(seed));
  expect_equal(key.public_key().bytes(), public_key, "the public key");
  expect_equal(key.expanded(), private_key, "the private key");
  expect_ok(key.set_expanded(private_key));
  expect_equal(key.public_key().bytes(), public_key, "the imported key's public half");
}

template <class Set>
void check_ml_kem(const Case& known) {
  if (known.text("mode") == "keyGen") {
    Buffer seed = known.bytes("d");
    for (const std::uint8_t byte : known.bytes("z")) seed.push_back(byte);
    return check_key_pair<Set>(seed, known.bytes("ek"), known.bytes("dk"));
  }

  const std::string_view function = known.text("function");
  const bool is_public = function.starts_with("encapsulation");
  const Buffer encoded = known.bytes(is_public ? "ek" : "dk");
  MlKemPublicKey<Set> public_key;
  MlKemPrivateKey<Set> private_key;
  const Status imported = is_public ? public_key.set(encoded) : private_key.set_expanded(encoded);
  if (function.ends_with("KeyCheck")) {
    return expect_verdict(
        imported, known.text("testPassed") == "true",
        {Status::wrong_key_size, Status::public_key_invalid, Status::private_key_invalid});
  }

  Buffer secret(Set::shared_secret_size);
  if (is_public) {
    const Buffer message = known.bytes("m", 32);
    const detail::KnownRandomness randomness{FixedBytes<32>{message}};
    Buffer ciphertext(Set::ciphertext_size);
    expect_ok(MlKemEncapsulation<Set>{public_key, randomness, ciphertext, secret}.wait());
    expect_equal(ciphertext, known.bytes("c"), "the ciphertext");
  } else {
    expect_ok(ml_kem_decapsulate(private_key, known.bytes("c"), secret));
  }
  expect_equal(secret, known.bytes("k"), "the secret");
}

// Splits at the first colon.
Field split_value(std::string_view value) {
  const std::size_t colon = value.find(':');
  if (colon == std::string_view::npos) fail("a colon is missing");
  return {value.substr(0, colon), value.substr(colon + 1)};
}

// In OpenSSL's stanzas, `Ctrl = name:value` is a field in its own right.
Case case_of(const Block& block) {
  Case known{block.line, {}, {}};
  for (const Field& field : block.fields) {
    known.fields.push_back(field.name.starts_with("Ctrl") ? split_value(field.value) : field);
  }
  return known;
}

template <class Check>
void with_ml_dsa_set(std::string_view name, Check check) {
  if (name == "ML-DSA-44") return check(MlDsa44{});
  if (name == "ML-DSA-65") return check(MlDsa65{});
  if (name == "ML-DSA-87") return check(MlDsa87{});
  fail("the parameter set is unknown");
}

template <class Set>
Buffer mu_of(const Case& known, const MlDsaPublicKey<Set>& key) {
  if (known.has("mu") && known.number("mu") == 1) return known.bytes("Input");
  if (known.has("message-encoding") && known.number("message-encoding") == 0) {
    throw Skip{"the internal interface is not offered"};
  }
  const bool has_context = known.has("hexcontext-string");
  MlDsaMessage message{key, has_context ? known.bytes("hexcontext-string") : Buffer{}};
  message.update(known.bytes("Input"));
  Buffer mu(ml_dsa_mu_size);
  expect_ok(message.finish(mu));
  return mu;
}

template <class Set>
void check_signing(const Case& known, Bytes expanded) {
  MlDsaPrivateKey<Set> key;
  expect_ok(key.set_expanded(expanded));
  const Buffer mu = mu_of(known, key.public_key());
  Buffer signature(Set::signature_size);
  if (known.number("deterministic") == 1) {
    expect_ok(ml_dsa_sign_mu_deterministic(key, mu, signature));
  } else {
    const Buffer entropy = known.bytes("hextest-entropy", 32);
    const detail::KnownRandomness randomness{FixedBytes<32>{entropy}};
    expect_ok(MlDsaSigning<Set>{key, mu, randomness, signature}.wait());
  }
  expect_equal(signature, known.bytes("Output"), "the signature");
  expect_ok(ml_dsa_verify_mu(key.public_key(), mu, signature));
}

template <class Set>
void check_verifying(const Case& known, Bytes encoded) {
  const MlDsaPublicKey<Set> key{encoded};
  expect_verdict(ml_dsa_verify_mu(key, mu_of(known, key), known.bytes("Output")),
                 !known.has("Result"), {Status::signature_mismatch, Status::wrong_signature_size});
}

}  // namespace

void ml_kem_acvp(VectorFile& file) {
  run_acvp(file, [](const Case& known) {
    const std::string_view name = known.text("parameterSet");
    if (name == "ML-KEM-512") return check_ml_kem<MlKem512>(known);
    if (name == "ML-KEM-768") return check_ml_kem<MlKem768>(known);
    if (name == "ML-KEM-1024") return check_ml_kem<MlKem1024>(known);
    fail("the parameter set is unknown");
  });
}

void ml_dsa_keys(VectorFile& file) {
  for (const Block& block : read_blocks(file.text())) {
    file.run_one(block.line, [&] {
      const Case known = case_of(block);
      with_ml_dsa_set(known.text("KeyGen"), [&]<class Set>(Set) {
        check_key_pair<Set>(known.bytes("hexseed"), known.bytes("hexpub"), known.bytes("hexpriv"));
      });
    });
  }
}

void ml_dsa_signatures(VectorFile& file) {
  std::map<std::string_view, Field> keys;  // From `name:set:hex`.
  for (const Block& block : read_blocks(file.text())) {
    if (const Field& first = block.fields.front(); first.name.ends_with("KeyRaw")) {
      const Field named = split_value(first.value);
      keys[named.name] = split_value(named.value);
      continue;
    }
    file.run_one(block.line, [&] {
      const Case known = case_of(block);
      const bool signs = known.has("Sign-Message");
      const Field use = split_value(known.text(signs ? "Sign-Message" : "Verify-Message-Public"));
      if (!keys.contains(use.value)) fail("the key was not given");
      const Buffer key = keys[use.value].bytes();
      with_ml_dsa_set(use.name, [&]<class Set>(Set) {
        signs ? check_signing<Set>(known, key) : check_verifying<Set>(known, key);
      });
    });
  }
}

}  // namespace ferrule::conformance
