// Certificates for the seeds, made by OpenSSL as for the other tests.
#pragma once

#include "fuzz/target.hpp"
#include "pki/support/certificates.hpp"

namespace ferrule::fuzz {

// So that every run has the same keys, and an input that was saved means the same again.
void make_openssl_repeatable();

// The certificate or CRL with the signature that the transparent engine makes for RSA-2048.
Buffer with_transparent_rsa(Buffer der, const test::Signing& how = {});

Buffer transparent_rsa_signature(const test::Signing& how);

}  // namespace ferrule::fuzz
