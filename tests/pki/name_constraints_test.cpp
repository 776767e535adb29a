// Name constraints, with OpenSSL's verdict beside each of ours.
#include "pki/verifying.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

struct Constrained : Chain {
  Constrained() { verifying.checks.name_constraints = &pki::name_constraints; }

  TestCertificate limited(const std::string& constraints) const {
    return middle_draft.with("nameConstraints", "critical," + constraints).signed_by(root);
  }

  // For any name, so that only the constraints decide.
  Status run(std::initializer_list<TestCertificate> chain) {
    Buffer workspace(8192);
    const Status status =
        pki::verify_chain(verifying.policy(), pki::any_name, pki::Bundle{bundle_of(chain)},
                          workspace, &verifying.failure);
    openssl_agrees = openssl_accepts(root, chain) == (status == Status::ok);
    return status;
  }
  Status judge(const std::string& constraints, const Draft& draft) {
    return run({draft.signed_by(middle), limited(constraints)});
  }
  Status judge(const std::string& constraints, const std::string& names) {
    return judge(constraints, server_draft.with("subjectAltName", names));
  }

  bool openssl_agrees = false;
};

// NameConstraints with one subtree, the directory name O=Example. Tag a0 permits, and a1 excludes.
std::string example_subtree(const std::string& tag) {
  return "DER:301a" + tag + "183016a41430123110300e060355040a0c074578616d706c65";
}

}  // namespace

TEST_CASE_FIXTURE(Constrained, "Each form of name lies in the subtrees that OpenSSL says") {
  struct Row {
    const char *base, *name;
    bool inside;
  };
  for (const auto& [base, name, inside] : std::initializer_list<Row>{
           {"DNS:example.com", "DNS:example.com", true},
           {"DNS:example.com", "DNS:a.b.EXAMPLE.com", true},
           {"DNS:example.com", "DNS:*.example.com", true},
           {"DNS:example.com", "DNS:myexample.com", false},
           {"DNS:example.com", "DNS:example.com.org", false},
           {"DNS:example.com", "DNS:com", false},
           {"DNS:.example.com", "DNS:a.example.com", true},
           {"DNS:.example.com", "DNS:example.com", false},
           {"IP:192.0.2.0/255.255.255.128", "IP:192.0.2.127", true},
           {"IP:192.0.2.0/255.255.255.128", "IP:192.0.2.128", false},
           {"IP:0.0.0.0/0.0.0.0", "IP:2001:db8::1", false},
           {"IP:2001:db8::/ffff:ffff::", "IP:2001:db8:1::1", true},
           {"IP:2001:db8::/ffff:ffff::", "IP:2001:db9::1", false},
           {"email:example.com", "email:me@Example.com", true},
           {"email:example.com", "email:me@a.example.com", false},
           {"email:.example.com", "email:me@a.example.com", true},
           {"email:me@example.com", "email:me@EXAMPLE.com", true},
           {"email:me@example.com", "email:Me@example.com", false},
           {"URI:example.com", "URI:https://example.com:8443/a", true},
           {"URI:example.com", "URI:https://a.example.com/", false},
           {"URI:.example.com", "URI:coap://a.example.com", true},
           {"URI:.example.com", "URI:https://example.org/a.example.com", false}}) {
    const std::string pair = std::string{base} + " and " + name;
    INFO(pair);
    CHECK(judge(std::string{"permitted;"} + base, name) ==
          (inside ? Status::ok : Status::name_not_permitted));
    CHECK(openssl_agrees);
    CHECK(judge(std::string{"excluded;"} + base, name) ==
          (inside ? Status::name_excluded : Status::ok));
    CHECK(openssl_agrees);
  }
}

TEST_CASE_FIXTURE(Constrained,
                  "A name that may be inside is neither permitted nor let past an exclusion") {
  for (const auto& [base, name] : std::initializer_list<std::pair<std::string, const char*>>{
           {"DNS:secret.example.com", "DNS:*.example.com"},
           {"DNS:example.com", "DNS:a%2eexample.com"},
           {"email:example.com", "email:example.com"},
           {"URI:example.com", "URI:urn:example.com"},
           {"URI:example.com", "URI:https://192.0.2.1/"},
           {"URI:example.com", "URI:https://ex%61mple.com/"}}) {
    const std::string pair = base + " and " + name;
    INFO(pair);
    CHECK(judge("permitted;" + base, name) == Status::name_not_permitted);
    CHECK(judge("excluded;" + base, name) == Status::name_excluded);
  }
  CHECK(judge("excluded;DNS:example.com", "DNS:a.example.com.") == Status::name_excluded);
  CHECK(judge("excluded;URI:example.com", "URI:https://me:pw@example.com") ==
        Status::name_excluded);
}

TEST_CASE_FIXTURE(Constrained, "Every name counts, and a form without subtrees is free") {
  const std::string two = "permitted;DNS:example.com,permitted;DNS:example.org";
  CHECK_OK(judge(two, "DNS:example.org,IP:192.0.2.1,DNS:example.com"));
  CHECK(judge(two, "DNS:example.com,DNS:example.net") == Status::name_not_permitted);
  CHECK_SAYS(description(), "certificate 0 (the leaf): ");
  CHECK_SAYS(description(), "a name that CN=Middle permits; found DNS:example.net");
  CHECK(judge(two + ",excluded;DNS:a.example.org", "DNS:a.example.org") == Status::name_excluded);
  CHECK(judge("permitted;email:example.com",
              server_draft.named("/CN=A/emailAddress=a@example.org")) ==
        Status::name_not_permitted);
}

TEST_CASE_FIXTURE(Constrained, "A subject must begin with a permitted directory name") {
  for (const auto& [subject, inside] : {std::pair{"/O=EXAMPLE/CN=A", true},
                                        {"/O=Example", true},
                                        {"/CN=A/O=Example", false},
                                        {"/O=Examples/CN=A", false}}) {
    const std::string shown = subject;
    INFO(shown);
    CHECK(judge(example_subtree("a0"), server_draft.named(subject)) ==
          (inside ? Status::ok : Status::name_not_permitted));
    CHECK(openssl_agrees);
    CHECK(judge(example_subtree("a1"), server_draft.named(subject)) ==
          (inside ? Status::name_excluded : Status::ok));
    CHECK(openssl_agrees);
  }
  // O=Example as a BMPString, among the alternative names.
  CHECK(judge(example_subtree("a1"),
              "DER:301da41b301931173015060355040a1e0e004500780061006d0070006c0065") ==
        Status::name_excluded);
  CHECK(openssl_agrees);
}

TEST_CASE_FIXTURE(Constrained, "Constraints bind all below, but for a CA's change of key") {
  const TestCertificate upper = limited(example_subtree("a0"));
  const Draft inside = server_draft.named("/O=Example/CN=A");
  const TestCertificate stray = ca("/CN=Stray").signed_by(upper);
  CHECK(run({inside.signed_by(stray), stray, upper}) == Status::name_not_permitted);
  CHECK(verifying.failure.position == 1);
  const TestCertificate new_key = ca("/CN=Middle").signed_by(upper);
  CHECK_OK(run({inside.signed_by(new_key), new_key, upper}));
  CHECK(run({server_draft.named("/CN=Middle").signed_by(upper), upper}) ==
        Status::name_not_permitted);

  CHECK_OK(with_root(root_draft.with("nameConstraints", "permitted;DNS:example.com")));
  CHECK(with_root(root_draft.with("nameConstraints", "permitted;DNS:example.org")) ==
        Status::name_not_permitted);
}

TEST_CASE_FIXTURE(Constrained, "The search goes on to a path whose constraints are met") {
  CHECK_OK(
      run({server, limited("permitted;DNS:example.org"), limited("permitted;DNS:example.com")}));
}

TEST_CASE_FIXTURE(Constrained, "A constraint that cannot be enforced refuses names of its form") {
  CHECK_OK(judge("permitted;RID:2.999.1", "DNS:example.com"));
  CHECK(judge("permitted;RID:2.999.1", "RID:2.999.1") == Status::unsupported_name_form);
  // The DNS name "com" with a minimum distance, and then with a length that runs over.
  CHECK(judge("DER:300ca00a30088203636f6d800101", "DNS:example.com") ==
        Status::unsupported_name_form);
  CHECK(judge("DER:3009a10730058204636f6d", "DNS:example.org") == Status::certificate_malformed);
  CHECK(verifying.failure.position == 1);
}
