// Each version of TLS and DTLS in each role. The seeds are what one end undergoes when it talks to
// another of Ferrule's: once as bytes on the wire, and once as whole messages.
#include "fuzz/endpoint.hpp"
#include "tls/message/message.hpp"
#include "tls/record/record.hpp"

namespace ferrule::fuzz {
namespace {

struct Part {
  tls::Version version;
  bool is_client;
};

bool run_story(Part part, Bytes input) {
  const Story story = Story::parse(input);
  const Setup setup{part.version, story.options};
  const bool has_session = !story.events.empty() && story.events.front().kind == Event::session;
  Endpoint end{setup, part.is_client, has_session ? story.events.front().body : Bytes{}};
  for (const Event& event : story.events) end.undergo(event);
  return end.has_data();
}

// Both ends start from `session`, and leave the client's next one there.
class Recording {
 public:
  Recording(Part part, const Options& options, Buffer& session) {
    Options plain = options;
    plain.flags = static_cast<std::uint8_t>(plain.flags & ~Options::both_versions);
    const Setup own_setup{part.version, options}, peer_setup{part.version, plain};
    Endpoint own{own_setup, part.is_client, session}, peer{peer_setup, !part.is_client, session};
    on_wire.options = in_messages.options = options;
    if (part.is_client && !session.empty()) on_wire.events.push_back({Event::session, session});

    const Event data{Event::write, Buffer(20, 'x')}, update{Event::update_keys};
    exchange(own, peer);
    for (const Event& event : {data, update, data}) {
      peer.undergo(event);
      exchange(own, peer);
      on_wire.events.push_back(event);
      own.undergo(event);
      exchange(own, peer);
    }
    peer.undergo({Event::close});
    exchange(own, peer);
    session = (part.is_client ? own : peer).saved_session();

    Framer framer{own_setup.is_datagram};
    for (const Event& event : on_wire.events) {
      const std::vector<Event> parts = event.kind == Event::wire
                                           ? framer.unframe(own.protection(), event.body)
                                           : std::vector{event};
      in_messages.events.insert(in_messages.events.end(), parts.begin(), parts.end());
    }
    for (Event& event : in_messages.events) {
      if (event.kind == Event::message && options.receive_size != 0) event.body[1] = 100;
    }
  }

  Story on_wire, in_messages;

 private:
  void exchange(Endpoint& own, Endpoint& peer) {
    while (!own.sent.empty() || !peer.sent.empty()) {
      for (const Buffer& bytes : std::exchange(own.sent, {})) peer.undergo({Event::wire, bytes});
      for (const Buffer& bytes : std::exchange(peer.sent, {})) {
        own.undergo(on_wire.events.emplace_back(Event{Event::wire, bytes}));
      }
    }
  }
};

// Messages that Ferrule never sends, each just before the peer closes.
void add_rare_messages(std::vector<Buffer>& seeds, const Story& story) {
  using Type = tls::detail::MessageType;
  const std::pair<Type, const char*> messages[]{
      {Type::hello_request, ""},
      {Type::client_hello, "0303"},
      {Type::new_connection_id, "0008 0401020304 020506 00"},
      {Type::request_connection_id, "02"},
      {Type::new_session_ticket, "00001000 01020304 020000 0003010203 0008002a000400004000"}};
  const std::uint8_t epoch = story.events.back().body.front();
  for (const auto& [type, body] : messages) {
    Story longer = story;
    longer.events.insert(
        longer.events.end() - 1,
        {Event::message, joined({{epoch, 0, tls::detail::code_of(type)}, test::from_hex(body)})});
    seeds.push_back(longer.bytes());
  }
}

std::vector<Buffer> story_seeds(Part part) {
  using enum Options::Credentials;
  using enum Options::Flag;
  const bool is_13 = tls::detail::is_13(part.version);
  // Places in all_suites and all_groups.
  const std::uint8_t chacha20 = is_13 ? 1 : 6, sha384 = is_13 ? 2 : 7, ccm8 = is_13 ? 4 : 13;
  const std::uint8_t hybrid = 1, on_p256 = 2;
  const Options scenes[]{
      {.flags = connection_ids},
      {.flags = both_versions | alpn | client_certificate, .first_suite = sha384},
      {.flags = client_certificate | anonymous | no_sessions, .first_group = hybrid},
      {.flags = budget | connection_ids, .first_suite = ccm8, .only_server_group = on_p256 + 1},
      {.flags = budget | client_certificate, .receive_size = 200, .send_size = 20},
      {.credentials = ed25519, .flags = client_certificate | anonymous, .first_suite = chacha20},
      {.credentials = rsa, .flags = client_certificate | no_reordering},
      {.credentials = psk},
      {.credentials = ecdhe_psk, .flags = alpn, .first_group = on_p256},
      {.credentials = p256_or_psk, .flags = both_versions, .only_server_group = on_p256 + 1}};

  std::vector<Buffer> seeds;
  for (const Options& options : scenes) {
    Buffer session;
    for (int connections = 0; connections < 2; ++connections) {
      const Recording recording{part, options, session};
      if (seeds.empty()) add_rare_messages(seeds, recording.in_messages);
      if (connections == 0) seeds.push_back(recording.on_wire.bytes());
      seeds.push_back(recording.in_messages.bytes());
      if (session.empty()) break;
    }
  }
  return seeds;
}

}  // namespace

std::vector<Target> protocol_targets() {
  using tls::Version;
  const std::pair<Version, std::string> versions[]{{Version::tls12, "tls12"},
                                                   {Version::tls13, "tls13"},
                                                   {Version::dtls12, "dtls12"},
                                                   {Version::dtls13, "dtls13"}};
  std::vector<Target> targets;
  for (const auto& [version, name] : versions) {
    for (const bool is_client : {true, false}) {
      const Part part{version, is_client};
      targets.push_back({name + (is_client ? "-client" : "-server"), "delivered data",
                         [part](Bytes input) { return run_story(part, input); },
                         [part] { return story_seeds(part); }, mutate_story});
    }
  }
  return targets;
}

}  // namespace ferrule::fuzz
