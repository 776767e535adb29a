// Certificate requests, read back by OpenSSL.
#include "ferrule/pki/request.hpp"

#include "ferrule/pki/key_files.hpp"
#include "pki/support/requests.hpp"
#include "pki/verifying.hpp"

using namespace ferrule;
using namespace ferrule::test;
using pki::CertificateRequest;

namespace {

template <class Key>
struct RequestingWith {
  explicit RequestingWith(const TestKey& pair) : public_key{pair.public_key_info()} {
    REQUIRE_OK(pki::read_private_key(pair.pkcs8(), key));
  }

  Status make(std::string_view subject, std::vector<pki::PeerName> names = {}) {
    CertificateRequest request{key, {subject, public_key, names}, random, workspace};
    FERRULE_TRY(request.wait());
    der.resize(2 * workspace.size());
    const Result<std::size_t> size = request.write_der(der);
    der.resize(size.value());
    return size.status();
  }

  Key key;
  Buffer public_key;
  Seeded seeded{1};
  Random random{seeded.entropy()};
  Buffer workspace = Buffer(CertificateRequest::workspace_for<Key>());
  Buffer der;
};

struct Requesting : RequestingWith<EcPrivateKey<P256>> {
  Requesting() : RequestingWith{TestKey::p256()} {}
};

template <class Key>
void check_request_by(const TestKey& pair, const std::string& algorithm) {
  RequestingWith<Key> requesting{pair};
  // The name fills what the workspace promises, and makes the message a long one for Ed25519.
  const std::string label(59, 'a');
  const std::string name = label + "." + label + "." + label + "." + label.substr(30);
  REQUIRE_OK(requesting.make("CN=ab", {std::string_view{name}}));
  const ReadRequest read = openssl_reads_request(requesting.der);
  CHECK(read.verifies);
  CHECK(read.algorithm == algorithm);
  CHECK(read.public_key == requesting.public_key);
}

}  // namespace

TEST_CASE("A request by each type of key verifies in OpenSSL") {
  check_request_by<EcPrivateKey<P256>>(TestKey::p256(), "ecdsa-with-SHA256");
  check_request_by<EcPrivateKey<P384>>(TestKey::p384(), "ecdsa-with-SHA384");
  check_request_by<EcPrivateKey<P521>>(TestKey::p521(), "ecdsa-with-SHA512");
  check_request_by<Ed25519PrivateKey>(TestKey::ed25519(), "ED25519");
  check_request_by<RsaPrivateKey>(TestKey::two_prime_rsa(), "sha256WithRSAEncryption");
}

TEST_CASE("A long request by Ed25519 is not signed before it is polled") {
  RequestingWith<Ed25519PrivateKey> with{TestKey::ed25519()};
  const std::string subject = "L=" + std::string(128, 'a') + ",CN=" + std::string(64, 'a');
  CertificateRequest request{with.key, {subject, with.public_key}, with.random, with.workspace};
  WorkBudget spent = WorkBudget::smallest();
  spent.spend(1);
  CHECK(request.poll(spent) == Status::pending);
  CHECK_OK(request.wait());
}

TEST_CASE_FIXTURE(Requesting, "A subject is encoded as OpenSSL encodes it, however it is typed") {
  for (const auto& [typed, meant] : std::vector<std::pair<std::string, std::string>>{
           {"CN=device-1", "/CN=device-1"},
           {"C=DE,ST=Bayern,L=München,O=鍵 🔑,OU=b", "/C=DE/ST=Bayern/L=München/O=鍵 🔑/OU=b"},
           {" cn = a b , o=c", "/CN=a b/O=c"},
           {"/CN=a, b/O=c", "/CN=a, b/O=c"},
           {"O=Example\\, Inc.,CN=\\ a\\\\\\ ", "/O=Example, Inc./CN= a\\ "},
           {"L=M\\xc3\\xBCnchen", "/L=München"},
           {"CN=a+b=c", "/CN=a+b=c"},
           {"CN=a\\;O=b", "/CN=a;O=b"},
           {"DC=org,serialNumber=0A-1,emailAddress=a@b.org",
            "/DC=org/serialNumber=0A-1/emailAddress=a@b.org"},
           {"CN=" + std::string(63, 'a') + "é", "/CN=" + std::string(63, 'a') + "é"}}) {
    const std::string subject = typed;
    CAPTURE(subject);
    REQUIRE_OK(make(subject));
    const TestCertificate expected = ca(meant).self_signed();
    CHECK(openssl_reads_request(der).subject ==
          buffer_of(pki::Certificate::parse(expected.der)->subject));
  }
}

TEST_CASE_FIXTURE(Requesting, "A subject that is malformed or could be misread is refused") {
  std::string many = "O=a";
  for (int i = 0; i < 32; ++i) many += ",O=a";
  for (const std::string& subject : std::vector<std::string>{"",
                                                             "/",
                                                             "device",
                                                             "CN",
                                                             "CN=",
                                                             "=a",
                                                             "CN=a,",
                                                             "CN=a,,O=b",
                                                             "O=Example, Inc.",
                                                             "XY=a",
                                                             "CN=a/O=b",
                                                             "CN=a; O=b",
                                                             "CN=a+O=b",
                                                             "/CN=a,O=b",
                                                             "C=D",
                                                             "C=DEU",
                                                             "C=de",
                                                             "CN=a\\",
                                                             "CN=a\\2C",
                                                             "CN=\\x4",
                                                             "CN=\\x4g",
                                                             "CN=\\x00",
                                                             "CN=a\n",
                                                             "L=M\xfcnchen",
                                                             "CN=\xc3",
                                                             "CN=\xc0\x80",
                                                             "CN=\xed\xa0\x80",
                                                             "CN=\xf4\x90\x80\x80",
                                                             "serialNumber=a_b",
                                                             "DC=é",
                                                             "CN=" + std::string(65, 'a'),
                                                             many}) {
    CAPTURE(subject);
    CHECK(make(subject) == Status::subject_malformed);
  }
}

TEST_CASE_FIXTURE(Requesting, "Names are asked for as OpenSSL would write them") {
  REQUIRE_OK(make("CN=a", {"example.com.", "*.example.com", "192.0.2.1", "[2001:db8::1]"}));
  const TestCertificate expected =
      leaf("DNS:example.com,DNS:*.example.com,IP:192.0.2.1,IP:2001:db8::1").self_signed();
  CHECK(openssl_reads_request(der).alt_names ==
        buffer_of(pki::Certificate::parse(expected.der)->alt_names));
  for (const char* name : {"", "*.com", "*.192.0.2.1", "a*.example.com", "https://example.com"}) {
    CHECK(make("CN=a", {name}) == Status::peer_name_malformed);
  }
}

TEST_CASE_FIXTURE(Requesting, "A request names a wrong key or a lack of room, and writes nothing") {
  Buffer output(2 * workspace.size(), 0xee);
  {
    CertificateRequest request{key, {"CN=a", public_key}, random, workspace};
    CHECK(request.write_pem(output).status() == Status::wrong_state);
    REQUIRE_OK(request.wait());
    CHECK(request.write_pem(MutableBytes{output}.first(200)).status() == Status::output_too_small);
    CHECK(request.write_pem(workspace).status() == Status::buffers_overlap);
    CHECK(output == Buffer(output.size(), 0xee));
    der = output;
    der.resize(request.write_der(der).value());
    output.resize(request.write_pem(output).value());
    CHECK(text_of(output) == to_pem("CERTIFICATE REQUEST", der));
  }
  Status status = Status::workspace_too_small;
  for (std::size_t size = 0; status == Status::workspace_too_small; ++size) {
    workspace = Buffer(size);
    status = make("CN=a", {"example.com"});
  }
  CHECK_OK(status);
  CHECK(openssl_reads_request(der).verifies);

  public_key = TestKey::p384().public_key_info();
  CHECK(make("CN=a") == Status::wrong_key_type);
  public_key.pop_back();
  CHECK(make("CN=a") == Status::public_key_malformed);
  key.clear();
  CHECK(make("CN=a") == key.status());
}
