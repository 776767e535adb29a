// From the names in vector files to the library's algorithms. Any other name skips the case.
#pragma once

#include "conformance/case.hpp"
#include "ferrule/crypto/ec_key.hpp"
#include "ferrule/crypto/hash.hpp"

namespace ferrule::conformance {

// "SHA-256", "SHA256" and "sha256" are one.
const HashAlgorithm& hash_named(std::string_view name);

Buffer digest_of(const HashAlgorithm& algorithm, Bytes message);

// Calls `check` with a value of the curve's type.
template <class Check>
void with_curve(std::string_view name, Check check) {
  if (name == "P-256" || name == "secp256r1") return check(P256{});
  if (name == "P-384" || name == "secp384r1") return check(P384{});
  if (name == "P-521" || name == "secp521r1") return check(P521{});
  if (name == "brainpoolP256r1" || name == "brainpool256r1") return check(BrainpoolP256r1{});
  if (name == "brainpoolP384r1" || name == "brainpool384r1") return check(BrainpoolP384r1{});
  if (name == "brainpoolP512r1" || name == "brainpool512r1") return check(BrainpoolP512r1{});
  throw Skip{"no " + std::string{name}};
}

// The curve of a heading such as [P-256] or [P-256,SHA-1].
std::string_view curve_in_heading(const Case& known);

// The fields PREFIXx and PREFIXy as an uncompressed point. It is too long if either is.
Buffer point_of(const Case& known, const std::string& prefix, const CurveParameters& curve);

template <class Curve>
void expect_public_key(const EcPrivateKey<Curve>& key, Bytes expected) {
  EcPublicKey<Curve> derived;
  expect_ok(derived.derive(key));
  expect_equal(derived.bytes(), expected, "the public key");
}

}  // namespace ferrule::conformance
