// Builds and checks a path from a peer's certificate to a trust anchor (RFC 5280, 6).
#pragma once

#include <optional>

#include "ferrule/pki/bundle.hpp"
#include "ferrule/pki/failure.hpp"
#include "ferrule/pki/path_checks.hpp"
#include "ferrule/pki/peer_name.hpp"
#include "ferrule/pki/signature_scheme.hpp"

namespace ferrule::pki {

// What a chain must satisfy. All that it points to must outlive its verifiers.
struct ChainPolicy {
  TrustAnchors anchors;
  // Certificates may combine the key type of any of these with the hash of any.
  SignatureSchemes schemes;
  TimePolicy time;
  Purpose purpose = Purpose::server;
  PathChecks checks{};  // Name constraints, pins and CRLs.
};

namespace detail {
class Intake;
class Path;
class Summary;
}  // namespace detail

// Takes a chain one certificate at a time and keeps a summary of each in the workspace, so the
// chain need never be in memory whole. After the leaf, order, duplicates and extras do not matter.
//
// To keep every call short, drive it like this, with a fresh budget for each poll:
//
//   for each certificate, the leaf first:
//     start_add(der)                     Anything but ok ends the verification.
//     poll_add(budget) while pending     Keep `der` unchanged, and use no spare(), until then.
//                                        Ok means only "taken"; anything else ends it.
//   poll(budget) while pending           Ok means that the chain is verified.
//
// Where time does not matter, add(der) stands for the first two calls and wait() for the last.
class ChainVerifier {
 public:
  static constexpr std::size_t max_chain_length = 256;  // With duplicates and extras.
  static constexpr std::size_t max_certificates = 64;   // Different ones; more are left out.
  static constexpr std::size_t max_path_size = 10;      // With the leaf, without the anchor.
  static constexpr std::size_t max_signature_checks = 32;

  // Enough for this many certificates with the largest keys of `schemes` and names of usual size.
  static constexpr std::size_t workspace_for(SignatureSchemes schemes, std::size_t certificates,
                                             const PathChecks& checks = {}) {
    std::size_t largest = 0;
    bool keeps_signed_parts = false;
    for (const SignatureScheme* scheme : schemes) {
      if (scheme->kind == SignatureKind::ed25519) keeps_signed_parts = true;
      if (scheme->max_signature_size > largest) largest = scheme->max_signature_size;
    }
    std::size_t summary = usual_summary_size + 2 * largest;
    if (checks.name_constraints != nullptr) summary += usual_extension_size;
    if (checks.revocation != nullptr) summary += usual_extension_size;
    if (keeps_signed_parts) summary += usual_signed_part_size;
    return task_size(schemes, checks) + certificates * summary;
  }

  // The policy is copied. The name's text must last until the leaf has been added.
  ChainVerifier(const ChainPolicy& policy, PeerName name, MutableBytes workspace, Route route = {});
  ChainVerifier(const ChainPolicy& policy, AnyName name, MutableBytes workspace, Route route = {});
  ChainVerifier(const ChainVerifier&) = delete;
  ChainVerifier& operator=(const ChainVerifier&) = delete;

  // The leaf comes first. `der` lies outside the workspace, or at the end of spare(); all of
  // spare() may be overwritten. Once it has been taken, nothing kept points into it. A fault in the
  // leaf, the name or the policy is returned here and ends the verification. A fault in any other
  // certificate, or lack of room, is reported by poll(), and only if there is no path without it.
  Status add(Bytes der);
  // The same in steps. The start does no long work, and gives wrong_state while another certificate
  // is being taken. The poll is pending only with its budget spent, and ok when nothing is left.
  Status start_add(Bytes der);
  Status poll_add(WorkBudget& budget);
  // In place of add(), for a certificate that the caller had no room to put together in spare().
  void leave_out(std::size_t der_size);

  // After the last certificate has been started; these first finish taking it, and no other can be
  // added later. They are as task.hpp says, but that poll() sets itself a budget of one step.
  Status poll();
  Status poll(WorkBudget& budget) { return advance(budget, /*waits=*/false); }
  Status wait();

  // The part of the workspace that is not in use: none while a poll is pending, and after success
  // all but the leaf's key, which is at least verify_workspace_for(policy.schemes).
  MutableBytes spare() const;

  // After success; until then it is of unknown type. It points into the workspace.
  PublicKeyInfo leaf_key() const;
  // Once any call has given a failure or the verdict.
  const Failure& failure() const { return failure_; }

 private:
  friend class detail::Intake;
  friend class detail::Path;

  static constexpr std::size_t usual_summary_size = 416;
  static constexpr std::size_t usual_extension_size = 192;
  static constexpr std::size_t usual_signed_part_size = 256;  // Beyond what a summary has of it.

  // The end of the workspace holds the state of the certificate that is being taken.
  static constexpr std::size_t intake_size =
      sizeof(Hash) + sizeof(Certificate) + max_digest_size + 16 + 12 * sizeof(void*);

  // The room that is needed beside the summaries.
  static constexpr std::size_t task_size(SignatureSchemes schemes, const PathChecks& checks) {
    std::size_t largest = 0;
    for (const detail::PathCheck* check : detail::each_of(checks)) {
      if (check != nullptr && check->workspace_size > largest) largest = check->workspace_size;
    }
    const std::size_t search_size = verify_workspace_for(schemes) + largest;
    return search_size > intake_size ? search_size : intake_size;
  }

  enum class State : std::uint8_t { collecting, adding, searching, verified, failed };

  // One certificate of the path being tried, and where the search for its issuer has got to: an
  // offset into the anchors, and past their end an offset into the summaries.
  struct Step {
    std::uint32_t summary = 0;
    std::uint32_t next_candidate = 0;
  };
  static constexpr std::uint32_t an_anchor = UINT32_MAX;

  std::uint16_t next_position();
  Status check_setup();
  MutableBytes room_before_intake() const;
  detail::Summary summary_at(std::size_t offset) const;
  Status fail(const Failure& failure);

  Status advance(WorkBudget& budget, bool waits);
  void begin_search();
  std::uint32_t try_next_candidate();
  std::uint32_t try_next_anchors(Step& step, const detail::Summary& child);
  void try_anchor(const detail::Summary& child, Bytes der);
  void try_issuer(const detail::Summary& child, const detail::Summary& issuer);
  bool count_signature_check();
  void finish_check(Status result);
  void start_path_check();
  void finish_path_check(Status result);
  bool is_on_path(const detail::Summary& summary) const;
  std::size_t intermediates_on_path() const;
  void note(const Failure& failure);
  void note(const Failure& failure, unsigned rank);
  void note_bad_link(Status status, const detail::Summary& child);
  void note_dead_end(const detail::Summary& child);
  void succeed();
  void give_up();

  ChainPolicy policy_;
  std::optional<PeerName> name_;
  MutableBytes workspace_;
  Route route_;
  TimePolicy::Reading now_{};

  State state_ = State::collecting;
  bool leaf_is_anchor_ = false;
  bool hit_limit_ = false;
  bool issuer_name_matches_ = false;  // Of the next candidate.
  std::uint8_t kept_ = 0;
  std::uint8_t path_size_ = 0;
  std::uint8_t checks_ = 0;
  std::uint8_t path_checks_begun_ = 0;  // On the path that has reached an anchor.
  std::uint8_t failure_rank_ = 0;
  Status outcome_ = Status::pending;  // Of a check that has ended, until it is acted on.
  std::uint16_t added_ = 0;
  std::uint16_t met_other_key_ = 0;  // A bit for each step whose issuer has a namesake.
  std::uint32_t anchor_count_ = 0;
  std::size_t used_ = 0;
  std::size_t left_out_ = 0;           // The further room that would have kept every certificate.
  std::uint32_t refused_subject_ = 0;  // A fingerprint, of the extra that `failure_` is about.
  std::uint32_t trying_ = 0;           // The summary whose key `task_` is using, or `an_anchor`.
  std::uint32_t anchor_ = 0;           // The offset of the anchor that was last tried.
  std::array<Step, max_path_size> path_{};
  std::optional<Task> task_;
  Failure failure_;
};

// The same in one call, for a chain that is in memory, leaf first.
Status verify_chain(const ChainPolicy& policy, PeerName name, Bundle chain, MutableBytes workspace,
                    Failure* failure = nullptr, Route route = {});
Status verify_chain(const ChainPolicy& policy, AnyName name, Bundle chain, MutableBytes workspace,
                    Failure* failure = nullptr, Route route = {});

}  // namespace ferrule::pki
