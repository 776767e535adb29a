// A scripted peer sends each message of each kind of handshake out of order, twice, truncated and
// oversized, and skips each one. What must happen follows from the standards' diagrams.
#include "tls/pair.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

// RFC 5246, 7.3, with RFC 4279, 5489 and 5077.
std::string diagram_12(Kind kind) {
  const std::string ending = "Finished / NewSessionTicket Finished";
  switch (kind) {
    case Kind::resumed: return "ServerHello Finished / Finished";
    case Kind::psk: return "ServerHello ServerHelloDone / ClientKeyExchange " + ending;
    case Kind::ecdhe_psk:
      return "ServerHello ServerKeyExchange ServerHelloDone / ClientKeyExchange " + ending;
    case Kind::client_certificates:
      return "ServerHello Certificate ServerKeyExchange CertificateRequest ServerHelloDone / "
             "Certificate ClientKeyExchange CertificateVerify " +
             ending;
    default:
      return "ServerHello Certificate ServerKeyExchange ServerHelloDone / ClientKeyExchange " +
             ending;
  }
}

// RFC 8446, section 2. A client that makes no key exchange gets no ticket.
std::string diagram_13(Kind kind) {
  const std::string start = "ServerHello EncryptedExtensions ";
  const std::string proof = "Certificate CertificateVerify ";
  const std::string ending = "Finished / NewSessionTicket";
  switch (kind) {
    case Kind::psk: return start + "Finished / Finished";
    case Kind::ecdhe_psk:
    case Kind::resumed: return start + "Finished / " + ending;
    case Kind::client_certificates:
      return start + "CertificateRequest " + proof + "Finished / " + proof + ending;
    default: return start + proof + "Finished / " + ending;
  }
}

// The client's flight is first, and a slash changes the speaker.
std::string diagram_of(Version version, Kind kind) {
  std::string start = "ClientHello / ";
  if (version == Version::dtls12) start += "HelloVerifyRequest / ClientHello / ";
  if (version == Version::dtls13 || kind == Kind::retried) start += "ServerHello / ClientHello / ";
  return start + (is_12(version) ? diagram_12(kind) : diagram_13(kind));
}

std::string name_of(MessageType type) {
  return type == MessageType::hello_request ? "HelloRequest" : name(tls::Step{code_of(type)});
}

bool is_hello(MessageType type) {
  return type == MessageType::client_hello || type == MessageType::server_hello ||
         type == MessageType::hello_verify_request;
}

// A message of the honest handshake.
struct Line : Message {
  unsigned flight;
  unsigned epoch;  // Which keys protect it.
};

unsigned epoch_for(Version version, MessageType type) {
  if (is_12(version)) return type == MessageType::finished ? 1 : 0;
  if (is_hello(type)) return 0;
  return type == MessageType::new_session_ticket ? 3 : 2;
}

const std::string unexpected = "unexpected_message", silence = "silence";

// Plays one kind of handshake again and again, with one fault of one side each time.
class Rehearsal {
 public:
  Rehearsal(Version version, Kind kind, bool is_peer_client)
      : pair_{version, kind},
        peer_{is_peer_client ? pair_.client : pair_.server},
        victim_{pair_.other(peer_)},
        session_{pair_.saved} {
    std::string heard;
    unsigned flight = 0;
    for (Party* party : {&pair_.client, &pair_.server}) {
      party->script.edit = [&, party](const Message& message) {
        const bool is_new_flight = (flight % 2 == 0) != (party == &pair_.client);
        flight += is_new_flight ? 1 : 0;
        heard += (is_new_flight ? " / " : heard.empty() ? "" : " ") + name_of(message.type);
        if (party == &peer_) lines_.push_back({message, flight, epoch_for(version, message.type)});
        if (message.type == MessageType::finished) does_peer_finish_ = party == &peer_;
        return Messages{message};
      };
    }
    pair_.establish();
    REQUIRE(heard == diagram_of(version, kind));
    victim_.script.edit = nullptr;
    pair_.client_config.budget = pair_.server_config.budget = {};
  }

  void play_every_fault() {
    for (at_ = 0; at_ < lines_.size(); ++at_) {
      INFO("message ", at_, ", ", name_of(line().type));
      skip(at_);
      std::size_t last = at_;
      while (is_in_flight(last + 1)) ++last;
      if (last > at_ + 1) skip(last - 1);
      repeat();
      misplace();
      misshape();
    }
  }

  // An empty message of every type, before each message.
  void play_every_intruder() {
    for (at_ = 0; at_ < lines_.size(); ++at_) {
      for (const int code : {0, 1, 2, 3, 4, 5, 8, 11, 12, 13, 14, 15, 16, 20, 24, 254}) {
        const Message intruder{static_cast<MessageType>(code)};
        INFO("type ", code, " before ", name_of(line().type));
        if (may_come_here(intruder.type)) continue;
        play("an intruder", is_for_listener() ? silence : unexpected, [&](const Message& message) {
          return Messages{intruder, message};
        });
      }
    }
  }

 private:
  const Line& line() const { return lines_[at_]; }
  bool is_in_flight(std::size_t index) const {
    return index < lines_.size() && lines_[index].flight == line().flight;
  }
  bool is_stream() const { return !is_datagram(pair_.version); }
  // A listener drops what it cannot read.
  bool is_for_listener() const { return !is_stream() && line().type == MessageType::client_hello; }
  bool is_after_handshake() const { return line().epoch == 3; }

  bool may_come_here(MessageType type) const {
    const MessageType due = line().type;
    const bool is_server_12 = &peer_ == &pair_.server && is_12(pair_.version);
    const bool is_servers_hello = is_hello(type) && type != MessageType::client_hello;
    return type == due || (is_servers_hello && is_hello(due) && !is_stream()) ||
           (type == MessageType::server_key_exchange && due == MessageType::server_hello_done) ||
           (type == MessageType::hello_request && is_server_12 && is_stream() && !is_hello(due));
  }

  // DTLS drops a record of another epoch than the one that it is reading, so it goes on waiting.
  std::string on_meeting(const Line& other) const {
    return is_stream() || other.epoch == line().epoch ? unexpected : silence;
  }

  // Leaves out all from here to `last`.
  void skip(std::size_t last) {
    std::string expected = silence;
    if (is_after_handshake()) {
      expected = "established";
    } else if (line().type == MessageType::certificate_request && last == at_) {
      // That is allowed. It is the peer that then misses a Certificate, which shows that all else
      // passed: in version 1.3, its signature and its Finished.
      expected = "told " + unexpected;
    } else if (is_in_flight(last + 1)) {
      expected = on_meeting(lines_[last + 1]);
    } else if (line().type == MessageType::finished && does_peer_finish_ && is_stream()) {
      // The peer's data comes instead, which in version 1.3 is under the next keys.
      expected = is_12(pair_.version) ? unexpected : "bad_record_mac";
    }
    const bool may_establish =
        is_after_handshake() || (expected.starts_with("told") && is_13(pair_.version));
    play(
        last == at_ ? "skipped" : "skipped, with all but the flight's last", expected,
        [](const Message&) { return Messages{}; }, last, may_establish);
  }

  void repeat() {
    const MessageType type = line().type;
    std::string expected = at_ + 1 < lines_.size() ? on_meeting(lines_[at_ + 1]) : unexpected;
    // Over datagrams, the second Finished comes to an end that has finished.
    const bool is_late = type == MessageType::finished && !is_stream();
    if (is_late && is_12(pair_.version)) expected = unexpected;
    // It is dropped. A server that counts it then has other keys than its client.
    if (is_late && is_13(pair_.version)) expected = does_peer_finish_ ? "established" : silence;
    if (is_for_listener()) expected = silence;
    const bool is_allowed = is_after_handshake() || type == MessageType::hello_verify_request;
    play(
        "twice", is_allowed ? "established" : expected,
        [](const Message& message) {
          return Messages{message, message};
        },
        at_, is_allowed || is_late);
  }

  void misplace() {
    if (at_ + 1 == lines_.size()) return;
    const Line& next = lines_[at_ + 1];
    if (is_in_flight(at_ + 1)) {
      std::optional<Message> held;
      const auto swap = [&](const Message& message) {
        if (held) return Messages{message, *held};
        held = message;
        return Messages{};
      };
      play("after the next", on_meeting(next), swap, at_ + 1);
    } else if (!is_hello(next.type)) {
      // The peer could not have written it yet, so it comes from the honest handshake.
      play("after the next flight's first", is_for_listener() ? silence : unexpected,
           [&](const Message& message) {
             return Messages{next, message};
           });
    }
  }

  void misshape() {
    const auto check = [&](const char* fault, void (*change)(Message&)) {
      const auto edit = [=](Message message) {
        change(message);
        return Messages{message};
      };
      play(fault, is_for_listener() ? silence : "decode_error", edit, at_, is_after_handshake());
    };
    if (!line().body.empty()) check("truncated", [](Message& message) { message.body.pop_back(); });
    check("one byte too long", [](Message& message) { message.body.push_back(0); });
    check("said to be 16 MiB", [](Message& message) { message.claimed_size = 0xffffff; });
  }

  using Fault = std::function<Messages(const Message&)>;
  void play(const std::string& fault, const std::string& expected, const Fault& edit) {
    play(fault, expected, edit, at_);
  }

  // `edit` acts on the messages from here to `last`. With `may_establish`, the victim has had a
  // whole and authentic handshake before it meets the fault.
  void play(const std::string& fault, const std::string& expected, const Fault& edit,
            std::size_t last, bool may_establish = false) {
    bool was_played = false;
    peer_.script.edit = [&](const Message& message) {
      const std::size_t index = peer_.script.meant.size() - 1;
      if (index < at_ || index > last) return Messages{message};
      was_played = true;
      return edit(message);
    };
    pair_.drop_connections();
    copy_bytes(session_, pair_.saved);
    pair_.start();
    pair_.run();
    if (peer_.connection != nullptr) peer_->write(bytes_of("let me in"));
    pair_.wait_out();

    INFO(fault, ": ", victim_.description(), " / ", peer_.description());
    CHECK(was_played);
    CHECK(victim_.outcome() == expected);
    if (peer_.outcome().starts_with("told") && !expected.starts_with("told")) {
      CHECK(peer_.outcome() == "told " + expected);
    }
    if (may_establish || victim_.connection == nullptr) return;
    CHECK(victim_->failure().step != tls::Step::established);
    CHECK(victim_.data.empty());
  }

  Pair pair_;
  Party &peer_, &victim_;
  const Buffer session_;
  std::vector<Line> lines_;
  bool does_peer_finish_ = false;  // Its Finished is the second.
  std::size_t at_ = 0;
};

void rehearse(Version version) {
  for (const Kind kind : {Kind::certificates, Kind::client_certificates, Kind::psk, Kind::ecdhe_psk,
                          Kind::resumed, Kind::retried}) {
    if (kind == Kind::retried && is_12(version)) continue;
    for (const bool is_peer_client : {true, false}) {
      INFO("kind ", static_cast<int>(kind), ", the ",
           std::string{is_peer_client ? "client" : "server"}, " errs");
      Rehearsal rehearsal{version, kind, is_peer_client};
      rehearsal.play_every_fault();
      if (kind == Kind::psk) rehearsal.play_every_intruder();
    }
  }
}

}  // namespace

TEST_CASE("TLS 1.2 takes no message out of order, twice, misshapen or not at all") {
  rehearse(Version::tls12);
}

TEST_CASE("TLS 1.3 takes no message out of order, twice, misshapen or not at all") {
  rehearse(Version::tls13);
}

TEST_CASE("DTLS 1.2 takes no message out of order, twice, misshapen or not at all") {
  rehearse(Version::dtls12);
}

TEST_CASE("DTLS 1.3 takes no message out of order, twice, misshapen or not at all") {
  rehearse(Version::dtls13);
}

TEST_CASE("a scripted peer whose changes are allowed completes its handshake") {
  for (const Version version : every_version) {
    Pair pair{version, is_12(version) ? Kind::psk : Kind::client_certificates};
    pair.client.script.on_parts(MessageType::client_hello, [](Extensible& hello) {
      hello.set(ExtensionType{0x1a1a}, from_hex("00"));
    });
    if (is_12(version)) {
      // RFC 4279, section 2: a hint.
      pair.server.script.put_before(MessageType::server_hello_done,
                                    {MessageType::server_key_exchange, from_hex("0002 6869")});
    } else {
      pair.server.script.on(MessageType::certificate_request, [](Message& request) {
        request.body = from_hex("00 000c 1a1a 0000 000d 0004 0002 0403");
      });
    }
    pair.establish();
    pair.check_echo();
  }
}

TEST_CASE("a very long hello is refused only if the scratch is too small") {
  for (const Version version : stream_versions) {
    Pair pair{version};
    pair.client.script.on_parts(MessageType::client_hello, [](Extensible& hello) {
      hello.set(ExtensionType{21}, Buffer(20000));  // Padding.
    });
    check_refusal(pair, pair.server, Status::scratch_too_small, Alert::internal_error);
    pair.drop_connections();
    pair.server.scratch.resize(40000);
    pair.establish();
  }
}
