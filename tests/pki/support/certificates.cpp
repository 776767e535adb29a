#include "pki/support/certificates.hpp"

#include <openssl/x509v3.h>

#include <sstream>

#include "pki/support/openssl.hpp"

namespace ferrule::test {
namespace {

// Under 2.999, the arc for examples.
constexpr const char* padding_extension = "2.999.1";

void set_subject(X509* certificate, const std::string& subject) {
  std::istringstream parts{subject};
  for (std::string part; std::getline(parts, part, '/');) {
    if (part.empty()) continue;
    const std::size_t equals = part.find('=');
    const Bytes value = bytes_of(part).subspan(equals + 1);
    require(X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate),
                                       part.substr(0, equals).c_str(), MBSTRING_UTF8, value.data(),
                                       static_cast<int>(value.size()), -1, 0) == 1,
            "take the name " + subject);
  }
}

void add_extension(X509* certificate, X509* issuer, const std::string& name,
                   const std::string& value) {
  X509V3_CTX context{};
  X509V3_set_ctx(&context, issuer, certificate, nullptr, nullptr, 0);
  X509_EXTENSION* extension = X509V3_EXT_nconf(nullptr, &context, name.c_str(), value.c_str());
  require(extension != nullptr, "make the extension " + name);
  X509_add_ext(certificate, extension, -1);
  X509_EXTENSION_free(extension);
}

std::shared_ptr<X509> decode(const Buffer& der) {
  const unsigned char* next = der.data();
  return own(d2i_X509(nullptr, &next, static_cast<long>(der.size())), X509_free);
}

}  // namespace

Draft Draft::named(const std::string& subject) const {
  Draft draft = *this;
  draft.subject_ = subject;
  return draft;
}

Draft Draft::valid(std::int64_t not_before, std::int64_t not_after) const {
  Draft draft = *this;
  draft.not_before_ = not_before;
  draft.not_after_ = not_after;
  return draft;
}

Draft Draft::with(const std::string& extension, const std::string& value) const {
  Draft draft = *this;
  draft.extensions_[extension] = value;
  return draft;
}

Draft Draft::without(const std::string& extension) const {
  Draft draft = *this;
  draft.extensions_.erase(extension);
  return draft;
}

Draft Draft::without_key_ids() const {
  Draft draft = *this;
  draft.has_key_ids_ = false;
  return draft;
}

Draft Draft::version_1() const {
  Draft draft = without_key_ids();
  draft.extensions_.clear();
  draft.is_version_1_ = true;
  return draft;
}

Draft Draft::padded(std::size_t size) const {
  return with(padding_extension, "ASN1:IA5STRING:" + std::string(size + 1, 'x'));
}

TestCertificate Draft::self_signed(const Signing& how) const { return sign(nullptr, how); }

TestCertificate Draft::signed_by(const TestCertificate& issuer, const Signing& how) const {
  return sign(&issuer, how);
}

TestCertificate Draft::sign(const TestCertificate* issuer, const Signing& how) const {
  static long serial_number = 0;
  const auto owner = own(X509_new(), X509_free);
  X509* const made = owner.get();
  const auto parent = issuer != nullptr ? decode(issuer->der) : owner;

  X509_set_version(made, is_version_1_ ? X509_VERSION_1 : X509_VERSION_3);
  ASN1_INTEGER_set(X509_get_serialNumber(made), ++serial_number);
  set_subject(made, subject_);
  X509_set_issuer_name(made, X509_get_subject_name(parent.get()));
  ASN1_TIME_set(X509_getm_notBefore(made), not_before_);
  ASN1_TIME_set(X509_getm_notAfter(made), not_after_);
  X509_set_pubkey(made, key_.openssl());

  for (const auto& [name, value] : extensions_) add_extension(made, parent.get(), name, value);
  if (has_key_ids_) {
    add_extension(made, parent.get(), "subjectKeyIdentifier", "hash");
    if (issuer != nullptr && X509_get0_subject_key_id(parent.get()) != nullptr) {
      add_extension(made, parent.get(), "authorityKeyIdentifier", "keyid:always");
    }
  }

  const TestKey& signer = issuer != nullptr ? issuer->key : key_;
  require(X509_sign_ctx(made, signature_context(signer, how, Direction::sign).get()) > 0,
          "sign " + subject_);
  return {encode(i2d_X509, made), key_};
}

Buffer CrlDraft::signed_by(const TestCertificate& issuer, const Signing& how) const {
  const auto parent = decode(issuer.der);
  const auto list = own(X509_CRL_new(), X509_CRL_free);
  const auto time = [](std::int64_t when) {
    return own(ASN1_TIME_set(nullptr, when), ASN1_TIME_free);
  };
  const auto extension = [&](const std::string& name, const std::string& value) {
    X509V3_CTX context{};
    X509V3_set_ctx(&context, parent.get(), nullptr, nullptr, list.get(), 0);
    return own(X509V3_EXT_nconf(nullptr, &context, name.c_str(), value.c_str()),
               X509_EXTENSION_free);
  };
  const auto add_entry = [&](long serial_number) {
    X509_REVOKED* const entry = X509_REVOKED_new();
    const auto number = own(ASN1_INTEGER_new(), ASN1_INTEGER_free);
    ASN1_INTEGER_set(number.get(), serial_number);
    X509_REVOKED_set_serialNumber(entry, number.get());
    X509_REVOKED_set_revocationDate(entry, time(this_update).get());
    for (const auto& [name, value] : entry_extensions) {
      X509_REVOKED_add_ext(entry, extension(name, value).get(), -1);
    }
    X509_CRL_add0_revoked(list.get(), entry);
  };

  X509_CRL_set_version(list.get(), X509_CRL_VERSION_2);
  X509_CRL_set_issuer_name(list.get(), X509_get_subject_name(parent.get()));
  X509_CRL_set1_lastUpdate(list.get(), time(this_update).get());
  X509_CRL_set1_nextUpdate(list.get(), time(next_update).get());
  for (std::size_t i = 1; i <= other_entries; ++i) add_entry(-static_cast<long>(i));
  for (const TestCertificate& each : revoked) {
    add_entry(ASN1_INTEGER_get(X509_get0_serialNumber(decode(each.der).get())));
  }
  for (const auto& [name, value] : extensions) {
    X509_CRL_add_ext(list.get(), extension(name, value).get(), -1);
  }
  if (X509_get0_subject_key_id(parent.get()) != nullptr) {
    X509_CRL_add_ext(list.get(), extension("authorityKeyIdentifier", "keyid:always").get(), -1);
  }
  require(
      X509_CRL_sign_ctx(list.get(), signature_context(issuer.key, how, Direction::sign).get()) > 0,
      "sign a CRL");
  return encode(i2d_X509_CRL, list.get());
}

Draft ca(const std::string& subject, const TestKey& key) {
  return Draft{subject, key}
      .with("basicConstraints", "critical,CA:TRUE")
      .with("keyUsage", "critical,keyCertSign,cRLSign");
}

Draft leaf(const std::string& alt_names, const TestKey& key) {
  return Draft{"/CN=Leaf", key}
      .with("basicConstraints", "critical,CA:FALSE")
      .with("keyUsage", "critical,digitalSignature")
      .with("extendedKeyUsage", "serverAuth,clientAuth")
      .with("subjectAltName", alt_names);
}

bool openssl_accepts(const TestCertificate& root, std::initializer_list<TestCertificate> chain) {
  const auto store = own(X509_STORE_new(), X509_STORE_free);
  X509_STORE_add_cert(store.get(), decode(root.der).get());
  const std::shared_ptr<STACK_OF(X509)> all{
      sk_X509_new_null(), [](STACK_OF(X509) * stack) { sk_X509_pop_free(stack, X509_free); }};
  for (const TestCertificate& each : chain) {
    X509_add_cert(all.get(), decode(each.der).get(), X509_ADD_FLAG_UP_REF);
  }
  const auto context = own(X509_STORE_CTX_new(), X509_STORE_CTX_free);
  X509_STORE_CTX_init(context.get(), store.get(), sk_X509_value(all.get(), 0), all.get());
  X509_STORE_CTX_set_time(context.get(), 0, test_time);
  return X509_verify_cert(context.get()) == 1;
}

Buffer bundle_of(std::initializer_list<TestCertificate> certificates) {
  Buffer bundle;
  for (const TestCertificate& each : certificates) {
    bundle.insert(bundle.end(), each.der.begin(), each.der.end());
  }
  return bundle;
}

}  // namespace ferrule::test
