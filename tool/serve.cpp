// ferrule serve --listen HOST:PORT --cert FILE --key FILE [--once] [OPTIONS]
#include <list>

#include "ferrule/tls/server.hpp"
#include "tool/credentials.hpp"
#include "tool/tls_link.hpp"

namespace ferrule::tool {
namespace {

constexpr double linger_seconds = 1;
constexpr double accept_pause_seconds = 0.05;
// So that a client that never pauses cannot starve the others.
constexpr unsigned steps_in_a_turn = 64;

// Echoes for one client.
class Session {
 public:
  Session(Socket socket, const tls::ServerConfig& config, Random& random, double handshake_seconds)
      : peer_{socket.peer().text()},
        link_{std::move(socket)},
        server_{config, random, link_.buffers()},
        deadline_{after(handshake_seconds)} {}

  // Does what needs no waiting. Returns whether the session goes on.
  bool take_turn() {
    is_busy_ = false;
    if (!events_.closed) echo();
    const bool is_late = Clock::now() >= deadline_;
    if (events_.closed) return link_.lingers() && !is_late;
    if (is_late) error_ = "the handshake took longer than --timeout";
    return !is_late;
  }

  pollfd interest() const { return link_.interest(events_); }
  Clock::time_point next_turn() const { return is_busy_ ? Clock::time_point{} : deadline_; }
  std::optional<std::string> error() const {
    return error_.empty() ? std::nullopt : std::optional{peer_ + ": " + error_};
  }

 private:
  void echo() {
    for (unsigned step = 0; step < steps_in_a_turn; ++step) {
      events_ = server_.poll();
      if (!is_greeted_ && server_.is_established()) greet();
      if (events_.closed) {
        if (server_.status() != Status::ok) error_ = describe(server_.failure());
        deadline_ = after(linger_seconds);
        return;
      }
      const std::size_t echoed = server_.write(server_.data());
      server_.consumed(echoed);
      if (!link_.carry(server_, events_) && echoed == 0) return;
    }
    is_busy_ = true;
  }

  void greet() {
    const std::string name{server_.client().server_name()};
    note(peer_ + ": " + summary(server_) + (name.empty() ? "" : ", for " + name));
    is_greeted_ = true;
    deadline_ = Clock::time_point::max();
  }

  std::string peer_;
  TlsLink link_;
  tls::Server server_;
  tls::Events events_;
  Clock::time_point deadline_;
  bool is_greeted_ = false;
  bool is_busy_ = true;
  std::string error_;
};

void serve(const Socket& listener, const tls::ServerConfig& config, double handshake_seconds,
           bool once) {
  Random random{board_entropy};
  std::list<Session> sessions;
  Clock::time_point accept_from = Clock::now();
  for (;;) {
    const bool is_full = once && !sessions.empty();
    const bool accepts = !is_full && Clock::now() >= accept_from;
    std::vector<pollfd> waiting{{accepts ? listener.descriptor() : -1, POLLIN, 0}};
    Clock::time_point deadline = accepts || is_full ? Clock::time_point::max() : accept_from;
    for (const Session& session : sessions) {
      waiting.push_back(session.interest());
      deadline = std::min(deadline, session.next_turn());
    }
    wait_for(waiting, deadline);

    std::size_t index = 0;
    for (auto session = sessions.begin(); session != sessions.end();) {
      const bool is_due = waiting[++index].revents != 0 || session->next_turn() <= Clock::now();
      if (!is_due || session->take_turn()) {
        ++session;
        continue;
      }
      const std::optional<std::string> error = session->error();
      if (once && error) throw Failure{*error};
      if (once) return;
      if (error) note(*error);
      session = sessions.erase(session);
    }

    if (waiting[0].revents == 0) continue;
    if (std::optional<Socket> client = listener.accept()) {
      sessions.emplace_back(std::move(*client), config, random, handshake_seconds);
    } else {
      accept_from = after(accept_pause_seconds);  // Out of descriptors, perhaps.
    }
  }
}

}  // namespace

void serve_command(CommandLine& line) {
  std::string address, chain_path, key_path;
  bool once = false;
  line.required("--listen", address, "Where to listen; port 0 picks a free one", "HOST:PORT");
  line.required("--cert", chain_path, "The certificate chain, the leaf first", "FILE");
  line.required("--key", key_path, "The leaf's private key", "FILE");
  line.flag("--once", once, "Serve one client, and fail if its connection does");
  TlsOptions options{line};
  line.parse();
  options.resolve();
  const Endpoint endpoint = Endpoint::parse(address);

  const CertificateFile chain{chain_path};
  const PrivateKeyFile key{key_path};
  key.check_matches(chain);
  const tls::Identity identity{chain.bundle(), key.signer()};
  const tls::ServerConfig config{.versions = tls::all_server_versions,
                                 .suites = options.suites,
                                 .groups = options.groups,
                                 .identities = {&identity, 1},
                                 .alpn = options.alpn};
  const Socket listener = Socket::listen(endpoint);
  note("Listening on " + listener.local().text());
  serve(listener, config, options.handshake_seconds, once);
}

}  // namespace ferrule::tool
