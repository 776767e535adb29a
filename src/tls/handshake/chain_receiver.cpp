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
  if (!may_use(feature::server) || name) return {policy, *name, workspace, handshake.channel.route};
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
    while (state_ != State::done) {
      FERRULE_TRY(handshake_.catch_up());
      FERRULE_TRY(handshake_.channel.check_budget());
      FERRULE_TRY(step());
    }
    return Status::ok;
  }

 private:
  enum class State : std::uint8_t {
    read_list_size,
    read_entry_size,
    read_der,
    skip_der,
    show_der,
    record_der,
    add_der,
    end_entry,
    verify,
    done,
  };

  Status step() {
    switch (state_) {
      case State::read_list_size: return read_list_size();
      case State::read_entry_size: return read_entry_size();
      case State::read_der: return read_der();
      case State::skip_der: return skip_der();
      case State::show_der: return show_der();
      case State::record_der: return record_der();
      case State::add_der: return add_der();
      case State::end_entry: return end_entry();
      default: return verify();
    }
  }

  FERRULE_FOLDS bool is_recorded() const {
    return !handshake_.traffic.is_client() && handshake_.peer.recorder != nullptr;
  }

  Status go_to(State state) {
    state_ = state;
    return Status::ok;
  }

  // Sets `number_`.
  Status read_number(std::size_t size) {
    FERRULE_TRY(messages_.take_small(size));
    handshake_.transcript.add(messages_.piece());
    number_ = messages_.number();
    return Status::ok;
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
    handshake_.channel.fail_for_chain(status, failure);
    return status;
  }

  // In version 1.3 an empty request context comes first. The list is all the rest.
  Status read_list_size() {
    constexpr std::uint32_t context_bits = 0xff000000;
    FERRULE_TRY(read_number(is_13(handshake_.channel.version) ? 4 : 3));
    if ((number_ & context_bits) != 0) return Status::field_invalid;
    if (number_ != messages_.remaining()) return Status::message_malformed;
    if (number_ != 0) return go_to(State::read_entry_size);

    if (handshake_.traffic.is_client()) return Status::peer_sent_no_certificate;
    if (!handshake_.peer.may_be_anonymous) return Status::client_certificate_required;
    state_ = State::done;
    return messages_.end();
  }

  // `number_` stays what is left of the entry.
  Status read_entry_size() {
    FERRULE_TRY(read_number(3));
    return number_ == 0 ? Status::message_malformed : go_to(State::read_der);
  }

  Status read_der() {
    const MutableBytes spare = chain_.spare();
    const Status status = messages_.take(number_, spare);
    if (status == Status::scratch_too_small) {
      if (position_ == 0) return handshake_.scratch.short_by(number_ - spare.size());
      chain_.leave_out(number_);  // The path may not need it.
      return go_to(State::skip_der);
    }
    FERRULE_TRY(status);
    handshake_.transcript.add(messages_.piece());
    return go_to(State::show_der);
  }

  Status skip_der() {
    FERRULE_TRY(messages_.take_some(number_));
    handshake_.transcript.add(messages_.piece());
    number_ -= messages_.piece().size();
    return number_ == 0 ? go_to(State::end_entry) : Status::ok;
  }

  Status show_der() {
    const CertificateObserver& observer = handshake_.settings.observer;
    if (observer.see != nullptr) observer.see(observer.context, position_, messages_.piece());
    if (position_ == 0 && is_recorded()) unrecorded_ = messages_.piece();
    return go_to(State::record_der);
  }

  Status record_der() {
    if (is_recorded() && !unrecorded_.empty()) {
      handshake_.peer.recorder->add_some(unrecorded_, handshake_.channel.budget);
      return Status::ok;
    }
    state_ = State::add_der;
    return from_chain(chain_.start_add(messages_.piece()));
  }

  Status add_der() {
    FERRULE_TRY(from_chain(chain_.poll_add(handshake_.channel.budget)));
    return go_to(State::end_entry);
  }

  // No extension was asked for, so there may be none.
  Status end_entry() {
    if (is_13(handshake_.channel.version)) {
      FERRULE_TRY(read_number(2));
      if (number_ > messages_.remaining()) return Status::message_malformed;
      if (number_ != 0) return Status::extension_not_offered;
    }
    ++position_;
    if (messages_.remaining() != 0) return go_to(State::read_entry_size);
    state_ = State::verify;
    return messages_.end();
  }

  Status verify() {
    FERRULE_TRY(from_chain(chain_.poll(handshake_.channel.budget)));
    PeerProof& peer = handshake_.peer;
    peer.key = chain_.leaf_key();
    // Or a client could pass for anonymous, and skip its signature.
    if (!peer.has_key()) return Status::unsupported_key_type;
    if (is_recorded()) FERRULE_TRY(peer.recorder->finish());
    state_ = State::done;
    Scratch& scratch = handshake_.scratch;
    return scratch.take(scratch.unused().size() - chain_.spare().size());
  }

  State state_ = State::read_list_size;
  Handshake& handshake_;
  MessageStream& messages_;
  std::size_t position_ = 0;
  std::size_t number_ = 0;
  Bytes unrecorded_;
  pki::ChainVerifier chain_;
};

Status start_chain(Handshake& handshake) {
  FERRULE_TRY(handshake.expect(MessageType::certificate));
  FERRULE_TRY(handshake.channel.messages.check_size());
  handshake.accept_header();
  FERRULE_TRY(handshake.make_room_for(handshake.task, Task::workspace_for<PeerChain>));
  return handshake.task.start<PeerChain>(handshake);
}

Status await_chain(Handshake& handshake) { return handshake.task.poll(handshake.channel.budget); }

Result<pki::Certificate> parse_own_leaf(Bytes der) {
  if (!may_use(feature::identities)) return Status::feature_trimmed;
  return pki::Certificate::parse(der);
}

}  // namespace

constinit const ChainReceiver chain_receiver{script<start_chain, await_chain>, &parse_own_leaf};

}  // namespace ferrule::tls::detail
