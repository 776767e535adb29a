// NIST's DSA2VS, and RFC 6979.
#include "ferrule/crypto/dsa.hpp"

#include "conformance/algorithms.hpp"
#include "conformance/formats/rsp.hpp"
#include "conformance/formats/vec.hpp"

namespace ferrule::conformance {
namespace {

using legacy::DsaParameters, legacy::DsaPrivateKey, legacy::DsaPublicKey;

struct Group {
  explicit Group(const Case& known)
      : p{known.integer("P", 1)},
        q{known.integer("Q", 1)},
        g{known.integer("G", 1)},
        parameters{{p, q, g}} {
    expect_ok(parameters.status());
  }
  Buffer p, q, g;
  DsaParameters parameters;
};

// The heading is like [mod = L=1024, N=160, SHA-1].
Buffer digest_in(const Case& known) {
  const std::string_view heading = known.text("mod");
  return digest_of(hash_named(heading.substr(heading.rfind(' ') + 1)), known.bytes("Msg"));
}

Buffer signature_in(const Case& known, std::size_t size) {
  Buffer signature = known.integer("R", size);
  const Buffer s = known.integer("S", size);
  signature.insert(signature.end(), s.begin(), s.end());
  return signature;
}

}  // namespace

void dsa_key_pairs(VectorFile& file) {
  file.run(read_rsp(file, {"P"}), [](const Case& known) {
    const Group group{known};
    DsaPublicKey derived;
    expect_ok(derived.derive({group.parameters, known.integer("X", 1)}));
    expect_equal(derived.bytes(), known.integer("Y", group.p.size()), "the public key");
  });
}

// The API takes no nonce from its caller, so this gives the file's to the job.
void dsa_signing(VectorFile& file) {
  file.run(read_rsp(file, {"P"}), [](const Case& known) {
    const Group group{known};
    const std::size_t size = group.q.size();
    const Buffer expected = signature_in(known, size);
    Buffer number = digest_in(known);
    expect_ok(legacy::dsa_verify({group.parameters, known.integer("Y", 1)}, number, expected));

    if (number.size() < size) number.insert(number.begin(), size - number.size(), 0);
    number.resize(size);
    const DsaPrivateKey key{group.parameters, known.integer("X", 1)};
    expect_ok(key.status());
    const Buffer nonce = known.integer("K", size);
    Buffer signature(2 * size);
    job::DsaSign job{{}, group.parameters.numbers(), key.job_key(), number, nonce, signature};
    expect_ok(job::complete(job));
    expect_equal(signature, expected, "the signature");
  });
}

void dsa_verifying(VectorFile& file) {
  file.run(read_rsp(file, {"P"}), [](const Case& known) {
    const Group group{known};
    expect_verdict(legacy::dsa_verify({group.parameters, known.integer("Y", 1)}, digest_in(known),
                                      signature_in(known, group.q.size())),
                   known.should_pass(), {Status::signature_mismatch, Status::public_key_invalid});
  });
}

void dsa_deterministic(VectorFile& file) {
  file.run(read_vec(file, "Signature"), [](const Case& known) {
    const Group group{known};
    const HashAlgorithm& algorithm = hash_named(known.text("Hash"));
    Buffer signature(group.parameters.signature_size());
    expect_ok(legacy::dsa_sign_deterministic({group.parameters, known.integer("X", 1)}, algorithm,
                                             digest_of(algorithm, known.bytes("Msg")), signature));
    expect_equal(signature, known.bytes("Signature"), "the signature");
  });
}

}  // namespace ferrule::conformance
