// The limits of docs/limits.md on sizes, chains, constraints and nesting. path_test.cpp has those
// on paths, and certificate_test.cpp those on a certificate's parts.
#include "ferrule/pki/files.hpp"
#include "pki/verifying.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

constexpr std::size_t largest_certificate = std::size_t{256} * 1024;

std::string times(std::size_t count, const std::string& part) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += part;
  return text;
}

// SEQUENCEs inside each other, around nothing.
Buffer nested(std::size_t depth) {
  Buffer reversed;
  for (std::size_t i = 0; i < depth; ++i) {
    std::size_t size = reversed.size();
    const std::size_t start = size;
    for (; size >= (start < 0x80 ? 0x80U : 1U); size >>= 8) {
      reversed.push_back(static_cast<std::uint8_t>(size));
    }
    reversed.push_back(
        static_cast<std::uint8_t>(start < 0x80 ? start : 0x80 + reversed.size() - start));
    reversed.push_back(0x30);
  }
  return {reversed.rbegin(), reversed.rend()};
}

struct Limits : Chain {
  Status verify_all(Bytes chain) {
    const pki::ChainPolicy strict{pki::TrustAnchors{root.der},
                                  pki::all_schemes,
                                  pki::TimePolicy::at(test_time),
                                  pki::Purpose::server,
                                  {.name_constraints = &pki::name_constraints}};
    Buffer room(3 * largest_certificate);
    return pki::verify_chain(strict, "example.com", pki::Bundle{chain}, room);
  }
};

}  // namespace

TEST_CASE_FIXTURE(Limits, "A certificate may have 256 KiB and no more") {
  const Draft draft = leaf("DNS:example.com");
  const TestCertificate below = draft.padded(largest_certificate - 1000).signed_by(root);
  const TestCertificate above = draft.padded(largest_certificate).signed_by(root);
  REQUIRE(below.der.size() <= largest_certificate);
  CHECK_OK(verify_all(below.der));
  CHECK(verify_all(above.der) == Status::certificate_too_complex);
  CHECK(pki::Certificate::parse(above.der).status() == Status::certificate_too_complex);
}

TEST_CASE_FIXTURE(Limits, "A chain may have 256 certificates, whatever they are, and no more") {
  for (const Buffer& extra : {middle.der, nested(1)}) {
    Buffer chain = bundle_of({server, middle});
    for (int count = 2; count < 256; ++count) chain.insert(chain.end(), extra.begin(), extra.end());
    CHECK_OK(verify_all(chain));
    chain.insert(chain.end(), extra.begin(), extra.end());
    CHECK(verify_all(chain) == Status::chain_too_complex);
  }
}

TEST_CASE_FIXTURE(Limits,
                  "Names times constraints are limited, and a long name counts as several") {
  const TestCertificate confined =
      ca("/CN=Confined")
          .with("nameConstraints", times(511, "permitted;DNS:org,") + "permitted;DNS:com")
          .signed_by(root);
  const auto verify_with = [&](const std::string& names) {
    return verify_all(bundle_of({leaf(names + "DNS:example.com").signed_by(confined), confined}));
  };
  CHECK_OK(verify_with(times(500, "DNS:a.org,")));
  CHECK(verify_with(times(512, "DNS:a.org,")) == Status::chain_too_complex);
  CHECK(verify_with("URI:http://a.org/" + std::string(40000, 'a') + ",") ==
        Status::chain_too_complex);
}

TEST_CASE_FIXTURE(Limits, "Nesting is never followed deeper than the format goes") {
  const Buffer deep = nested(20000);
  CHECK_OK(verify_all(
      leaf("DNS:example.com").with("2.999.7", "DER:" + to_hex(deep)).signed_by(root).der));
  CHECK(verify_all(deep) == Status::certificate_malformed);
  CHECK(pki::read_crls(deep, {}).status() != Status::ok);
  CHECK(pki::private_key_type(deep).status() != Status::ok);
  CHECK(pki::public_key_type(deep).status() != Status::ok);
}
