#include "pki/support/requests.hpp"

#include <openssl/x509v3.h>

#include "pki/support/openssl.hpp"

namespace ferrule::test {

ReadRequest openssl_reads_request(const Buffer& der) {
  const unsigned char* next = der.data();
  const auto request =
      own(d2i_X509_REQ(nullptr, &next, static_cast<long>(der.size())), X509_REQ_free);
  require(next == der.data() + der.size(), "read all of the request");
  EVP_PKEY* const key = X509_REQ_get0_pubkey(request.get());
  ReadRequest read{X509_REQ_verify(request.get(), key) == 1,
                   OBJ_nid2ln(X509_REQ_get_signature_nid(request.get())),
                   encode<X509_NAME>(i2d_X509_NAME, X509_REQ_get_subject_name(request.get())),
                   encode<EVP_PKEY>(i2d_PUBKEY, key),
                   {}};

  STACK_OF(X509_EXTENSION)* const extensions = X509_REQ_get_extensions(request.get());
  auto* const names = static_cast<GENERAL_NAMES*>(
      X509V3_get_d2i(extensions, NID_subject_alt_name, nullptr, nullptr));
  for (int i = 0; i < sk_GENERAL_NAME_num(names); ++i) {
    const Buffer name = encode<GENERAL_NAME>(i2d_GENERAL_NAME, sk_GENERAL_NAME_value(names, i));
    read.alt_names.insert(read.alt_names.end(), name.begin(), name.end());
  }
  GENERAL_NAMES_free(names);
  sk_X509_EXTENSION_pop_free(extensions, X509_EXTENSION_free);
  return read;
}

}  // namespace ferrule::test
