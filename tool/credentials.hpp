// Certificates and private keys from PEM or DER files, UTF-16 ones too. Every error is thrown as a
// Failure that names the file.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "ferrule/pki/bundle.hpp"
#include "ferrule/pki/failure.hpp"
#include "ferrule/pki/signer.hpp"

namespace ferrule::tool {

std::string describe(const pki::Failure& failure);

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

// The first private key of a file, of any type that Ferrule signs with.
class PrivateKeyFile {
 public:
  explicit PrivateKeyFile(const std::string& path);

  // Points into this object.
  pki::Signer signer() const;

  // Throws unless the file's first certificate is for this key.
  void check_matches(const CertificateFile& chain) const;

 private:
  std::string path_;
  std::variant<EcPrivateKey<P256>, EcPrivateKey<P384>> key_;
};

}  // namespace ferrule::tool
