// Certificates made by OpenSSL.
//
//   const TestCertificate root = ca("/CN=Root").self_signed();
//   const TestCertificate middle = ca("/CN=Middle", TestKey::rsa()).signed_by(root);
//   const TestCertificate server = leaf("DNS:example.com").signed_by(middle);
//   const Buffer chain = bundle_of({server, middle});
#pragma once

#include <initializer_list>
#include <map>

#include "pki/support/keys.hpp"

namespace ferrule::test {

// 2030-01-01T00:00:00Z. Unless told otherwise, certificates run from 2020 to 2120, so they are
// valid at this time and by the real clock.
inline constexpr std::int64_t test_time = 1893456000;
inline constexpr std::int64_t day = 86400;

struct TestCertificate {
  Buffer der;
  TestKey key;

  std::string pem() const { return to_pem("CERTIFICATE", der); }
};

// A certificate before it is signed. Each change gives a new draft.
class Draft {
 public:
  // `subject` is as in "/O=Example/CN=Root".
  Draft(std::string subject, TestKey key) : subject_{std::move(subject)}, key_{std::move(key)} {}

  Draft named(const std::string& subject) const;
  Draft valid(std::int64_t not_before, std::int64_t not_after) const;
  Draft expired() const { return valid(test_time - 4000 * day, test_time - 3000 * day); }
  // Adds or replaces an extension, both parts written as in OpenSSL's configuration files.
  Draft with(const std::string& extension, const std::string& value) const;
  Draft without(const std::string& extension) const;
  Draft without_key_ids() const;
  Draft version_1() const;
  // Adds a harmless extension that makes the certificate about this much larger.
  Draft padded(std::size_t size) const;

  TestCertificate self_signed(const Signing& how = {}) const;
  TestCertificate signed_by(const TestCertificate& issuer, const Signing& how = {}) const;

 private:
  TestCertificate sign(const TestCertificate* issuer, const Signing& how) const;

  std::string subject_;
  TestKey key_;
  std::int64_t not_before_ = 1577836800;
  std::int64_t not_after_ = 4733510400;
  std::map<std::string, std::string> extensions_;
  bool has_key_ids_ = true;
  bool is_version_1_ = false;
};

Draft ca(const std::string& subject, const TestKey& key = TestKey::p256());
// For TLS servers and clients. `alt_names` is as in "DNS:example.com,IP:127.0.0.1".
Draft leaf(const std::string& alt_names, const TestKey& key = TestKey::p256());

// A revocation list before it is signed. Unless told otherwise, it runs from 2020 to 2120.
struct CrlDraft {
  std::vector<TestCertificate> revoked{};
  std::size_t other_entries = 0;  // These come first.
  // Written as in OpenSSL's configuration files.
  std::map<std::string, std::string> extensions{};
  std::map<std::string, std::string> entry_extensions{};
  std::int64_t this_update = 1577836800;
  std::int64_t next_update = 4733510400;

  Buffer signed_by(const TestCertificate& issuer, const Signing& how = {}) const;
};

// OpenSSL's verdict on the chain at `test_time`, for any name and purpose.
bool openssl_accepts(const TestCertificate& root, std::initializer_list<TestCertificate> chain);

Buffer bundle_of(std::initializer_list<TestCertificate> certificates);

}  // namespace ferrule::test
