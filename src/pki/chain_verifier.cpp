// Taking in the certificates. path_search.cpp goes on from there.
#include "ferrule/pki/chain_verifier.hpp"

#include "base/memory.hpp"
#include "pki/certificate_checks.hpp"
#include "pki/certificate_parts.hpp"
#include "pki/failure_text.hpp"
#include "pki/summary.hpp"

namespace ferrule::pki {
namespace {

using detail::Summary;

bool has_a_certificate(const TrustAnchors& anchors) {
  for (const Bytes anchor : anchors) {
    if (!subject_of(anchor).empty()) return true;
  }
  return false;
}

bool is_among(const TrustAnchors& anchors, Bytes der) {
  for (const Bytes anchor : anchors) {
    if (same_bytes(anchor, der)) return true;
  }
  return false;
}

Status verify_all(ChainVerifier& verifier, Bundle chain, Failure* failure) {
  for (const Bytes der : chain) {
    if (verifier.add(der) != Status::ok) break;
  }
  (void)verifier.wait();
  return report(verifier.failure(), failure);
}

}  // namespace

ChainVerifier::ChainVerifier(const ChainPolicy& policy, PeerName name, MutableBytes workspace,
                             Route route)
    : policy_{policy}, name_{name}, workspace_{workspace}, route_{route} {}

ChainVerifier::ChainVerifier(const ChainPolicy& policy, AnyName /*name*/, MutableBytes workspace,
                             Route route)
    : policy_{policy}, workspace_{workspace}, route_{route} {}

Status ChainVerifier::add(Bytes der) {
  if (state_ == State::failed) return failure_.status;
  if (state_ != State::collecting) return Status::wrong_state;
  if (overlap(der, workspace_.first(used_))) return fail({Status::buffers_overlap});
  if (added_ != 0 && kept_ == 0) {  // Without the leaf, only the room needed is still of interest.
    leave_out(der.size());
    return Status::ok;
  }
  const std::uint16_t position = next_position();
  if (position != 0) return add_extra(der, position);
  FERRULE_TRY(check_setup());
  return add_leaf(der);
}

void ChainVerifier::leave_out(std::size_t der_size) {
  if (state_ != State::collecting) return;
  next_position();
  left_out_ += der_size + Summary::max_growth;
}

MutableBytes ChainVerifier::spare() const {
  return state_ == State::searching ? MutableBytes{} : workspace_.subspan(used_);
}

PublicKeyInfo ChainVerifier::leaf_key() const {
  if (state_ != State::verified) return {};
  return PublicKeyInfo::parse(workspace_.first(used_)).value();
}

std::uint16_t ChainVerifier::next_position() {
  const std::uint16_t position = added_;
  if (added_ + 1 < Failure::trust_anchor) ++added_;
  return position;
}

Status ChainVerifier::check_setup() {
  if (name_ && name_->status() != Status::ok) {
    ValueText { failure_.found } -> escaped(bytes_of(name_->text()));
    failure_.status = name_->status();
    return fail(failure_);
  }
  if (!has_a_certificate(policy_.anchors)) return fail({Status::no_trust_anchors});
  now_ = policy_.time.read();
  if (now_.status == Status::ok) return Status::ok;
  return fail({.status = now_.status, .expected = {now_.earliest}, .found = {now_.latest}});
}

Status ChainVerifier::add_leaf(Bytes der) {
  const Result<Certificate> leaf = Certificate::parse(der);
  failure_.status = leaf.status();
  failure_.position = 0;
  leaf_is_anchor_ = is_among(policy_.anchors, der);
  CertificateChecks checks{policy_, now_, leaf.value(), failure_};
  if (!leaf || checks.as_leaf(name_) != Status::ok ||
      (!leaf_is_anchor_ && checks.signature_algorithm() != Status::ok)) {
    return fail(failure_);
  }
  failure_ = {};
  return keep(leaf.value(), 0, /*may_issue=*/false);
}

Status ChainVerifier::add_extra(Bytes der, std::uint16_t position) {
  if (leaf_is_anchor_) return Status::ok;
  const Result<Certificate> extra = Certificate::parse(der);
  Failure fault{extra.status(), position};
  if (extra &&
      CertificateChecks{policy_, now_, extra.value(), fault}.as_intermediate() == Status::ok) {
    return keep(extra.value(), position, /*may_issue=*/true);
  }
  // One such fault is remembered, to explain a path that ends for want of it.
  const std::uint32_t subject = detail::fingerprint(subject_of(der));
  if (const std::size_t held = first_wanting(refused_subject_);
      held == used_ || first_wanting(subject) < held) {
    refused_subject_ = subject;
    failure_ = fault;
  }
  const bool signs_crls =
      extra && policy_.checks.revocation != nullptr &&
      CertificateChecks{policy_, now_, extra.value(), fault}.as_crl_signer() == Status::ok;
  return signs_crls ? keep(extra.value(), position, /*may_issue=*/false) : Status::ok;
}

// The offset of the first summary with this issuer, or else the end of them all.
std::size_t ChainVerifier::first_wanting(std::uint32_t issuer) const {
  std::size_t at = 0;
  while (at < used_ && detail::fingerprint(summary_at(at).issuer()) != issuer) {
    at += summary_at(at).stored_size();
  }
  return at;
}

bool ChainVerifier::is_kept(const Summary& summary) const {
  for (std::size_t at = 0; at < used_; at += summary_at(at).stored_size()) {
    const Summary kept = summary_at(at);
    if (same_bytes(kept.digest(), summary.digest()) &&
        same_bytes(kept.signature(), summary.signature())) {
      return true;
    }
  }
  return false;
}

Status ChainVerifier::keep(const Certificate& certificate, std::uint16_t position, bool may_issue) {
  std::array<std::uint8_t, max_digest_size> buffer{};
  Bytes digest;
  if (leaf_is_anchor_) {
    // Its signature proves nothing.
  } else if (certificate.signature_algorithm.kind == SignatureKind::ed25519) {
    digest = certificate.signed_part;
  } else {
    const HashAlgorithm& algorithm = *listed_hash(policy_.schemes, certificate.signature_algorithm);
    digest = Bytes{buffer}.first(algorithm.digest_size);
    const Status hashed =
        hash(algorithm, certificate.signed_part, buffer, ferrule::detail::hashing_route(route_));
    if (hashed != Status::ok) return fail({hashed, position});
  }

  Summary summary{certificate, position, digest, may_issue};
  summary.trim_for(policy_.checks);
  if (is_kept(summary)) return Status::ok;
  const std::size_t size = summary.stored_size();
  if (kept_ == max_certificates) {
    hit_limit_ = true;
  } else if (size + task_size(policy_.schemes, policy_.checks) > spare().size()) {
    left_out_ += size;
  } else {
    summary.store(spare());
    used_ += size;
    ++kept_;
  }
  return Status::ok;
}

Summary ChainVerifier::summary_at(std::size_t offset) const {
  return Summary{workspace_.subspan(offset)};
}

Status ChainVerifier::fail(const Failure& failure) {
  failure_ = failure;
  state_ = State::failed;
  return failure_.status;
}

Status verify_chain(const ChainPolicy& policy, PeerName name, Bundle chain, MutableBytes workspace,
                    Failure* failure, Route route) {
  ChainVerifier verifier{policy, name, workspace, route};
  return verify_all(verifier, chain, failure);
}

Status verify_chain(const ChainPolicy& policy, AnyName name, Bundle chain, MutableBytes workspace,
                    Failure* failure, Route route) {
  ChainVerifier verifier{policy, name, workspace, route};
  return verify_all(verifier, chain, failure);
}

}  // namespace ferrule::pki
