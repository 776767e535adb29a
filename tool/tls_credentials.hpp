// The options of `connect` and `serve` that say who this side is, and whom it trusts.
#pragma once

#include <list>

#include "ferrule/tls/credentials.hpp"
#include "tool/credentials.hpp"
#include "tool/tls_options.hpp"

namespace ferrule::tool {

// What it gives points into it.
class TlsCredentials {
 public:
  TlsCredentials(CommandLine& line, const std::string& ca_help);
  TlsCredentials(const TlsCredentials&) = delete;
  TlsCredentials& operator=(const TlsCredentials&) = delete;
  ~TlsCredentials();

  // After the line is parsed. `usual_ca` serves if there is neither --ca nor --psk.
  void load(const TlsOptions& options, const char* usual_ca = nullptr);

  std::span<const tls::Identity> identities() const { return identities_; }
  std::span<const tls::Psk> psks() const { return psks_; }
  tls::Trust trust() const;
  // It changes whenever the anchors or the revocation lists do.
  std::array<std::uint8_t, 32> trust_digest() const;

 private:
  void load_psk(const TlsOptions& options);

  std::optional<std::string> ca_path_, psk_digits_, psk_identity_;
  std::vector<std::string> chain_paths_, key_paths_, crl_paths_;

  std::optional<CertificateFile> ca_;
  std::vector<std::uint8_t> crls_, psk_key_;
  std::optional<pki::Revocation> revocation_;
  std::list<CertificateFile> chains_;
  std::list<PrivateKeyFile> keys_;
  std::vector<tls::Identity> identities_;
  std::vector<tls::Psk> psks_;
};

}  // namespace ferrule::tool
