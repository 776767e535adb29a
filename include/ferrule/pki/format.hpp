// Parts of a certificate as text. Each call writes printable ASCII and a NUL into the caller's
// buffer, cut to fit, and returns the text. Other bytes come out as \xNN.
#pragma once

#include "ferrule/pki/certificate.hpp"

namespace ferrule::pki {

// An issuer or subject, in the order encoded: "C=US, O=Example, CN=Example Root".
std::string_view format_name(Bytes name, std::span<char> buffer);
// "DNS:example.com, IP:192.0.2.1".
std::string_view format_alt_names(const Certificate& certificate, std::span<char> buffer);
// ISO 8601: "2038-01-19T03:14:08Z".
std::string_view format_time(UnixTime time, std::span<char> buffer);
// "P-256", "RSA-2048", or an unknown type's object identifier.
std::string_view format_key(const PublicKeyInfo& key, std::span<char> buffer);
// "ECDSA with SHA-256", or an unknown algorithm's object identifier.
std::string_view format_signature_algorithm(const Certificate& certificate, std::span<char> buffer);

}  // namespace ferrule::pki
