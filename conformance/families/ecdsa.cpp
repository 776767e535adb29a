// NIST's ECDSAVS, and RFC 6979.
#include "ferrule/crypto/ecdsa.hpp"

#include "conformance/algorithms.hpp"
#include "conformance/formats/rsp.hpp"
#include "conformance/formats/vec.hpp"

namespace ferrule::conformance {
namespace {

// With the hash of a heading such as [P-256,SHA-256].
Buffer message_digest(const Case& known) {
  const std::string_view heading = known.heading({"P-"});
  return digest_of(hash_named(heading.substr(heading.find(',') + 1)), known.bytes("Msg"));
}

Buffer signature_of(const Case& known, const CurveParameters& curve) {
  Buffer signature = known.integer("R", curve.size());
  const Buffer s = known.integer("S", curve.size());
  signature.insert(signature.end(), s.begin(), s.end());
  return signature;
}

// FIPS 186-5, 6.4.1, step 2: the leftmost bits of the digest, as many as the order has.
Buffer as_number(Buffer digest, const CurveParameters& curve) {
  if (digest.size() < curve.size()) digest.insert(digest.begin(), curve.size() - digest.size(), 0);
  digest.resize(curve.size());
  return digest;
}

}  // namespace

// The API never takes a nonce, so this goes to the job.
void ecdsa_signing(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    with_curve(curve_in_heading(known), [&]<class Curve>(Curve) {
      const CurveParameters& curve = Curve::parameters;
      const Buffer number = as_number(message_digest(known), curve);
      const EcPrivateKey<Curve> key{known.integer("d", curve.size())};
      expect_public_key(key, point_of(known, "Q", curve));
      const Buffer nonce = known.integer("k", curve.size());
      expect_ok(detail::check_scalar(curve, nonce));

      Buffer signature(Curve::signature_size);
      job::EcdsaSign<Curve> sign{{Route::any(), curve, key.job_key(), number, nonce, signature}};
      expect_ok(job::complete(sign));
      expect_equal(signature, signature_of(known, curve), "the signature");
    });
  });
}

void ecdsa_verifying(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    with_curve(curve_in_heading(known), [&]<class Curve>(Curve) {
      const Buffer digest = message_digest(known);
      const EcPublicKey<Curve> key{point_of(known, "Q", Curve::parameters)};
      expect_verdict(ecdsa_verify(key, digest, signature_of(known, Curve::parameters)),
                     known.should_pass(), {Status::signature_mismatch, Status::point_not_on_curve});
    });
  });
}

void ecdsa_deterministic(VectorFile& file) {
  file.run(read_vec(file, "Signature"), [](const Case& known) {
    with_curve(known.text("Group"), [&]<class Curve>(Curve) {
      const HashAlgorithm& algorithm = hash_named(known.text("Hash"));
      const Buffer digest = digest_of(algorithm, known.bytes("Msg"));
      const EcPrivateKey<Curve> key{known.integer("X", Curve::private_key_size)};
      Buffer signature(Curve::signature_size);
      expect_ok(ecdsa_sign_deterministic(key, algorithm, digest, signature));
      expect_equal(signature, known.bytes("Signature"), "the signature");
    });
  });
}

}  // namespace ferrule::conformance
