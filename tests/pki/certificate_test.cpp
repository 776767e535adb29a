// Reading one certificate, and showing its parts.
#include <algorithm>
#include <ctime>

#include "ferrule/pki/format.hpp"
#include "pki/verifying.hpp"

using namespace ferrule;
using namespace ferrule::test;
using pki::Certificate;

namespace {

template <class Format, class Part>
std::string formatted(Format format, const Part& part) {
  std::array<char, 256> buffer{};
  return std::string{format(part, buffer)};
}

// Both have one length.
Buffer replaced(Buffer der, Bytes old_part, Bytes new_part) {
  const auto place = std::search(der.begin(), der.end(), old_part.begin(), old_part.end());
  REQUIRE(place != der.end());
  std::copy(new_part.begin(), new_part.end(), place);
  return der;
}

bool is_printable(const std::string& text) {
  return std::all_of(text.begin(), text.end(),
                     [](char each) { return each >= ' ' && each <= '~'; });
}

// Whatever parses must be safe to show.
void show(Bytes der) {
  const Result<Certificate> parsed = Certificate::parse(der);
  if (!parsed) return;
  CHECK(is_printable(formatted(pki::format_name, parsed->subject) +
                     formatted(pki::format_name, parsed->issuer) +
                     formatted(pki::format_alt_names, parsed.value()) +
                     formatted(pki::format_key, parsed->public_key) +
                     formatted(pki::format_signature_algorithm, parsed.value())));
}

// Adds damaged copies of `der` after the certificate `before`, if there is one.
void check_damage_is_refused(Verifying& verifying, Bytes before, const Buffer& der) {
  const auto verdict = [&](const Buffer& copy) {
    show(copy);
    Buffer workspace(8192);
    pki::ChainVerifier verifier{verifying.policy(), verifying.name, workspace};
    for (const Bytes each : {before, Bytes{copy}}) {
      if (!each.empty()) (void)verifier.add(each);
    }
    const Status status = verifier.wait();
    CHECK(is_printable(describe(verifier.failure())));
    return status;
  };
  REQUIRE_OK(verdict(der));
  Seeded seeded{2};
  for (std::size_t i = 0; i < der.size(); ++i) {
    CAPTURE(i);
    CHECK(verdict(buffer_of(Bytes{der}.first(i))) != Status::ok);
    Buffer copy = der;
    copy[i] ^= static_cast<std::uint8_t>(1 + seeded.below(255));
    CHECK_MESSAGE(verdict(copy) != Status::ok, to_hex(copy));
  }
}

}  // namespace

TEST_CASE("A certificate gives back what OpenSSL put in it") {
  const TestCertificate root = ca("/C=US/O=Example/CN=Root", TestKey::rsa()).self_signed();
  const TestKey key = TestKey::p384();
  const Buffer der = ca("/DC=org/emailAddress=a@example.org/title=Boss", key)
                         .valid(-1, 2524608000)
                         .with("basicConstraints", "CA:TRUE,pathlen:3")
                         .with("subjectAltName", "DNS:a.example,email:a@b,URI:c:d,RID:2.999")
                         .signed_by(root, {"SHA384", true})
                         .der;
  const Result<Certificate> parsed = Certificate::parse(der);
  REQUIRE_OK(parsed.status());
  CHECK(formatted(pki::format_name, parsed->issuer) == "C=US, O=Example, CN=Root");
  CHECK(formatted(pki::format_name, parsed->subject) ==
        "DC=org, emailAddress=a@example.org, 2.5.4.12=Boss");
  CHECK(parsed->not_before == -1);
  CHECK(parsed->not_after == 2524608000);
  CHECK(buffer_of(parsed->public_key.der) == key.public_key_info());
  CHECK(formatted(pki::format_key, parsed->public_key) == "P-384");
  CHECK(formatted(pki::format_signature_algorithm, parsed.value()) == "RSA-PSS with SHA-384");
  CHECK(formatted(pki::format_alt_names, parsed.value()) ==
        "DNS:a.example, email:a@b, URI:c:d, other");
  CHECK(parsed->max_path_length == 3);
  CHECK(root.key.verifies(parsed->signed_part, parsed->signature, {"SHA384", true}));
}

TEST_CASE("Names are escaped, and cut to the buffer") {
  CHECK(formatted(pki::format_name, from_hex("3012 3110 300e 0603550403 0c07 611b2c5c00c3a9")) ==
        R"(CN=a\x1b\,\\\x00\xc3\xa9)");
  const Buffer joined = from_hex("3019 3117 3008 060355040a 130161 300b 0603550403 1e0400620063");
  CHECK(formatted(pki::format_name, joined) == "O=a + CN=bc");
  std::array<char, 4> small{};
  CHECK(pki::format_name(joined, small) == "O=a");
  CHECK(pki::format_name(joined, {}).empty());
}

TEST_CASE("The calendar agrees with the C library from the year 1000 to 9999") {
  Seeded seeded{1};
  constexpr std::int64_t year_1000 = -30610224000;
  constexpr std::int64_t year_10000 = 253402300800;
  for (int i = 0; i < 3000; ++i) {
    const std::time_t time =
        year_1000 + static_cast<std::int64_t>(seeded.below(year_10000 - year_1000));
    std::tm fields{};
    gmtime_r(&time, &fields);
    std::array<char, 32> expected{};
    std::strftime(expected.data(), expected.size(), "%FT%TZ", &fields);
    CHECK(formatted(pki::format_time, time) == expected.data());
    const auto field = [](int value) { return static_cast<unsigned>(value); };
    CHECK(pki::unix_time({field(fields.tm_year + 1900), field(fields.tm_mon + 1),
                          field(fields.tm_mday), field(fields.tm_hour), field(fields.tm_min),
                          field(fields.tm_sec)})
              .value() == time);
  }
  CHECK_OK(pki::unix_time({2000, 2, 29}).status());
  CHECK(pki::unix_time({2100, 2, 29}).status() == Status::time_malformed);
}

TEST_CASE_FIXTURE(Chain, "A certificate that could be read two ways is malformed") {
  const auto status = [](const Buffer& der) { return Certificate::parse(der).status(); };
  for (const char* time :
       {"201301000000Z", "200230000000Z", "200101240000Z", "20010100000 Z", "2001010000000"}) {
    CHECK(status(replaced(server.der, bytes_of("200101000000Z"), bytes_of(time))) ==
          Status::certificate_malformed);
  }
  const Buffer two_lists = server_draft.with("issuerAltName", "DNS:b").signed_by(root).der;
  CHECK(status(replaced(two_lists, from_hex("0603551d12"), from_hex("0603551d11"))) ==
        Status::certificate_malformed);
  for (const char* version : {"a003020100", "a003020103"}) {
    CHECK(status(replaced(server.der, from_hex("a003020102"), from_hex(version))) ==
          Status::certificate_malformed);
  }
  server.der.push_back(0);
  CHECK(status(server.der) == Status::certificate_malformed);
}

TEST_CASE_FIXTURE(Chain, "No truncation or damaged byte of a leaf is accepted") {
  Verifying direct{middle};
  check_damage_is_refused(direct, {}, server.der);
}

TEST_CASE_FIXTURE(Chain, "No truncation or damaged byte of an intermediate is accepted") {
  const TestCertificate rsa_root = ca("/CN=Root", TestKey::rsa()).self_signed();
  const TestCertificate rsa =
      ca("/CN=Middle", TestKey::rsa()).signed_by(rsa_root, {"SHA256", true});
  Verifying through{rsa_root};
  check_damage_is_refused(through, server_draft.signed_by(rsa).der, rsa.der);
}

TEST_CASE_FIXTURE(Chain, "A certificate may reach the limits on its parts, but not pass them") {
  const auto repeated = [](std::size_t count, const std::string& part) {
    std::string text;
    while (count-- != 0) text += part;
    return text;
  };
  for (const std::size_t over : {0U, 1U}) {
    const Status expected = over == 0 ? Status::ok : Status::certificate_too_complex;
    CHECK(with_leaf(server_draft.named(repeated(32 + over, "/O=a"))) == expected);
    CHECK(with_leaf(server_draft.named(repeated(7 + over, "/L=" + std::string(128, 'a')))) ==
          expected);
    CHECK(with_leaf(server_draft.with(
              "extendedKeyUsage", repeated(63 + over, "clientAuth,") + "serverAuth")) == expected);
  }
  for (int i = 0; i < 33; ++i)
    server_draft = server_draft.with("2.999." + std::to_string(i), "DER:05:00");
  CHECK(with_leaf(server_draft) == Status::certificate_too_complex);
}
