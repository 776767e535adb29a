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
  server.extensions = hello->extensions;
  const Result<Version> version =
      hello->choose_version(server.versions.generations(), channel.findings);
  FERRULE_TRY(version.status());
  if (server.has_retried && version.value() != channel.version) return Status::retry_invalid;
  FERRULE_TRY(channel.use_version(version.value(), server.versions.of(version.value()).records()));
  channel.has_hello = true;

  server.transcript.hold_hello(body, server.messages_received++);
  copy_bytes(hello->random, server.traffic.randoms);
  Text{server.client.detail_name}.add(hello->server_name);
  return server.follow(server.versions.of(version.value()).answer_hello);
}

Status take_admitted_hello(ServerHandshake& server) {
  server.channel.enter(Step::client_hello);
  return take_hello(server);
}

}  // namespace

bool allows(const ServerConfig& config, const CipherSuite& suite, Version version) {
  if ((suite.kind == SuiteKind::tls13) != is_13(version)) return false;
  return version != Version::dtls13 || is_allowed_in_dtls13(suite, config.datagrams);
}

Status check_server(const ServerConfig& config, ServerVersionCode& versions) {
  FERRULE_TRY(check_firmware_uses(feature::all));
  if (config.suites.empty()) return Status::no_suites_listed;
  if (config.groups.empty() && config.psks.empty()) return Status::no_groups_listed;
  FERRULE_TRY(check_alpn(config.alpn));
  for (const Psk& psk : config.psks) FERRULE_TRY(check_psk(psk));
  if (!is_sound_record_limit(config.record_limit)) return Status::record_limit_invalid;
  FERRULE_TRY(check_trust(config.trust));

  // A version counts only if it has a suite.
  Status if_none = Status::no_versions_listed;
  for (const ServerVersion* listed : config.versions) {
    const Version version = listed->version;
    if (version != version_13(versions.is_datagram) &&
        version != version_12(versions.is_datagram)) {
      continue;
    }
    if_none = Status::no_suites_listed;
    for (const CipherSuite* suite : config.suites) {
      if (allows(config, *suite, version))
        (is_13(version) ? versions.v13 : versions.v12) = listed->code;
    }
  }
  if (versions.v13 == nullptr && versions.v12 == nullptr) return if_none;
  return config.identities.empty() && config.psks.empty() ? Status::no_identity : Status::ok;
}

void Fingerprint::add_some(Bytes& der, WorkBudget& budget) {
  constexpr std::size_t step_size = 3072;  // SHA-256 does this much in a step.
  const Bytes slice = der.first(std::min(der.size(), step_size));
  running_.update(slice);
  budget.spend(WorkBudget::step_cycles / 2);
  der = der.subspan(slice.size());
}

Status ServerHandshake::start(const AdmittedHello& admitted) {
  peer.may_be_anonymous = config.allow_anonymous_clients;
  peer.recorder = &fingerprint;
  messages_sent = messages_received = admitted.message_number;
  use_key_log(*this);
  if (admitted.body.empty()) return follow(script<read_client_hello>);

  if (admitted.body.size() > scratch.unused().size()) {
    return scratch.no_room_for(admitted.body.size());
  }
  const MutableBytes copy = scratch.unused().last(admitted.body.size());
  copy_bytes(admitted.body, copy);
  scratch.keep(copy);
  hello.body = copy;
  return follow(script<take_admitted_hello>);
}

Status read_client_hello(ServerHandshake& server) {
  FERRULE_TRY(server.receive(MessageType::client_hello));
  server.hello.body = server.received;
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
  if (server.is_name_known) write_empty_extension(writer, ExtensionType::server_name);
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
