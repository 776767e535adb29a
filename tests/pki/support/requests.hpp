// Certificate requests, as OpenSSL reads them.
#pragma once

#include "support/testing.hpp"

namespace ferrule::test {

struct ReadRequest {
  bool verifies;
  std::string algorithm;  // OpenSSL's long name.
  Buffer subject;         // These are DER.
  Buffer public_key;
  Buffer alt_names;  // Back to back.
};

// Throws unless all of `der` is one request.
ReadRequest openssl_reads_request(const Buffer& der);

}  // namespace ferrule::test
