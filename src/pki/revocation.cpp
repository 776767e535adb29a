// Checks each certificate of a path against the CRLs, from the top down (RFC 5280, 6.3).
//
// A list counts if it is in the name of the certificate's issuer and signed by a key of that name:
// one higher on the path, or a delegate. A delegate is any other certificate of the chain that a CA
// higher on the path has issued and not revoked. CAs make them to change keys, or to keep their own
// key offline.
#include "base/memory.hpp"
#include "pki/crl_search.hpp"
#include "pki/failure_text.hpp"
#include "pki/names.hpp"

namespace ferrule::pki::detail {
namespace {

class RevocationCheck {
 public:
  explicit RevocationCheck(ChainVerifier& verifier)
      : path_{verifier}, task_{path_.signature_workspace()}, link_{path_.size() - 1} {}

  Status poll(WorkBudget& budget) { return advance(budget, /*waits=*/false); }
  Status wait() {
    WorkBudget unlimited;
    return advance(unlimited, /*waits=*/true);
  }

 private:
  enum class Stage : std::uint8_t {
    next_link,
    asking_path,
    finding_delegate,
    finding_its_issuer,
    verifying_delegate,
    vetting_delegate,
  };

  Status advance(WorkBudget& budget, bool waits) {
    while (!budget.is_spent()) {
      if (task_.is_running()) {
        signature_ = waits ? task_.wait() : task_.poll(budget);
        if (signature_ == Status::pending) break;
        budget.spend(WorkBudget::step_cycles);
        continue;
      }
      budget.spend(cycles_per_check_step);
      const Status status = step(std::exchange(signature_, Status::wrong_state));
      if (status != Status::pending) return status;
    }
    return Status::pending;
  }

  // `signature` is the result of the task, if the step before started one.
  Status step(Status signature) {
    if (search_) return continue_search(signature);
    switch (stage_) {
      case Stage::next_link: return next_link();
      case Stage::asking_path: return ask_path();
      case Stage::finding_delegate: return find_delegate();
      case Stage::finding_its_issuer: return find_delegates_issuer();
      case Stage::verifying_delegate: return finish_delegates_signature(signature);
      case Stage::vetting_delegate: break;
    }
    return vet_delegate();
  }

  Status go_to(Stage stage) {
    stage_ = stage;
    return Status::pending;
  }

  Status continue_search(Status signature) {
    const Status status = search_->step(signature);
    if (status == Status::pending) return status;
    search_.reset();
    if (status == Status::ok) return Status::pending;
    // A revoked delegate is only one key less to ask.
    if (stage_ == Stage::vetting_delegate && status == Status::certificate_revoked) {
      return go_to(Stage::finding_delegate);
    }
    return path_.refuse(fault_);
  }

  Status next_link() {
    if (link_ == 0) return Status::ok;
    member_ = link_--;
    findings_ = {};
    fault_ = {};
    return go_to(Stage::asking_path);
  }

  // Starts a search with the next key on the path that has the name of the subject's issuer.
  bool ask_next_member(const Summary& subject, CrlFindings& findings) {
    while (member_ < path_.size()) {
      const Summary member = path_[member_++];
      if (!same_name(member.subject(), subject.issuer())) continue;
      search_.emplace(path_, task_, subject, member, findings, fault_);
      return true;
    }
    return false;
  }

  Status ask_path() {
    if (ask_next_member(path_[link_], findings_)) return Status::pending;
    candidates_ = findings_.met_other_key ? path_.extras() : Bytes{};
    return go_to(Stage::finding_delegate);
  }

  Status find_delegate() {
    if (candidates_.empty()) return conclude();
    delegate_ = candidates_;
    const Summary delegate{delegate_};
    candidates_ = candidates_.subspan(delegate.stored_size());
    const Summary issuer = path_[link_ + 1];
    if (!delegate.facts().may_sign_crls || !same_name(delegate.subject(), issuer.subject()) ||
        same_bytes(delegate.public_key(), issuer.public_key())) {
      return Status::pending;
    }
    member_ = link_ + 1;
    return go_to(Stage::finding_its_issuer);
  }

  Status find_delegates_issuer() {
    if (member_ == path_.size()) return go_to(Stage::finding_delegate);
    const Summary delegate{delegate_};
    const Summary member = path_[member_++];
    if (!same_name(member.subject(), delegate.issuer()) || !delegate.seal().may_be_from(member)) {
      return Status::pending;
    }
    if (!path_.may_check_signature()) return path_.refuse({Status::chain_too_complex});
    const Status started =
        delegate.seal().start_check(task_, member, path_.policy().schemes, path_.route());
    return started == Status::ok ? go_to(Stage::verifying_delegate) : path_.refuse({started});
  }

  Status finish_delegates_signature(Status result) {
    if (is_engine_trouble(result)) return path_.refuse({result});
    if (result != Status::ok) return go_to(Stage::finding_its_issuer);
    member_ = link_ + 1;
    delegates_findings_ = {};
    return go_to(Stage::vetting_delegate);
  }

  Status vet_delegate() {
    const Summary delegate{delegate_};
    if (ask_next_member(delegate, delegates_findings_)) return Status::pending;
    if (suffice(delegates_findings_, /*for_leaf=*/false)) {
      search_.emplace(path_, task_, path_[link_], delegate, findings_, fault_);
    } else if (!delegates_findings_.met_unusable) {
      note_missing_list(delegate);
    }
    return go_to(Stage::finding_delegate);
  }

  bool suffice(const CrlFindings& findings, bool for_leaf) const {
    using Required = Revocation::Required;
    const Required required = path_.policy().checks.revocation->required();
    const bool needs_list = required == Required::all || (required == Required::leaf && for_leaf);
    return findings.cleared == all_reasons || (!needs_list && !findings.met_unusable);
  }

  Status conclude() {
    if (suffice(findings_, link_ == 0)) return go_to(Stage::next_link);
    if (!findings_.met_unusable) note_missing_list(path_[link_]);
    return path_.refuse(fault_);
  }

  void note_missing_list(const Summary& subject) {
    fault_ = {Status::crl_missing, subject.facts().position};
    set_name(fault_.expected, subject.issuer());
    if (points_to_indirect_crl(subject)) {
      fault_.status = Status::unsupported_crl;
      ValueText { fault_.found } -> add("a pointer to an indirect CRL");
    } else {
      set_name(fault_.found, subject.subject());
    }
  }

  Path path_;
  Task task_;
  Stage stage_ = Stage::next_link;
  Status signature_ = Status::wrong_state;
  std::size_t link_;        // The place on the path of the certificate in question.
  std::size_t member_ = 0;  // And that of the next CA to try.
  Bytes delegate_;          // A stored summary.
  Bytes candidates_;        // Those after it.
  CrlFindings findings_;
  CrlFindings delegates_findings_;
  Failure fault_;
  std::optional<CrlSearch> search_;
};
static_assert(Task::workspace_for<RevocationCheck> <= Revocation{Bundle{}}.workspace_size);

}  // namespace

Status start_revocation(Task& task, ChainVerifier& verifier) {
  return task.start<RevocationCheck>(verifier);
}

}  // namespace ferrule::pki::detail
