// What both roles' handshakes are made of: the transcript, messages in and out, the key exchange,
// the changes of key, and Finished. A step that gives Status::pending is run again later.
#pragma once

#include <optional>

#include "tls/v13/key_exchange.hpp"
#include "tls/v13/scratch.hpp"
#include "tls/v13/traffic.hpp"

namespace ferrule::tls::detail {

// What a connection lends its handshake.
struct HandshakeSetup {
  Channel& channel;
  Traffic& traffic;
  Random& random;
  Scratch scratch;
};

// RFC 8446, 4.4.3: what a CertificateVerify signs.
struct SignedContent {
  std::array<std::uint8_t, 64 + 34 + max_secret_size> storage{};
  Bytes bytes;
};

class Handshake {
 public:
  explicit Handshake(const HandshakeSetup& setup)
      : channel{setup.channel},
        traffic{setup.traffic},
        random{setup.random},
        scratch{setup.scratch} {}

  // Runs `step` until it must wait or the connection is established. It is only called once all
  // that was given to send() has gone into records.
  template <class Step>
  Status run(Step step) {
    for (;;) {
      FERRULE_TRY(drain());
      if (channel.is_established()) return Status::ok;
      FERRULE_TRY(step());
    }
  }

  // The transcript starts once the suite, and so the hash, is known.
  void choose_suite(const CipherSuite& suite);
  void add_to_transcript(Bytes bytes) { transcript_->update(bytes); }
  // 4.4.1: after a HelloRetryRequest, the first ClientHello counts only by its hash.
  Status fold_transcript();
  Status signed_content(Role signer, SignedContent& content) const;

  // Waits for the next message's header.
  Status expect(MessageType type);
  // Waits for a whole message, which lasts until the next is awaited. Then accept() it.
  Result<Reader> receive(MessageType type);
  Result<Bytes> take(std::size_t size, MutableBytes spill);
  // Ends a message from receive(), and adds it to the transcript.
  Status accept(const Reader& body);

  // Also adds to the transcript, if that has started. The bytes must last until the next step.
  void send(Bytes bytes);
  // For a message that was written at the start of the unused scratch.
  Status send(const Writer& message);

  // The key exchange takes scratch from the front, and frees all of it when it ends.
  Status start_key_exchange(const Group& group);
  Result<Bytes> own_share();
  Status agree(Bytes peer_share);
  // After ServerHello has joined the transcript and gone into records.
  Status use_handshake_keys();

  Status send_finished();
  // The only way to the peer's application key, so none of its data is read unless this succeeds.
  Status receive_finished();
  // After our Finished has gone into records.
  Status use_application_write_key() { return traffic.write_with(own_application_secret_); }

  Channel& channel;
  Traffic& traffic;
  Random& random;
  Scratch scratch;

 private:
  Status drain();
  Status derive_application_secrets();
  Status transcript_hash(TranscriptHash& hash) const;
  Status derive_pair(std::string_view client_label, std::string_view server_label,
                     ScheduleSecret& own, ScheduleSecret& peer) const;

  std::optional<Hash> transcript_;
  Bytes unsent_;
  Shares shares_;
  std::optional<Task> exchange_;
  ScheduleSecret secret_;  // The handshake secret, then the master secret.
  ScheduleSecret own_application_secret_, peer_application_secret_;
};

}  // namespace ferrule::tls::detail
