// ferrule serve --listen HOST:PORT [--once] [OPTIONS]
#include "tool/serve.hpp"

#include "tool/tls_credentials.hpp"
#include "tool/tls_report.hpp"
#include "tool/waiting.hpp"

namespace ferrule::tool {
namespace {

// So that a mistake shows now, and not when the first client comes.
void check_set_up(const tls::ServerConfig& config) {
  Random random{board_entropy};
  std::vector<std::uint8_t> receive(tls::full_record_size), send(tls::full_record_size),
      scratch(tls::server_scratch_size);
  tls::ServerConfig over_streams = config;
  over_streams.versions = tls::all_server_versions;
  const tls::Server trial{over_streams, random, {receive, send, scratch}};
  if (trial.status() != Status::ok) throw UsageError{describe(trial.failure())};
}

}  // namespace

void Service::announce(const std::string& peer, const tls::Connection& connection,
                       const std::string& summary) const {
  note(peer + ": " + summary);
  try {
    if (options.exported) note(peer + ": " + exported_line(connection, *options.exported));
  } catch (const Failure& failure) {
    report_end(peer + ": " + failure.what());
  }
}

void Service::report_end(const std::optional<std::string>& error) const {
  if (error && once) throw Failure{*error};
  if (error) note(*error);
}

void serve_command(CommandLine& line) {
  std::string address;
  std::optional<std::string> session_path;
  double idle_seconds = 600;
  bool once = false;
  line.required("--listen", address, "Where to listen; port 0 picks a free one", "HOST:PORT");
  line.flag("--once", once, "Serve one client, and fail if its connection does");
  TlsCredentials credentials{line, "Demand a client certificate from one of these"};
  TlsOptions options{line};
  line.optional("--idle", idle_seconds, "DTLS: drop a client that is silent this long (600)",
                "SECONDS");
  line.optional("--session", session_path, "Only for connect: a server keeps no sessions", "FILE");
  line.parse();
  if (session_path) {
    throw UsageError{
        "--session is for connect; without it, clients can resume for as long as the server runs"};
  }
  options.resolve();
  check_seconds("--idle", idle_seconds);
  const Endpoint endpoint = Endpoint::parse(address);
  credentials.load(options);
  if (credentials.identities().empty() && credentials.psks().empty()) {
    throw UsageError{"give --cert and --key, or --psk and --psk-id"};
  }

  const auto versions = options.versions_among(tls::all_server_versions);
  tls::TicketKeys tickets{&unix_now};
  KeyLogFile key_log;
  const tls::ServerConfig config{.versions = versions,
                                 .suites = options.suites,
                                 .groups = options.groups,
                                 .identities = credentials.identities(),
                                 .psks = credentials.psks(),
                                 .trust = credentials.trust(),
                                 .tickets = &tickets,
                                 .alpn = options.alpn,
                                 .record_limit = options.record_limit,
                                 .datagrams = options.datagrams,
                                 .key_log = key_log.log()};
  check_set_up(config);
  const Socket socket = Socket::listen(endpoint, options.transport);
  note("Listening on " + socket.local().text());
  const auto serve = options.transport == Transport::stream ? serve_streams : serve_datagrams;
  serve(socket, {config, options, idle_seconds, once});
}

}  // namespace ferrule::tool
