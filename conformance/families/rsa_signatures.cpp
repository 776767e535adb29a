// NIST's RSAVS. The library only verifies, so a signing file's signatures must all be accepted.
#include "conformance/algorithms.hpp"
#include "conformance/formats/rsp.hpp"
#include "ferrule/crypto/rsa.hpp"

namespace ferrule::conformance {
namespace {

// `verify` takes the case, and the arguments that both schemes have.
template <class Verify>
void run_signatures(VectorFile& file, Verify verify) {
  const bool has_verdicts = file.name().starts_with("SigVer");
  file.run(read_rsp(file, {"n", "e", "p"}), [&](const Case& known) {
    const HashAlgorithm& algorithm = hash_named(known.text("SHAAlg"));
    const Buffer modulus = known.integer("n", 1);
    const Buffer exponent = known.integer("e", 1);
    const legacy::RsaPublicKey key{modulus, exponent};  // Some have only 1024 bits.
    // SigVer15 prints messages as numbers, so some have lost a leading zero.
    const Buffer text = known.integer("Msg", (known.text("Msg").size() + 1) / 2);
    const Status status = verify(known, key, algorithm, digest_of(algorithm, text),
                                 known.integer("S", modulus.size()));
    expect_verdict(status, !has_verdicts || known.should_pass(),
                   {Status::signature_mismatch, Status::rsa_exponent_invalid});
  });
}

}  // namespace

void rsa_pkcs1_signatures(VectorFile& file) {
  run_signatures(file, [](const Case& /*known*/, const auto&... arguments) {
    return rsa_pkcs1_verify(arguments...);
  });
}

void rsa_pss_signatures(VectorFile& file) {
  run_signatures(file, [](const Case& known, const auto&... arguments) {
    // No salt is written as 00.
    const bool salted = known.has("SaltVal") && known.text("SaltVal") != "00";
    return rsa_pss_verify(arguments..., {.salt_size = salted ? known.bytes("SaltVal").size() : 0});
  });
}

}  // namespace ferrule::conformance
