// Certificates and private keys from PEM or DER files, UTF-16 ones too. Every error is thrown as a
// Failure that names the file.
#pragma once

#include <string>
#include <vector>

#include "ferrule/pki/bundle.hpp"
#include "tool/any_key.hpp"

namespace ferrule::tool {

// Holds at least one certificate. What it gives points into it.
class CertificateFile {
 public:
  explicit CertificateFile(const std::string& path);

  const std::string& path() const { return path_; }
  pki::Bundle bundle() const { return pki::Bundle{der_}; }
  pki::TrustAnchors anchors() const { return pki::TrustAnchors{der_}; }

 private:
  std::string path_;
  std::vector<std::uint8_t> der_;
};

// The DER of every CRL in a file, which holds at least one.
std::vector<std::uint8_t> read_crl_file(const std::string& path);

// The first private key of a file, of any type that TLS and X.509 sign with.
class PrivateKeyFile {
 public:
  explicit PrivateKeyFile(const std::string& path);

  // These point into this object.
  const AnyKey& key() const { return *key_; }
  pki::Signer signer() const { return signer_; }

  // Throws unless the file's first certificate is for this key.
  void check_matches(const CertificateFile& chain) const;

 private:
  std::string path_;
  std::unique_ptr<AnyKey> key_;
  pki::Signer signer_;
};

}  // namespace ferrule::tool
