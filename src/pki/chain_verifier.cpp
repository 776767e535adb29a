// The verifier's outside. intake.cpp takes each certificate, and path_search.cpp goes on from
// there.
#include "ferrule/pki/chain_verifier.hpp"

#include "base/memory.hpp"
#include "pki/certificate_parts.hpp"
#include "pki/failure_text.hpp"
#include "pki/intake.hpp"

namespace ferrule::pki {
namespace {

bool has_a_certificate(const TrustAnchors& anchors) {
  for (const Bytes anchor : anchors) {
    if (!subject_of(anchor).empty()) return true;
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
  FERRULE_TRY(start_add(der));
  WorkBudget unlimited;
  return poll_add(unlimited);
}

Status ChainVerifier::start_add(Bytes der) {
  static_assert(Task::workspace_for<detail::Intake> <= intake_size);
  if (state_ == State::failed) return failure_.status;
  if (state_ != State::collecting) return Status::wrong_state;
  const MutableBytes intake_room = workspace_.subspan(used_ + spare().size());
  if (overlap(der, workspace_.first(used_)) || overlap(der, intake_room)) {
    return fail({Status::buffers_overlap});
  }
  if (added_ == 0) FERRULE_TRY(check_setup());
  if (added_ >= max_chain_length) return fail({Status::chain_too_complex});
  if (leaf_is_anchor_ && kept_ != 0) return Status::ok;
  // Without the leaf, only the room needed is still of interest.
  if (intake_room.size() < intake_size || (added_ != 0 && kept_ == 0)) {
    leave_out(der.size());
    return Status::ok;
  }
  state_ = State::adding;
  return task_.emplace(intake_room).start<detail::Intake>(*this, der, next_position());
}

Status ChainVerifier::poll_add(WorkBudget& budget) {
  if (state_ == State::failed) return failure_.status;
  if (state_ == State::collecting) return Status::ok;
  if (state_ != State::adding) return Status::wrong_state;
  const Status status = task_->poll(budget);
  if (status == Status::ok) state_ = State::collecting;
  return status;
}

void ChainVerifier::leave_out(std::size_t der_size) {
  if (state_ != State::collecting) return;
  next_position();
  left_out_ += der_size + detail::Summary::max_growth;
}

MutableBytes ChainVerifier::spare() const {
  if (state_ == State::adding || state_ == State::searching) return {};
  return state_ == State::collecting ? room_before_intake() : workspace_.subspan(used_);
}

MutableBytes ChainVerifier::room_before_intake() const {
  const MutableBytes unused = workspace_.subspan(used_);
  return unused.first(unused.size() > intake_size ? unused.size() - intake_size : 0);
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
    set_text(failure_.found, [&](Text& text) { text.escaped(bytes_of(name_->text())); });
    failure_.status = name_->status();
    return fail(failure_);
  }
  if (!has_a_certificate(policy_.anchors)) return fail({Status::no_trust_anchors});
  now_ = policy_.time.read();
  if (now_.status == Status::ok) return Status::ok;
  return fail({.status = now_.status, .expected = {now_.earliest}, .found = {now_.latest}});
}

detail::Summary ChainVerifier::summary_at(std::size_t offset) const {
  return detail::Summary{workspace_.subspan(offset)};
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
