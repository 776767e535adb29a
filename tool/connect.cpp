// ferrule connect HOST:PORT [--ca FILE] [--name NAME] [OPTIONS]
#include "ferrule/tls/client.hpp"
#include "tool/conversation.hpp"
#include "tool/tls_credentials.hpp"
#include "tool/tls_report.hpp"

namespace ferrule::tool {
namespace {

constexpr const char* system_roots = "/etc/ssl/certs/ca-certificates.crt";

bool has_connection_ids(const tls::Client& /*client*/) { return false; }
bool has_connection_ids(const tls::DatagramClient& client) { return client.has_connection_ids(); }

struct Caller {
  // These return false, with no input read, if the server chose for the key exchange a curve that
  // was listed only for its certificate.
  bool call() {
    if (options.transport == Transport::stream) {
      StreamLink link{Socket::connect(server, options.handshake_seconds), options.record_limit};
      return converse<tls::Client>(link);
    }
    for (Socket& socket : Socket::connect_datagrams(server)) {
      try {
        DatagramLink link{std::move(socket)};
        return converse<tls::DatagramClient>(link);
      } catch (const NobodyListens&) {
        continue;
      }
    }
    throw Failure{"cannot connect to " + server.text() + " over UDP: Connection refused"};
  }

  template <class Client, class OwnLink>
  bool converse(OwnLink& link) {
    Random random{board_entropy};
    Client client{config, expected, random, link.buffers(),
                  sessions != nullptr ? &sessions->store() : nullptr};
    Conversation conversation{link, client, options, idle_seconds, sessions};
    conversation.shake_hands();
    if (config.lists_certificate_curves && client.status() == Status::group_not_offered) {
      return false;
    }
    if (client.is_established()) {
      note("Connected: " +
           summary(client, has_connection_ids(client), client.has_shown_certificate()));
      if (options.exported) note(exported_line(client, *options.exported));
    }
    conversation.talk();
    return true;
  }

  const Endpoint& server;
  pki::PeerName expected;
  const tls::ClientConfig& config;
  const TlsOptions& options;
  double idle_seconds;
  SessionFile* sessions;
};

}  // namespace

void connect_command(CommandLine& line) {
  std::string address;
  std::optional<std::string> name, session_path;
  double idle_seconds = 5;
  line.required("HOST:PORT", address, "The server");
  line.optional("--name", name, "The name that the certificate must have; by default, HOST",
                "NAME");
  line.optional("--idle", idle_seconds,
                "After standard input ends, close when silent this long (5)", "SECONDS");
  line.optional("--session", session_path, "Resume the session in this file, and save one there",
                "FILE");
  TlsCredentials credentials{line,
                             "The certificates to trust; the system's, unless there is --psk"};
  TlsOptions options{line};
  line.parse();
  options.resolve();
  check_seconds("--idle", idle_seconds);
  const Endpoint server = Endpoint::parse(address);
  const std::string expected_name = name.value_or(server.host);
  const pki::PeerName expected{expected_name};
  check(expected.status(), "'" + expected_name + "'");
  credentials.load(options, system_roots);
  std::optional<SessionFile> sessions;
  if (session_path) sessions.emplace(*session_path, credentials.trust_digest());

  const auto versions = options.versions_among(tls::all_client_versions);
  KeyLogFile key_log;
  tls::ClientConfig config{
      .versions = versions,
      .suites = options.suites,
      .groups = options.groups,
      .lists_certificate_curves = options.groups.size() < tls::all_groups.size(),
      .trust = credentials.trust(),
      .psk = credentials.psks().empty() ? nullptr : credentials.psks().data(),
      .identities = credentials.identities(),
      .alpn = options.alpn,
      .record_limit = options.record_limit,
      .datagrams = options.datagrams,
      .key_log = key_log.log()};
  Caller caller{server, expected, config, options, idle_seconds, sessions ? &*sessions : nullptr};
  if (caller.call()) return;
  note("The server chose a curve that was listed only for its certificate; trying without those");
  config.lists_certificate_curves = false;
  caller.call();
}

}  // namespace ferrule::tool
