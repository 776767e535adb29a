// An X.509 certificate (RFC 5280), read where it lies.
#pragma once

#include <optional>

#include "ferrule/pki/public_key_info.hpp"
#include "ferrule/pki/time.hpp"

namespace ferrule::pki {

enum class SignatureKind : std::uint8_t { unknown, ecdsa, rsa_pkcs1, rsa_pss, ed25519 };

// The hashes that a signature can name, whether or not they are linked.
enum class SignatureHash : std::uint8_t { none, md5, sha1, sha224, sha256, sha384, sha512 };

struct SignatureAlgorithm {
  SignatureKind kind = SignatureKind::unknown;
  SignatureHash hash = SignatureHash::none;
  std::uint16_t salt_size = 0;  // For RSA-PSS.
};

namespace detail {
// From the encoding of RSA-PSS's parameters. A verifier links it only through the schemes of RSA.
SignatureAlgorithm read_pss(Bytes parameters);
using ReadPss = SignatureAlgorithm (*)(Bytes);
}  // namespace detail

// Bits of keyUsage (RFC 5280, 4.2.1.3).
enum class KeyUsage : std::uint16_t {
  digital_signature = 1U << 0,
  key_encipherment = 1U << 2,
  key_agreement = 1U << 4,
  key_cert_sign = 1U << 5,
  crl_sign = 1U << 6,
};

// What a chain is wanted for. A TLS client verifies for `server`.
enum class Purpose : std::uint8_t { server, client, any };

// Every Bytes points into the DER that it was parsed from.
struct Certificate {
  // These bound the time of each step of a verification. Past them, the status is
  // certificate_too_complex. There is no limit on alternative names or name constraints.
  static constexpr std::size_t max_size = std::size_t{256} * 1024;
  static constexpr std::size_t max_name_size = 1024;
  static constexpr std::size_t max_name_attributes = 32;
  static constexpr std::size_t max_key_size = 3072;
  static constexpr std::size_t max_extensions = 32;
  static constexpr std::size_t max_list_size = 64;  // Of key purposes, and of distribution points.

  // Checks the form only; ChainVerifier says whether to believe it. Unknown algorithms and
  // extensions are no error.
  static Result<Certificate> parse(Bytes der);

  // True too when the certificate has no such extension.
  bool allows(KeyUsage usage) const { return (key_usage & static_cast<unsigned>(usage)) != 0; }
  bool allows(Purpose purpose) const {
    return purpose == Purpose::any || (purpose == Purpose::server ? for_servers : for_clients);
  }

  Bytes der{};
  Bytes signed_part{};    // The TBSCertificate.
  Bytes serial_number{};  // Big-endian, two's complement.
  Bytes issuer{};         // A DER Name.
  Bytes subject{};
  UnixTime not_before = 0;
  UnixTime not_after = 0;  // The last second at which it is valid.
  PublicKeyInfo public_key{};
  Bytes signature{};
  SignatureAlgorithm signature_algorithm{};
  std::uint8_t version = 1;

  // From the extensions. What is absent is empty.
  bool is_ca = false;
  std::optional<std::uint8_t> max_path_length{};  // Larger values count as 255.
  std::uint16_t key_usage = 0xffff;
  bool for_servers = true;
  bool for_clients = true;
  bool constrains_policies = false;
  bool demands_revocation_check = false;  // Its cRLDistributionPoints is critical.
  Bytes alt_names{};                      // The GeneralNames, back to back.
  Bytes subject_key_id{};
  Bytes authority_key_id{};
  Bytes name_constraints{};
  Bytes crl_distribution_points{};     // Back to back.
  Bytes unknown_critical_extension{};  // The first one's object identifier.
};

}  // namespace ferrule::pki
