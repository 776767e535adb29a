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
class Path;
class Summary;
}  // namespace detail

// Takes a chain one certificate at a time and keeps a summary of each in the workspace, so the
// chain need never be in memory whole. After the leaf, order, duplicates and extras do not matter.
class ChainVerifier {
 public:
  static constexpr std::size_t max_certificates = 64;  // Different ones; more are left out.
  static constexpr std::size_t max_path_size = 10;     // With the leaf, without the anchor.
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

  // The leaf comes first. Nothing kept points into `der`, which lies outside the workspace, or at
  // the end of spare(); all of spare() may be overwritten. A fault in the leaf, the name or the
  // policy is returned at once and ends the verification. A fault in any other certificate, or
  // lack of room, is reported by poll(), and only if there is no path without it.
  Status add(Bytes der);
  // In place of add(), for a certificate that the caller had no room to put together in spare().
  void leave_out(std::size_t der_size);

  // After the last certificate. These are as task.hpp says, but that poll() sets itself a budget of
  // one step, and so finishes at most one signature check.
  Status poll();
  Status poll(WorkBudget& budget) { return advance(budget, /*waits=*/false); }
  Status wait();

  // The end of the workspace that is not in use: none while poll() is pending, and after success
  // all but the leaf's key, which is at least verify_workspace_for(policy.schemes).
  MutableBytes spare() const;

  // After success; until then it is of unknown type. It points into the workspace.
  PublicKeyInfo leaf_key() const;
  // Once add(), poll() or wait() has given a failure or the verdict.
  const Failure& failure() const { return failure_; }

 private:
  friend class detail::Path;

  static constexpr std::size_t usual_summary_size = 416;
  static constexpr std::size_t usual_extension_size = 192;
  static constexpr std::size_t usual_signed_part_size = 256;  // Beyond what a summary has of it.

  // The room that the search needs beside the summaries.
  static constexpr std::size_t task_size(SignatureSchemes schemes, const PathChecks& checks) {
    std::size_t largest = 0;
    for (const detail::PathCheck* check : detail::each_of(checks)) {
      if (check != nullptr && check->workspace_size > largest) largest = check->workspace_size;
    }
    return verify_workspace_for(schemes) + largest;
  }

  enum class State : std::uint8_t { collecting, searching, verified, failed };

  // One certificate of the path being tried, and where the search for its issuer has got to: an
  // offset into the anchors, and past their end an offset into the summaries.
  struct Step {
    std::uint32_t summary = 0;
    std::uint32_t next_candidate = 0;
  };
  static constexpr std::uint32_t an_anchor = UINT32_MAX;

  std::uint16_t next_position();
  Status check_setup();
  Status add_leaf(Bytes der);
  Status add_extra(Bytes der, std::uint16_t position);
  std::size_t first_wanting(std::uint32_t issuer) const;
  bool is_kept(const detail::Summary& summary) const;
  Status keep(const Certificate& certificate, std::uint16_t position, bool may_issue);
  detail::Summary summary_at(std::size_t offset) const;
  Status fail(const Failure& failure);

  Status advance(WorkBudget& budget, bool waits);
  void begin_search();
  bool try_next_candidate();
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
  std::uint8_t kept_ = 0;
  std::uint8_t path_size_ = 0;
  std::uint8_t checks_ = 0;
  std::uint8_t path_checks_begun_ = 0;  // On the path that has reached an anchor.
  std::uint8_t failure_rank_ = 0;
  std::uint16_t added_ = 0;
  std::uint16_t met_other_key_ = 0;  // A bit for each step whose issuer has a namesake.
  std::size_t used_ = 0;
  std::size_t left_out_ = 0;           // The further room that would have kept every certificate.
  std::uint32_t refused_subject_ = 0;  // A fingerprint, of the extra that `failure_` is about.
  std::uint32_t trying_ = 0;           // The summary whose key `check_` is using, or `an_anchor`.
  std::uint32_t anchor_ = 0;           // The offset of the anchor that was last tried.
  std::array<Step, max_path_size> path_{};
  std::optional<Task> check_;
  Failure failure_;
};

// The same in one call, for a chain that is in memory, leaf first.
Status verify_chain(const ChainPolicy& policy, PeerName name, Bundle chain, MutableBytes workspace,
                    Failure* failure = nullptr, Route route = {});
Status verify_chain(const ChainPolicy& policy, AnyName name, Bundle chain, MutableBytes workspace,
                    Failure* failure = nullptr, Route route = {});

}  // namespace ferrule::pki
