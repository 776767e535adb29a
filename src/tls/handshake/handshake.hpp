// What every handshake is made of: a script, a transcript, and messages in and out. It lives at the
// start of the scratch buffer, and its state is open to the actions.
#pragma once

#include "tls/handshake/key_exchange.hpp"
#include "tls/handshake/scratch.hpp"
#include "tls/handshake/script.hpp"
#include "tls/handshake/traffic.hpp"
#include "tls/handshake/transcript.hpp"

namespace ferrule::tls::detail {

// What a connection lends its handshake.
struct HandshakeSetup {
  Traffic& traffic;
  const Settings& settings;
  Random& random;
  Scratch scratch;
  std::size_t receive_capacity;  // The longest plaintext that the receive buffer holds.
};

// This side's certificate and signature, where it has to show them.
struct OwnProof {
  const Identity* identity = nullptr;
  const pki::SchemeInfo* scheme = nullptr;
  std::uint16_t scheme_code = 0;
  pki::Bundle::Iterator next_certificate{Bytes{}};
  MutableBytes signature{};
  std::size_t signature_size = 0;
};

// The SHA-256 of a client's certificate, which is given out only if its chain passes.
struct Fingerprint {
  Hash running;
  std::optional<std::array<std::uint8_t, 32>>& result;
};

// Whom the peer's certificate must be for, and what is learnt from it.
struct PeerProof {
  std::optional<pki::PeerName> name{};  // A client may have any.
  bool may_be_anonymous = false;
  Fingerprint* fingerprint = nullptr;
  pki::PublicKeyInfo key{};  // Of unknown type until a chain has passed.

  bool has_key() const { return key.type != pki::KeyType::unknown; }
};

class Handshake {
 public:
  Handshake(const HandshakeSetup& setup, Script start);

  // Status::ok once the script has run to its end, and the connection is established.
  Status poll();

  // For actions. follow() replaces the rest of the present script, and call() comes before it.
  Status follow(Script next);
  Status call(Script next);
  Status call_if(bool is_wanted, Script next) { return is_wanted ? call(next) : Status::ok; }
  Status repeat() { return follow(scripts_[depth_] - 1); }

  // Waits for the next message's header.
  Result<MessageType> peek();
  Status expect(MessageType type);
  // Waits for a whole message, which lasts until the next is awaited. Then accept() it.
  Result<Reader> receive(MessageType type);
  // Ends that message, and adds it to the transcript.
  Status accept();
  // For a message that is read in pieces.
  void accept_header() { transcript.add_header(channel.messages.header(), messages_received++); }

  // Has `fill` write a message's body in the unused scratch, and sends that.
  template <class Fill>
  Status send(MessageType type, Fill fill) {
    Writer writer{scratch.unused()};
    {
      const auto message = begin_message(writer, type);
      fill(writer);
    }
    return send(writer);
  }
  // A message, or the start of one, that was written there.
  Status send(const Writer& message);
  Status check_room(const Writer& writer) const;
  // These add to the transcript too. The bytes must last until the next action.
  void send_start(Bytes message);
  void send_more(Bytes bytes, Lasting lasting = Lasting::no);
  void send_unhashed(Bytes bytes, Lasting lasting = Lasting::no);
  Bytes unsent() const { return unsent_; }
  // The run loop does this before each action.
  Status catch_up();

  // It may be pending, so an action does this first.
  Status draw(MutableBytes output) {
    return channel.from_task(random.fill(output, channel.budget));
  }
  // Takes scratch from the front for `task`.
  Result<Task*> make_task(std::size_t workspace_size);

  Bytes client_random() const { return Bytes{traffic.randoms}.first(hello_random_size); }
  Bytes server_random() const { return Bytes{traffic.randoms}.last(hello_random_size); }
  Findings& findings() const { return channel.findings; }

  Channel& channel;
  Traffic& traffic;
  const Settings settings;
  Random& random;
  Scratch scratch;
  Transcript transcript;
  const std::uint16_t record_limit;  // To ask the peer for.
  std::uint16_t messages_sent = 0, messages_received = 0;

  Shares shares;
  std::optional<Task> exchange;
  std::optional<Task> task;  // A chain, a signature or the check of one.
  OwnProof own;
  PeerProof peer;

  Bytes psk;              // The key in use, from the configuration or from a ticket.
  ScheduleSecret secret;  // The key schedule's stage; in version 1.2, the master secret.
  ScheduleSecret own_next, peer_next;  // What the next change of keys will use.

 private:
  Status run_action();

  std::array<Script, 4> scripts_;
  std::uint8_t depth_ = 0;
  Lasting unsent_lasts_ = Lasting::no;
  Bytes unsent_;
  Bytes received_;
};

// Actions for any script.
inline Status accept_message(Handshake& handshake) { return handshake.accept(); }
inline Status add_hello_to_transcript(Handshake& handshake) {
  handshake.transcript.add_hello();
  return Status::ok;
}
// Before a change of keys, so that the sealing is a step of its own.
inline Status flush_records(Handshake& handshake) { return handshake.channel.flush(); }

}  // namespace ferrule::tls::detail
