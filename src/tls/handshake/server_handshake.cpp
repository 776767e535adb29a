#include "tls/handshake/server_handshake.hpp"

#include "base/text.hpp"

namespace ferrule::tls::detail {
namespace {

Status take_hello(ServerHandshake& server) {
  Channel& channel = server.channel;
  const Bytes body = server.hello.body;
  const Result<ClientHello> hello =
      ClientHello::parse(body, channel.is_datagram(), channel.findings);
  FERRULE_TRY(hello.status());
  server.hello = hello.value();
  const Result<Version> version =
      hello->choose_version(server.versions.generations(), channel.findings);
  FERRULE_TRY(version.status());
  if (server.has_retried && version.value() != channel.version) return Status::retry_invalid;
  channel.version = version.value();
  channel.datagram_code = server.versions.of(version.value()).datagram_code;
  channel.has_hello = true;

  server.transcript.hold_hello(body, server.messages_received++);
  copy_bytes(hello->random, server.traffic.randoms);
  Text{server.client.name}.add(hello->server_name);
  return server.follow(server.versions.of(version.value()).answer_hello);
}

Status take_admitted_hello(ServerHandshake& server) {
  server.channel.enter(Step::client_hello);
  return take_hello(server);
}

}  // namespace

Status check_server(const ServerConfig& config, const Settings& settings,
                    ServerVersionCode& versions) {
  FERRULE_TRY(settings.check(config.psks));
  FERRULE_TRY(versions.pick(
      config.versions, config.suites,
      [&](const CipherSuite& suite, Version version) { return settings.allows(suite, version); }));
  return config.identities.empty() && config.psks.empty() ? Status::no_identity : Status::ok;
}

ServerHandshake::ServerHandshake(const HandshakeSetup& setup, const ServerVersionCode& listed,
                                 const ServerConfig& own_config, ClientDetails& details,
                                 const AdmittedHello& admitted)
    : Handshake{setup,
                admitted.body.empty() ? script<read_client_hello> : script<take_admitted_hello>},
      versions{listed},
      config{own_config},
      client{details} {
  peer.may_be_anonymous = config.allow_anonymous_clients;
  peer.fingerprint = &fingerprint;
  messages_sent = messages_received = admitted.message_number;

  if (admitted.body.size() > scratch.unused().size()) {
    channel.fail(scratch.short_by(admitted.body.size() - scratch.unused().size()));
    return;
  }
  const MutableBytes copy = scratch.unused().last(admitted.body.size());
  copy_bytes(admitted.body, copy);
  scratch.keep(copy);
  hello.body = copy;
}

Status read_client_hello(ServerHandshake& server) {
  const Result<Reader> body = server.receive(MessageType::client_hello);
  FERRULE_TRY(body.status());
  server.hello.body = body->unread();
  FERRULE_TRY(take_hello(server));
  return server.channel.messages.end_with_record();
}

Status make_server_random(ServerHandshake& server) {
  const MutableBytes random = MutableBytes{server.traffic.randoms}.last(hello_random_size);
  FERRULE_TRY(server.draw(random));
  if (is_12(server.channel.version) && server.versions.v13 != nullptr) {
    copy_bytes(bytes_of(downgrade_marker), random.last(downgrade_marker.size()));
  }
  return Status::ok;
}

void acknowledge_name(Writer& writer, const ServerHandshake& server) {
  if (server.is_name_known) write_extension(writer, ExtensionType::server_name);
}

const Psk* find_psk(std::span<const Psk> psks, Bytes identity) {
  for (const Psk& psk : psks) {
    if (same_bytes(psk.identity, identity)) return &psk;
  }
  return nullptr;
}

bool is_for_name(const Identity& identity, std::string_view name) {
  if (name.empty()) return false;
  const Result<pki::Certificate> leaf = pki::Certificate::parse(identity.chain.front());
  return leaf && pki::PeerName{name}.matches(leaf.value());
}

}  // namespace ferrule::tls::detail
