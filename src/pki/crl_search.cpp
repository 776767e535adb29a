#include "pki/crl_search.hpp"

#include "ferrule/crypto/operation.hpp"
#include "pki/calendar.hpp"
#include "pki/certificate_checks.hpp"
#include "pki/failure_text.hpp"
#include "pki/oid.hpp"
#include "pki/text_parts.hpp"

namespace ferrule::pki::detail {
namespace {

constexpr std::size_t crl_bytes_per_step = 512;
constexpr unsigned crl_entries_per_step = 16;

// Serial numbers may have needless leading zeros, which a list need not repeat.
Bytes without_padding(Bytes integer) {
  while (integer.size() > 1 && integer[0] == 0 && integer[1] < 0x80) integer = integer.subspan(1);
  return integer;
}

bool same_integer(Bytes left, Bytes right) {
  return same_bytes(without_padding(left), without_padding(right));
}

}  // namespace

CrlSearch::CrlSearch(Path& path, Task& task, const Summary& subject, const Summary& signer,
                     CrlFindings& findings, Failure& fault)
    : path_{path},
      task_{task},
      subject_{subject},
      signer_{signer},
      findings_{findings},
      fault_{fault} {}

Status CrlSearch::step(Status signature) {
  switch (stage_) {
    case Stage::choosing: return choose_list();
    case Stage::hashing: return hash_piece();
    case Stage::verifying: return finish_signature(signature);
    case Stage::reading: break;
  }
  return read_entries();
}

Status CrlSearch::choose_list() {
  offset_ = next_offset_;
  const Bytes der =
      Bundle{path_.policy().checks.revocation->lists().der().subspan(offset_)}.front();
  if (der.empty()) return met_hold_ ? Status::certificate_revoked : Status::ok;
  next_offset_ += static_cast<std::uint32_t>(der.size());

  // One that cannot be read may be the one that matters.
  const Result<Crl> crl = Crl::parse(der);
  if (!crl) return stop_at_malformed();
  crl_ = crl.value();
  if (!same_name(crl_.issuer, subject_.issuer())) return Status::pending;
  const Result<Reasons> reasons = reasons_covered(crl_, subject_);
  if (!reasons) return stop_at_malformed();
  reasons_ = reasons.value();
  if (reasons_ == 0) return Status::pending;

  if (!crl_.unsupported_extension.empty()) return stop_at_extension(crl_.unsupported_extension);
  if (Failure fault = about_list(Status::ok); (fault.status = check_usable(fault)) != Status::ok) {
    return pass_over(fault);
  }
  unread_ = crl_.signed_part;
  if (crl_.signature_algorithm.kind == SignatureKind::ed25519) return start_signature(unread_);
  hash_.emplace(*listed_hash(path_.policy().schemes, crl_.signature_algorithm),
                ferrule::detail::hashing_route(path_.route()), unread_.size());
  stage_ = Stage::hashing;
  return Status::pending;
}

Status CrlSearch::check_usable(Failure& fault) {
  if (listed_hash(path_.policy().schemes, crl_.signature_algorithm) == nullptr) {
    return Status::crl_algorithm_refused;
  }
  if (!seal().may_be_from(signer_)) return Status::crl_signer_unknown;
  if (!signer_.facts().may_sign_crls) {
    fault.position = signer_.facts().position;
    fault.found = fault.expected;
    ValueText { fault.expected } -> add("cRLSign");
    return Status::wrong_key_usage;
  }
  const bool expired = path_.now().earliest > crl_.next_update;
  if (!expired && path_.now().latest >= crl_.this_update) return Status::ok;
  fault.expected.number = expired ? crl_.next_update : crl_.this_update;
  fault.found.number = path_.now().earliest;
  return expired ? Status::crl_expired : Status::crl_not_yet_valid;
}

Status CrlSearch::hash_piece() {
  const std::size_t size =
      unread_.size() < crl_bytes_per_step ? unread_.size() : crl_bytes_per_step;
  hash_->update(unread_.first(size));
  unread_ = unread_.subspan(size);
  if (!unread_.empty()) return Status::pending;

  if (const Status hashed = hash_->finish(digest_); hashed != Status::ok) return stop({hashed});
  return start_signature(Bytes{digest_}.first(hash_->algorithm().digest_size));
}

Status CrlSearch::start_signature(Bytes digest) {
  Seal whole = seal();
  whole.digest = digest;
  const Status status = whole.start_check(task_, signer_, path_.policy().schemes, path_.route());
  stage_ = Stage::verifying;
  return status == Status::ok ? Status::pending : stop({status});
}

Status CrlSearch::finish_signature(Status result) {
  if (is_engine_trouble(result)) return stop({result});
  if (result != Status::ok) return pass_over(about_list(Status::crl_signature_invalid));
  unread_ = crl_.entries;
  stage_ = Stage::reading;
  return Status::pending;
}

// RFC 5280, 5.3: one entry with an unknown critical extension spoils the list for all.
Status CrlSearch::read_entries() {
  Reader entries{unread_};
  for (unsigned count = 0; count < crl_entries_per_step && !entries.empty(); ++count) {
    const CrlEntry entry = read_crl_entry(entries);
    if (entries.status() != Status::ok) return stop_at_malformed();
    if (!entry.unsupported_extension.empty()) return stop_at_extension(entry.unsupported_extension);
    if (!same_integer(entry.serial_number, subject_.serial_number())) continue;

    Failure fault = about_list(Status::certificate_revoked);
    Reader time{entry.time.encoding};
    fault.found.number = read_time(time);
    set_name(fault.found, subject_.subject());
    if (!entry.is_on_hold) return stop(fault);
    // A delta CRL further on might lift it, and would then be the thing to report.
    met_hold_ = true;
    fault_ = fault;
  }
  unread_ = entries.unread();
  if (unread_.empty()) {
    findings_.cleared |= reasons_;
    stage_ = Stage::choosing;
  }
  return Status::pending;
}

Seal CrlSearch::seal() const {
  return {crl_.signature_algorithm, fingerprint(crl_.authority_key_id), {}, crl_.signature};
}

Failure CrlSearch::about_list(Status status) const {
  Failure fault{status, subject_.facts().position};
  set_name(fault.expected, crl_.issuer);
  return fault;
}

// Another list, or another key, may do instead.
Status CrlSearch::pass_over(const Failure& fault) {
  const auto is_about_key = [](Status status) {
    return status == Status::crl_signer_unknown || status == Status::crl_signature_invalid;
  };
  findings_.met_unusable = true;
  // A key that may not sign lists has probably left that to another.
  if (is_about_key(fault.status) || fault.status == Status::wrong_key_usage) {
    findings_.met_other_key = true;
  }
  if (fault_.status == Status::ok || fault_.status == Status::crl_signer_unknown ||
      (is_about_key(fault_.status) && !is_about_key(fault.status))) {
    fault_ = fault;
  }
  stage_ = Stage::choosing;
  return Status::pending;
}

Status CrlSearch::stop(const Failure& fault) {
  fault_ = fault;
  return fault.status;
}

Status CrlSearch::stop_at_malformed() {
  return stop({.status = Status::crl_malformed, .offset = offset_});
}

Status CrlSearch::stop_at_extension(Bytes identifier) {
  Failure fault = about_list(Status::unsupported_crl);
  const unsigned number = oid::under(oid::extension_arc, identifier);
  if (number == oid::ce::delta_crl_indicator) {
    ValueText { fault.found } -> add("a delta CRL");
  } else if (number == oid::ce::certificate_issuer) {
    ValueText { fault.found } -> add("an indirect CRL");
  } else {
    add_oid(
        ValueText { fault.found } -> add("the critical extension "), identifier);
  }
  return stop(fault);
}

}  // namespace ferrule::pki::detail
