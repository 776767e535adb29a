// What every handshake is made of: a script, a transcript, and messages in and out. It lives at the
// start of the scratch buffer, and its state is open to the actions.
#pragma once

#include "base/pure_virtual.hpp"
#include "tls/handshake/key_exchange.hpp"
#include "tls/handshake/key_log.hpp"
#include "tls/handshake/scratch.hpp"
#include "tls/handshake/script.hpp"
#include "tls/handshake/traffic.hpp"
#include "tls/handshake/transcript.hpp"

namespace ferrule::tls::detail {

// This side's certificate and signature, where it has to show them.
struct OwnProof {
  const Identity* identity = nullptr;
  const pki::SchemeInfo* scheme = nullptr;
  std::uint16_t scheme_code = 0;
  pki::Bundle::Iterator next_certificate{Bytes{}};
  MutableBytes signature{};
  std::size_t signature_size = 0;
};

// A server's note of its client's certificate.
class LeafRecorder {
 public:
  // Takes a step's worth from the front of `der`.
  virtual void add_some(Bytes& der, WorkBudget& budget) = 0;
  // Only if the chain has passed.
  virtual Status finish() = 0;

 protected:
  ~LeafRecorder() = default;
};

// Whom the peer's certificate must be for, and what is learnt from it.
struct PeerProof {
  std::optional<pki::PeerName> name{};  // A client may have any.
  bool may_be_anonymous = false;
  LeafRecorder* recorder = nullptr;
  pki::PublicKeyInfo key{};  // Of unknown type until a chain has passed.

  bool has_key() const { return key.type != pki::KeyType::unknown; }
};

// It is an aggregate, so that most of it is set by one memset().
struct Handshake {
  // Status::ok once the script has run to its end, and the connection is established.
  Status poll();
  void cancel_tasks();

  // For actions. follow() replaces the rest of the present script, and call() comes before it.
  Status follow(Script next);
  Status call(Script next);
  Status call_if(bool is_wanted, Script next) { return is_wanted ? call(next) : Status::ok; }

  // Waits for the next message's header, at that step.
  Status peek(Step step);
  bool is_next(MessageType type) const { return channel.messages.type() == type; }
  Status expect(MessageType type);
  // Waits for a whole message, which lasts until the next is awaited, and has `in` read its body.
  // Then accept() it.
  Status receive(MessageType type);
  // Reports an earlier failure of `in`, or trailing bytes.
  Status finish_reading() const;
  // Sets `extensions` from the block that ends the message.
  Status read_extensions();
  // If there is such an extension, has `in` read its body.
  bool open(ExtensionType type) { return extensions.find(type, in); }
  // For one that only says yes.
  Status check_empty(ExtensionType type) { return open(type) ? finish_reading() : Status::ok; }
  // Ends that message, and adds it to the transcript.
  Status accept();
  // For a message that is read in pieces, before the first.
  void accept_header();

  // Has `out` write in the unused scratch: anything, or the body of a message.
  Writer& begin();
  Writer& begin(MessageType type);
  Status check_room() const;
  Status end_message();
  // Ends that message, and sends it.
  Status send();
  template <class Fill>
  Status send(MessageType type, Fill fill) {
    fill(begin(type));
    return send();
  }
  // The start of a message whose body has this size in all.
  Status send_start(std::size_t body_size);
  // The bytes must last until the next action. The first adds them to the transcript too.
  void send_more(const Bytes& bytes, Lasting lasting = Lasting::no);
  void send_unhashed(const Bytes& bytes, Lasting lasting = Lasting::no) {
    unsent = bytes;
    unsent_lasts = lasting;
  }
  // The run loop does this before each action.
  Status catch_up();

  // It may be pending, so an action does this first.
  Status draw(const MutableBytes& output);
  // Takes scratch from the front for a task, which must not be running.
  Status make_room_for(Task& idle, std::size_t workspace_size);
  FERRULE_FOLDS void log(LoggedSecret kind, const SecretBytes& logged) const {
    if (may_use(feature::key_log) && log_secret != nullptr) log_secret(*this, kind, logged);
  }

  Bytes client_random() const { return Bytes{traffic.randoms}.first(hello_random_size); }
  Bytes server_random() const { return Bytes{traffic.randoms}.last(hello_random_size); }
  FERRULE_FOLDS bool has_exchange() const {
    return may_use(feature::groups) && !shares.own.empty();
  }
  Findings& findings() const { return channel.findings; }
  Status met(Status status, std::size_t value) const;
  Status mismatch(Status status, std::size_t wanted_value, std::size_t met_value) const;

  Channel& channel;
  Traffic& traffic;
  Random& random;
  const Settings settings;

  std::uint8_t depth = 0;  // Of the scripts.
  Lasting unsent_lasts = Lasting::no;
  std::uint16_t record_limit = 0;  // To ask the peer for.
  std::uint16_t messages_sent = 0, messages_received = 0;

  Reader in{};
  Writer out{{}};
  Scratch scratch{};
  Bytes unsent{};
  Bytes received{};
  Bytes psk{};              // The key in use, from the configuration or from a ticket.
  Extensions extensions{};  // The peer's latest.
  std::array<Script, 4> scripts{};
  void (*log_secret)(const Handshake&, LoggedSecret, const SecretBytes&) = nullptr;

  Shares shares{};
  Task exchange{{}};
  Task task{{}};  // A chain, a signature or the check of one.
  OwnProof own{};
  PeerProof peer{};

  SecretBytes secret{};       // The key schedule's stage; in version 1.2, the master secret.
  SecretBytes next_secret{};  // One of version 1.3 that waits for a later action.
  Transcript transcript{};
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
