// A depth-first search from the leaf to an anchor (RFC 4158). `path_` is its stack. A certificate
// goes on the path once its key has verified the one below, and anchors are tried first.
#include <algorithm>

#include "base/memory.hpp"
#include "ferrule/pki/chain_verifier.hpp"
#include "pki/certificate_checks.hpp"
#include "pki/certificate_parts.hpp"
#include "pki/failure_text.hpp"
#include "pki/names.hpp"
#include "pki/summary.hpp"

namespace ferrule::pki {
namespace {

using detail::Summary;

// Such a key cannot have made the signature, so trying it would only spend time.
bool is_another_key(const Summary& child, const Summary& issuer) {
  const std::uint32_t wanted = child.facts().authority_key_id;
  const std::uint32_t offered = issuer.facts().subject_key_id;
  const bool wants_ec = child.facts().signature_algorithm.kind == SignatureKind::ecdsa;
  const bool is_rsa = PublicKeyInfo::parse(issuer.public_key())->type == KeyType::rsa;
  return (wanted != 0 && offered != 0 && wanted != offered) || wants_ec == is_rsa;
}

// Says nothing about the certificate, so another path is no remedy.
bool is_engine_trouble(Status status) {
  return status == Status::no_engine || status == Status::engine_busy ||
         status == Status::engine_timeout || status == Status::engine_fault;
}

bool is_wrong_signature(Status status) {
  return status == Status::signature_mismatch || status == Status::signature_malformed ||
         status == Status::wrong_signature_size;
}

// Of the faults met at one depth, the most telling has the highest weight.
constexpr unsigned weight_count = 3;
unsigned weight_of(Status status) {
  if (status == Status::unknown_issuer || status == Status::untrusted_root) return 0;
  return status == Status::wrong_issuer_key ? 1 : 2;
}

}  // namespace

Status ChainVerifier::advance(Status (Task::*run)()) {
  if (state_ == State::collecting) begin_search();
  while (state_ == State::searching) {
    if (!check_->is_running()) {
      try_next_candidate();
      continue;
    }
    const Status result = (*check_.*run)();
    if (result == Status::pending) return result;
    finish_check(result);
  }
  return failure_.status;
}

void ChainVerifier::begin_search() {
  if (added_ == 0) return void(fail({Status::no_certificate}));
  if (kept_ == 0) return give_up();
  if (leaf_is_anchor_) return succeed();
  check_.emplace(spare());
  path_size_ = 1;
  state_ = State::searching;
}

void ChainVerifier::try_next_candidate() {
  Step& step = path_[path_size_ - 1];
  const Summary child = summary_at(step.summary);
  const Bytes anchors = policy_.anchors.der();
  const std::size_t next = step.next_candidate;

  if (next < anchors.size()) {
    const Bytes anchor = Bundle{anchors.subspan(next)}.front();
    step.next_candidate += static_cast<std::uint32_t>(anchor.size());
    if (same_name(subject_of(anchor), child.issuer())) try_anchor(child, anchor);
  } else if (const std::size_t offset = next - anchors.size(); offset < used_) {
    const Summary issuer = summary_at(offset);
    step.next_candidate += static_cast<std::uint32_t>(issuer.stored_size());
    if (is_on_path(issuer) || !same_name(issuer.subject(), child.issuer())) return;
    if (path_size_ == max_path_size) {
      hit_limit_ = true;
      return;
    }
    trying_ = static_cast<std::uint32_t>(offset);
    try_issuer(child, issuer);
  } else {
    note_dead_end(child);
    if (--path_size_ == 0) give_up();
  }
}

void ChainVerifier::try_anchor(const Summary& child, Bytes der) {
  const Result<Certificate> anchor = Certificate::parse(der);
  Failure fault{anchor.status(), Failure::trust_anchor};
  if (!anchor) return note(fault);
  const Summary issuer{anchor.value(), Failure::trust_anchor};
  // The faults of another key's certificate are beside the point.
  if (!is_another_key(child, issuer) &&
      CertificateChecks{policy_, now_, anchor.value(), fault}.as_anchor() != Status::ok) {
    return note(fault);
  }
  trying_ = an_anchor;
  try_issuer(child, issuer);
}

void ChainVerifier::try_issuer(const Summary& child, const Summary& issuer) {
  if (is_another_key(child, issuer)) return note_bad_link(Status::wrong_issuer_key, child);
  if (const std::size_t below = intermediates_on_path(); below > issuer.facts().max_path_length) {
    Failure fault{.status = Status::path_length_exceeded,
                  .position = issuer.facts().position,
                  .expected = {issuer.facts().max_path_length},
                  .found = {static_cast<std::int64_t>(below)}};
    set_name(fault.expected, issuer.subject());
    return note(fault);
  }
  if (checks_ == max_signature_checks) {
    hit_limit_ = true;
    return give_up();
  }
  ++checks_;

  // Both certificates were checked to have a listed key type and hash.
  const PublicKeyInfo key = PublicKeyInfo::parse(issuer.public_key()).value();
  const SignatureAlgorithm algorithm = child.facts().signature_algorithm;
  const Status started =
      listed_scheme(policy_.schemes, key.type)
          ->start_check(*check_, {key, algorithm, *listed_hash(policy_.schemes, algorithm.hash),
                                  child.digest(), child.signature(), route_});
  if (started != Status::ok) (void)fail({started});
}

void ChainVerifier::finish_check(Status result) {
  if (result == Status::ok) {
    if (trying_ == an_anchor) return succeed();
    path_[path_size_++] = {trying_};
  } else if (is_engine_trouble(result)) {
    (void)fail({result});
  } else if (is_wrong_signature(result)) {
    note_bad_link(Status::certificate_signature_invalid, summary_at(path_[path_size_ - 1].summary));
  } else {  // The issuer's key is unsound.
    note({result,
          trying_ == an_anchor ? Failure::trust_anchor : summary_at(trying_).facts().position});
  }
}

// RFC 4158, 5.2: a path that repeats a name with its key has a shorter one inside it.
bool ChainVerifier::is_on_path(const Summary& summary) const {
  for (std::size_t i = 0; i < path_size_; ++i) {
    const Summary member = summary_at(path_[i].summary);
    if (same_bytes(member.subject(), summary.subject()) &&
        same_bytes(member.public_key(), summary.public_key())) {
      return true;
    }
  }
  return false;
}

// Those that count against a path length constraint (RFC 5280, 4.2.1.9).
std::size_t ChainVerifier::intermediates_on_path() const {
  std::size_t count = 0;
  for (std::size_t i = 1; i < path_size_; ++i) {
    if (!summary_at(path_[i].summary).facts().is_self_issued) ++count;
  }
  return count;
}

// The fault reported is the one that stopped the path that got furthest.
void ChainVerifier::note(const Failure& failure) {
  const unsigned rank = path_size_ * weight_count + weight_of(failure.status);
  if (rank <= failure_rank_) return;
  failure_rank_ = static_cast<std::uint8_t>(rank);
  failure_ = failure;
  refused_subject_ = 0;
}

void ChainVerifier::note_bad_link(Status status, const Summary& child) {
  Failure fault{status, child.facts().position};
  set_name(fault.expected, child.issuer());
  set_name(fault.found, status == Status::wrong_issuer_key ? child.issuer() : child.subject());
  note(fault);
}

void ChainVerifier::note_dead_end(const Summary& child) {
  if (refused_subject_ == detail::fingerprint(child.issuer())) return note(failure_);
  Failure fault{.position = child.facts().position};
  set_missing_anchor(fault,
                     child.facts().is_self_issued ? Status::untrusted_root : Status::unknown_issuer,
                     child.issuer(), policy_.anchors);
  note(fault);
}

void ChainVerifier::succeed() {
  const Bytes key = summary_at(0).public_key();
  copy_bytes(key, workspace_);
  used_ = key.size();
  failure_ = {};
  state_ = State::verified;
}

void ChainVerifier::give_up() {
  if (hit_limit_) {
    failure_ = {Status::chain_too_complex};
  } else if (left_out_ != 0) {
    const std::size_t needed =
        left_out_ + std::max(workspace_.size(), verify_workspace_for(policy_.schemes));
    failure_ = {.status = Status::workspace_too_small,
                .expected = {static_cast<std::int64_t>(needed)},
                .found = {static_cast<std::int64_t>(workspace_.size())}};
  }
  state_ = State::failed;
}

}  // namespace ferrule::pki
