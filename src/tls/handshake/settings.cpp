#include "tls/handshake/settings.hpp"

#include "tls/record/aead.hpp"

namespace ferrule::tls {
namespace detail {
namespace {

// What the length of a Certificate message can hold, with room for its framing.
constexpr std::size_t max_chain_size = std::size_t{1} << 22;

bool is_sound(const Psk& psk) {
  const bool has_hash =
      psk.hash != nullptr && (psk.hash->digest_size == 32 || psk.hash->digest_size == 48);
  return has_hash && !psk.key.empty() && psk.key.size() <= Psk::max_key_size &&
         !psk.identity.empty() && psk.identity.size() <= Psk::max_identity_size;
}

}  // namespace

Status Settings::check(std::span<const Psk> psks) const {
  if (suites.empty()) return Status::no_suites_listed;
  if (groups.empty() && psks.empty()) return Status::no_groups_listed;
  for (const std::string_view protocol : alpn) {
    if (protocol.empty() || protocol.size() > UINT8_MAX) return Status::alpn_name_invalid;
  }
  for (const Psk& psk : psks) {
    if (!is_sound(psk)) return Status::psk_invalid;
  }
  if (record_limit != 0 && (record_limit < min_record_limit || record_limit > max_fragment_size)) {
    return Status::record_limit_invalid;
  }
  if (!trust.takes_certificates()) return Status::ok;
  if (trust.policy().schemes.empty()) return Status::no_schemes_listed;
  return trust.policy().anchors.empty() ? Status::no_trust_anchors : Status::ok;
}

bool Settings::allows(const CipherSuite& suite, Version version) const {
  if ((suite.kind == SuiteKind::tls13) != is_13(version)) return false;
  return version != Version::dtls13 || !suite.aead->has_short_tag() ||
         datagrams.ccm8_forgery_limit != 0;
}

Result<pki::Certificate> leaf_of(const Identity& identity) {
  if (identity.chain.empty()) return Status::no_identity;
  if (identity.chain.der().size() > max_chain_size) return Status::input_too_long;
  FERRULE_TRY(identity.key.status());
  const Result<pki::Certificate> leaf = pki::Certificate::parse(identity.chain.front());
  FERRULE_TRY(leaf.status());
  return leaf->public_key.type == identity.key.key_type() ? leaf : Status::key_certificate_mismatch;
}

}  // namespace detail

Status Identity::check() const {
  const Result<pki::Certificate> leaf = detail::leaf_of(*this);
  FERRULE_TRY(leaf.status());
  return key.check_matches(leaf->public_key);
}

}  // namespace ferrule::tls
