#include "stack/credentials.hpp"
#include "stack/limits.hpp"

namespace ferrule::test {
namespace {

Buffer pem_file(const char* label, const std::vector<Buffer>& items) {
  std::string text;
  for (const Buffer& der : items) text += to_pem(label, der);
  return buffer_of(bytes_of(text));
}

TEST_CASE("Verification keeps to its stack, with name constraints, pins and CRLs") {
  Device device;
  for (const std::string name : {"p256", "p384", "p521", "ed25519", "rsa2048", "rsa4096"}) {
    INFO(name);
    const Credentials given{name};
    const TestCertificate middle = ca("/CN=Middle", given.own.key).signed_by(given.root, given.how);
    const TestCertificate server = leaf("DNS:server.example").signed_by(middle, given.how);
    const Buffer chain = pem_file("CERTIFICATE", {server.der, middle.der});
    const Buffer revoking = CrlDraft{.revoked = {server}}.signed_by(middle, given.how);
    device.start(name);
    CHECK_EQ(device.run("verification", {given.root.der, chain, pem_file("X509 CRL", {revoking})}),
             Status::certificate_revoked);
    if (name == "p256" || name == "ed25519") {
      const Buffer lists = pem_file("X509 CRL", {CrlDraft{}.signed_by(middle), given.revocations});
      CHECK_OK(device.run("verification", {given.root.der, chain, lists}));
    }
    check_device(device, {});
  }
}

TEST_CASE("Certificate requests keep to their stack and leave no key") {
  Device device;
  for (const std::string name : {"p256", "p384", "p521", "ed25519", "rsa2048"}) {
    INFO(name);
    const Credentials given{name};
    const TestKey& key = given.own.key;
    device.start(name);
    REQUIRE_OK(device.run("request", {key.pkcs8(), key.public_key_info(), given.own.der}));
    Secrets secrets;
    given.add_key_to(secrets);
    check_device(device, secrets);
  }
}

}  // namespace
}  // namespace ferrule::test
