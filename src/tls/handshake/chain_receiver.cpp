// Receives the peer's Certificate (RFC 8446, 4.4.2, and RFC 5246, 7.4.2). The chain passes through
// one certificate at a time, so it may be larger than any buffer.
#include <algorithm>

#include "tls/handshake/peer_proof.hpp"

namespace ferrule::tls::detail {
namespace {

pki::ChainVerifier verifier_for(Handshake& handshake) {
  pki::ChainPolicy policy = handshake.settings.trust.policy();
  policy.purpose = handshake.traffic.is_client() ? pki::Purpose::server : pki::Purpose::client;
  const MutableBytes workspace = handshake.scratch.unused();
  const std::optional<pki::PeerName>& name = handshake.peer.name;
  if (name) return {policy, *name, workspace, handshake.channel.route};
  return {policy, pki::any_name, workspace, handshake.channel.route};
}

// It uses all of the unused scratch, and leaves the leaf's key at the start of that.
class PeerChain {
 public:
  explicit PeerChain(Handshake& handshake)
      : handshake_{handshake},
        messages_{handshake.channel.messages},
        chain_{verifier_for(handshake)} {}

  Status poll() {
    while (state_ != nullptr) {
      FERRULE_TRY(handshake_.catch_up());
      FERRULE_TRY(handshake_.channel.check_budget());
      FERRULE_TRY((this->*state_)());
    }
    return Status::ok;
  }

 private:
  using State = Status (PeerChain::*)();

  Status go_to(State state) {
    state_ = state;
    return Status::ok;
  }

  Result<std::uint32_t> read_number(std::size_t size) {
    const Result<Bytes> bytes = messages_.take_small(size);
    FERRULE_TRY(bytes.status());
    handshake_.transcript.add(bytes.value());
    return Reader{bytes.value()}.number(size);
  }

  Status from_chain(Status status) {
    if (handshake_.channel.from_task(status) == Status::ok || status == Status::pending) {
      return status;
    }
    const pki::Failure& failure = chain_.failure();
    if (status == Status::workspace_too_small) {
      return handshake_.scratch.short_by(
          static_cast<std::size_t>(failure.expected.number - failure.found.number));
    }
    handshake_.channel.failure.chain = failure;
    return status;
  }

  // In version 1.3 an empty request context comes first. The list is all the rest.
  Status read_list_size() {
    constexpr std::uint32_t context_bits = 0xff000000;
    const Result<std::uint32_t> size = read_number(is_13(handshake_.channel.version) ? 4 : 3);
    FERRULE_TRY(size.status());
    if ((size.value() & context_bits) != 0) return Status::field_invalid;
    if (size.value() != messages_.remaining()) return Status::message_malformed;
    if (size.value() != 0) return go_to(&PeerChain::read_entry_size);

    if (handshake_.traffic.is_client()) return Status::peer_sent_no_certificate;
    if (!handshake_.peer.may_be_anonymous) return Status::client_certificate_required;
    state_ = nullptr;
    return messages_.end();
  }

  Status read_entry_size() {
    const Result<std::uint32_t> size = read_number(3);
    FERRULE_TRY(size.status());
    if (size.value() == 0) return Status::message_malformed;
    entry_left_ = size.value();
    return go_to(&PeerChain::read_der);
  }

  Status read_der() {
    const Result<Bytes> der = messages_.take(entry_left_, chain_.spare());
    if (der.status() == Status::scratch_too_small) {
      if (position_ == 0) return handshake_.scratch.short_by(entry_left_ - chain_.spare().size());
      chain_.leave_out(entry_left_);  // The path may not need it.
      return go_to(&PeerChain::skip_der);
    }
    FERRULE_TRY(der.status());
    der_ = der.value();
    handshake_.transcript.add(der_);
    return go_to(&PeerChain::show_der);
  }

  Status skip_der() {
    const Result<Bytes> piece = messages_.take_some(entry_left_);
    FERRULE_TRY(piece.status());
    handshake_.transcript.add(piece.value());
    entry_left_ -= piece->size();
    return entry_left_ == 0 ? go_to(&PeerChain::end_entry) : Status::ok;
  }

  Status show_der() {
    const CertificateObserver& observer = handshake_.settings.observer;
    if (observer.see != nullptr) observer.see(observer.context, position_, der_);
    if (position_ == 0 && handshake_.peer.fingerprint != nullptr) unhashed_ = der_;
    return go_to(&PeerChain::fingerprint_der);
  }

  Status fingerprint_der() {
    constexpr std::size_t step_size = 3072;  // SHA-256 does this much in a step.
    if (!unhashed_.empty()) {
      const Bytes slice = unhashed_.first(std::min(unhashed_.size(), step_size));
      handshake_.peer.fingerprint->running.update(slice);
      handshake_.channel.budget.spend(WorkBudget::step_cycles / 2);
      unhashed_ = unhashed_.subspan(slice.size());
      return Status::ok;
    }
    state_ = &PeerChain::add_der;
    return from_chain(chain_.start_add(der_));
  }

  Status add_der() {
    FERRULE_TRY(from_chain(chain_.poll_add(handshake_.channel.budget)));
    return go_to(&PeerChain::end_entry);
  }

  // No extension was asked for, so there may be none.
  Status end_entry() {
    if (is_13(handshake_.channel.version)) {
      const Result<std::uint32_t> size = read_number(2);
      FERRULE_TRY(size.status());
      if (size.value() > messages_.remaining()) return Status::message_malformed;
      if (size.value() != 0) return Status::extension_not_offered;
    }
    ++position_;
    if (messages_.remaining() != 0) return go_to(&PeerChain::read_entry_size);
    state_ = &PeerChain::verify;
    return messages_.end();
  }

  Status verify() {
    FERRULE_TRY(from_chain(chain_.poll(handshake_.channel.budget)));
    PeerProof& peer = handshake_.peer;
    peer.key = chain_.leaf_key();
    // Or a client could pass for anonymous, and skip its signature.
    if (!peer.has_key()) return Status::unsupported_key_type;
    if (peer.fingerprint != nullptr) {
      FERRULE_TRY(peer.fingerprint->running.finish(peer.fingerprint->result.emplace()));
    }
    state_ = nullptr;
    Scratch& scratch = handshake_.scratch;
    return scratch.take(scratch.unused().size() - chain_.spare().size()).status();
  }

  Handshake& handshake_;
  MessageStream& messages_;
  State state_ = &PeerChain::read_list_size;
  std::size_t position_ = 0;
  std::size_t entry_left_ = 0;
  Bytes der_, unhashed_;
  pki::ChainVerifier chain_;
};

Status start_chain(Handshake& handshake) {
  FERRULE_TRY(handshake.expect(MessageType::certificate));
  handshake.accept_header();
  const Result<Task*> task = handshake.make_task(Task::workspace_for<PeerChain>);
  FERRULE_TRY(task.status());
  return task.value()->start<PeerChain>(handshake);
}

Status await_chain(Handshake& handshake) { return handshake.task->poll(); }

}  // namespace

constinit const ChainReceiver chain_receiver{script<start_chain, await_chain>, &leaf_of};

}  // namespace ferrule::tls::detail
