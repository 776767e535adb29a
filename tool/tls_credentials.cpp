#include "tool/tls_credentials.hpp"

#include <algorithm>

#include "tool/io.hpp"
#include "tool/waiting.hpp"

namespace ferrule::tool {
namespace {

// The error leaves the digits out, since they are a secret.
std::vector<std::uint8_t> parse_psk(std::string_view digits) {
  if (digits.starts_with("0x")) digits.remove_prefix(2);
  std::vector<std::uint8_t> key(digits.size() / 2);
  if (key.empty() || key.size() > tls::Psk::max_key_size || !read_hex(digits, key)) {
    throw UsageError{"--psk takes 1 to 64 bytes, as two hexadecimal digits each"};
  }
  return key;
}

// RFC 8446, 4.2.11: SHA-256, unless that would rule out every suite.
const HashAlgorithm* psk_hash_for(tls::CipherSuites suites) {
  const HashAlgorithm* hash = &sha256;
  for (const tls::CipherSuite* suite : suites) {
    if (!is_for_version_13(*suite)) continue;
    hash = suite->hash;
    if (hash == &sha256) break;
  }
  return hash;
}

}  // namespace

TlsCredentials::TlsCredentials(CommandLine& line, const std::string& ca_help) {
  line.optional("--ca", ca_path_, ca_help, "FILE");
  line.optional("--crl", crl_paths_, "Revocation lists for the peer's chain; may repeat", "FILE");
  line.optional("--cert", chain_paths_, "Our certificate chain, the leaf first; may repeat",
                "FILE");
  line.optional("--key", key_paths_, "The leaf's private key; one for each --cert", "FILE");
  line.optional("--psk", psk_digits_, "A pre-shared key", "HEX");
  line.optional("--psk-id", psk_identity_, "Its identity", "ID");
}

TlsCredentials::~TlsCredentials() { wipe(psk_key_); }

void TlsCredentials::load(const TlsOptions& options, const char* usual_ca) {
  load_psk(options);
  if (chain_paths_.size() != key_paths_.size()) throw UsageError{"give one --key for each --cert"};
  if (!ca_path_ && psks_.empty() && usual_ca != nullptr) ca_path_ = usual_ca;
  if (!ca_path_ && !crl_paths_.empty()) throw UsageError{"--crl needs --ca"};

  if (ca_path_) ca_.emplace(*ca_path_);
  for (const std::string& path : crl_paths_) {
    const std::vector<std::uint8_t> der = read_crl_file(path);
    crls_.insert(crls_.end(), der.begin(), der.end());
  }
  if (!crls_.empty()) revocation_.emplace(pki::Bundle{crls_}, pki::Revocation::Required::leaf);
  for (std::size_t i = 0; i < chain_paths_.size(); ++i) {
    const CertificateFile& chain = chains_.emplace_back(chain_paths_[i]);
    const PrivateKeyFile& key = keys_.emplace_back(key_paths_[i]);
    key.check_matches(chain);
    identities_.push_back({chain.bundle(), key.signer()});
  }
}

void TlsCredentials::load_psk(const TlsOptions& options) {
  if (!psk_digits_ && !psk_identity_) return;
  if (!psk_digits_ || !psk_identity_) throw UsageError{"--psk and --psk-id go together"};
  if (psk_identity_->empty() || psk_identity_->size() > tls::Psk::max_identity_size) {
    throw UsageError{"--psk-id takes 1 to 255 bytes"};
  }
  psk_key_ = parse_psk(*psk_digits_);
  psks_.push_back({bytes_of(*psk_identity_), psk_key_, psk_hash_for(options.suites)});
}

tls::Trust TlsCredentials::trust() const {
  if (!ca_) return tls::no_certificates;
  return pki::ChainPolicy{
      .anchors = ca_->anchors(),
      .schemes = pki::all_schemes,
      .time = pki::TimePolicy::clock(&unix_now),
      .checks = {&pki::name_constraints, nullptr, revocation_ ? &*revocation_ : nullptr}};
}

std::array<std::uint8_t, 32> TlsCredentials::trust_digest() const {
  Hash running{sha256};
  if (ca_) running.update(ca_->bundle().der());
  running.update(crls_);
  std::array<std::uint8_t, 32> digest{};
  check(running.finish(digest), "hashing the trusted certificates");
  return digest;
}

}  // namespace ferrule::tool
