// Signatures that are right, on what must still be refused.
#include "pki/support/forging.hpp"
#include "pki/verifying.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

using SignedFields = std::vector<Buffer>;
constexpr std::size_t serial_field = 1, algorithm_field = 2, crl_entries_field = 5;

struct Forging : Chain {
  // Only the leaf needs a list.
  Status with_list(const Buffer& list, const Buffer& own) {
    const pki::Revocation revocation{pki::Bundle{list}, pki::Revocation::Required::leaf};
    verifying.checks.revocation = &revocation;
    const Status status = verifying.run({{own, server.key}, middle});
    verifying.checks.revocation = nullptr;
    return status;
  }
};

}  // namespace

TEST_CASE_FIXTURE(Forging, "The issuer's key under another name issues nothing") {
  const TestCertificate renamed = middle_draft.named("/CN=Other").signed_by(root);
  CHECK(verifying.run({server, renamed}) == Status::unknown_issuer);
  CHECK_FALSE(openssl_accepts(root, {server, renamed}));
}

TEST_CASE("A leaf that is trusted outright lends nothing to another of its name") {
  const TestCertificate trusted = leaf("DNS:example.com").self_signed();
  Verifying verifying{trusted};
  CHECK_OK(verifying.run({trusted}));
  CHECK(verifying.run({leaf("DNS:example.com").self_signed()}) != Status::ok);
}

TEST_CASE_FIXTURE(Forging, "An ECDSA signature does not count under the name of RSA") {
  const auto verdict = [&](const char* algorithm) {
    const Buffer der = resigned(server.der, middle.key, [&](SignedFields& fields) {
      fields[algorithm_field] = from_hex(algorithm);
    });
    return verifying.run({{der, server.key}, middle});
  };
  CHECK_OK(verdict("300a 06082a8648ce3d040302"));
  CHECK(verdict("300d 06092a864886f70d01010b 0500") == Status::wrong_issuer_key);
}

TEST_CASE_FIXTURE(Forging, "A needless zero before a serial number does not lift its revocation") {
  const Buffer padded = resigned(server.der, middle.key, [](SignedFields& fields) {
    Reader serial{fields[serial_field]};
    fields[serial_field] =
        der_of(der::Tag::integer, {{0}, buffer_of(der::content(serial, der::Tag::integer))});
  });
  CHECK_OK(with_list(CrlDraft{}.signed_by(middle), padded));
  CHECK(with_list(CrlDraft{{server}}.signed_by(middle), padded) == Status::certificate_revoked);
}

TEST_CASE_FIXTURE(Forging, "An entry that cannot be read does not hide those after it") {
  const Buffer list =
      resigned(CrlDraft{{server}}.signed_by(middle), middle.key, [](SignedFields& fields) {
        Reader entries{fields[crl_entries_field]};
        fields[crl_entries_field] =
            der_of(der::Tag::sequence,
                   {from_hex("0500"), buffer_of(der::content(entries, der::Tag::sequence))});
      });
  CHECK(with_list(list, server.der) == Status::crl_malformed);
}

// RFC 5280, 4.2.1.13 and 5.2.5.
TEST_CASE_FIXTURE(Forging,
                  "A list for a point named relative to its issuer serves only that point") {
  const std::string cn = "3008 0603550403 0c01", relative = "a00c a10a" + cn;
  const std::string whole = "a023 a021 a41f 301d 310f 300d 0603550403 0c064d6964646c65 310a" + cn;
  const auto raw = [](const std::string& hex) { return "DER:" + to_hex(from_hex(hex)); };
  const auto verdict = [&](const std::string& scope, const std::string& points) {
    const CrlDraft list{.extensions = {{"issuingDistributionPoint", "critical," + raw(scope)}}};
    return with_list(list.signed_by(middle),
                     server_draft.with("crlDistributionPoints", raw(points)).signed_by(middle).der);
  };
  for (const std::string& scope : {"300e" + relative, "3025" + whole}) {
    for (const std::string& points : {"3010 300e" + relative, "3027 3025" + whole}) {
      CHECK_OK(verdict(scope + "31", points + "31"));
      CHECK(verdict(scope + "31", points + "32") == Status::crl_missing);
    }
  }
}
