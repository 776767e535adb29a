// Makes one of Ferrule's own connections send other handshake messages than it meant to. Its
// transcript follows what it really sent, and so do its signature, its keys and its Finished. So
// the other end must find the fault by its own rules.
#pragma once

#include "tls/session.hpp"

namespace ferrule::test {

using tls::detail::ExtensionType;

struct Message {
  Buffer bytes() const;

  MessageType type;
  Buffer body{};
  std::optional<std::size_t> claimed_size{};  // For a header that lies.
};
using Messages = std::vector<Message>;

// A hello or EncryptedExtensions, taken apart.
struct Extensible {
  Extensible(const Message& message, bool is_datagram);

  Buffer body() const;
  std::optional<Buffer> find(ExtensionType type) const;
  void remove(ExtensionType type);
  // A new one goes first, since pre_shared_key must stay last.
  void set(ExtensionType type, const Buffer& content);

  // The parts of a hello. A ServerHello's one suite has no length before it.
  Buffer version, random, session_id, cookie, suites, compression;
  std::vector<std::pair<ExtensionType, Buffer>> extensions;

 private:
  MessageType type_;
  bool is_datagram_;
};

class ScriptedPeer {
 public:
  // With this a poll runs one action, and leaves its message unsent until the next.
  static constexpr WorkBudget budget = WorkBudget::smallest();

  // Gives what to send in place of a message. Without it, the peer is left alone.
  std::function<Messages(Message)> edit;
  // Ways to set that. They act on each message of one type.
  void on(MessageType type, const std::function<void(Message&)>& change);
  void on_parts(MessageType type, const std::function<void(Extensible&)>& change);
  void put_before(MessageType type, const Message& extra);
  // Changes nothing, but fills `meant` and gives each message a record of its own.
  void watch();

  // The last message of that type in `meant`.
  const Message& last(MessageType type) const;
  Extensible parts_of_last(MessageType type) const { return {last(type), is_datagram_}; }

  Messages meant;  // Before `edit`, whose argument is the last of them.
  tls::detail::Handshake* handshake = nullptr;  // For `edit`. A listener has none.

  void restart();
  tls::Events poll(tls::detail::Core& core, MutableBytes scratch, tls::Milliseconds now);
  // For a datagram from a listener.
  Buffer edit_reply(Bytes datagram);

 private:
  void replace(const Message& message);

  bool is_datagram_ = false;
  Buffer pieces_;  // Of a Certificate.
  Buffer output_;
};

}  // namespace ferrule::test
