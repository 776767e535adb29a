// ferrule connect HOST:PORT [--ca FILE] [--name NAME] [OPTIONS]
#include <unistd.h>

#include <ctime>

#include "ferrule/tls/client.hpp"
#include "tool/credentials.hpp"
#include "tool/tls_link.hpp"

namespace ferrule::tool {
namespace {

constexpr const char* system_roots = "/etc/ssl/certs/ca-certificates.crt";
constexpr double closing_seconds = 1;

pki::UnixTime now() { return std::time(nullptr); }

// Sends standard input and prints what comes back.
class Conversation {
 public:
  Conversation(TlsLink& link, tls::Client& client, double handshake_seconds, double idle_seconds)
      : link_{link},
        client_{client},
        idle_seconds_{idle_seconds},
        deadline_{after(handshake_seconds)} {}

  void run() {
    for (tls::Events events; !(events = client_.poll()).closed;) {
      if (phase_ == Phase::handshake && client_.is_established()) {
        note("Connected: " + summary(client_));
        phase_ = Phase::sending;
      }
      const bool carried = link_.carry(client_, events);
      if (exchange_data() || carried) {
        if (phase_ == Phase::listening) deadline_ = after(idle_seconds_);
      } else if (phase_ == Phase::sending || Clock::now() < deadline_) {
        wait(events);
      } else if (!pass_deadline()) {
        return;
      }
    }
    finish();
  }

 private:
  enum class Phase { handshake, sending, listening, closing };

  bool exchange_data() {
    const Bytes data = client_.data();
    print(data);
    client_.consumed(data.size());
    const std::size_t written = client_.write(unsent_);
    unsent_ = unsent_.subspan(written);
    return !data.empty() || written != 0;
  }

  void wait(const tls::Events& events) {
    const bool wants_input = phase_ == Phase::sending && unsent_.empty();
    std::array<pollfd, 2> waiting{link_.interest(events),
                                  {wants_input ? STDIN_FILENO : -1, POLLIN, 0}};
    wait_for(waiting, phase_ == Phase::sending ? Clock::time_point::max() : deadline_);
    if (waiting[1].revents == 0) return;
    unsent_ = input_.read(input_buffer_);
    if (!unsent_.empty()) return;
    phase_ = Phase::listening;
    deadline_ = after(idle_seconds_);
  }

  // Returns whether to go on.
  bool pass_deadline() {
    if (phase_ == Phase::handshake) {
      throw Failure{std::string{"no answer at "} + name(client_.failure().step) +
                    " within --timeout; check that the port speaks TLS"};
    }
    if (phase_ == Phase::closing) {
      if (!client_.outgoing().empty())
        throw Failure{"the peer stopped reading before all was sent"};
      return false;
    }
    client_.close();
    phase_ = Phase::closing;
    deadline_ = after(closing_seconds);
    return true;
  }

  void finish() {
    std::array waiting{link_.interest({.closed = true})};
    for (const auto end = after(closing_seconds); link_.lingers() && Clock::now() < end;) {
      wait_for(waiting, end);
    }
    // Once we have chosen to close, the peer need not answer.
    const bool is_ours =
        phase_ == Phase::closing && client_.status() == Status::connection_truncated;
    if (client_.status() != Status::ok && !is_ours) throw Failure{describe(client_.failure())};
  }

  TlsLink& link_;
  tls::Client& client_;
  double idle_seconds_;
  Clock::time_point deadline_;
  Phase phase_ = Phase::handshake;
  InputFile input_{"-"};
  std::array<std::uint8_t, 16384> input_buffer_{};
  Bytes unsent_;
};

}  // namespace

void connect_command(CommandLine& line) {
  std::string address;
  std::string ca_path = system_roots;
  std::optional<std::string> name;
  double idle_seconds = 5;
  line.required("HOST:PORT", address, "The server");
  line.optional("--ca", ca_path, "The certificates to trust; by default, the system's", "FILE");
  line.optional("--name", name, "The name that the certificate must have; by default, HOST",
                "NAME");
  line.optional("--idle", idle_seconds,
                "After standard input ends, close when silent this long (5)", "SECONDS");
  TlsOptions options{line};
  line.parse();
  options.resolve();
  check_seconds("--idle", idle_seconds);
  const Endpoint server = Endpoint::parse(address);
  const std::string expected_name = name.value_or(server.host);
  const pki::PeerName expected{expected_name};
  check(expected.status(), "'" + expected_name + "'");

  const CertificateFile roots{ca_path};
  const tls::ClientConfig config{
      .versions = tls::all_client_versions,
      .suites = options.suites,
      .groups = options.groups,
      .trust = pki::ChainPolicy{roots.anchors(), pki::all_schemes, pki::TimePolicy::clock(&now)},
      .alpn = options.alpn};
  Random random{board_entropy};
  TlsLink link{Socket::connect(server, options.handshake_seconds)};
  tls::Client client{config, expected, random, link.buffers()};
  Conversation{link, client, options.handshake_seconds, idle_seconds}.run();
}

}  // namespace ferrule::tool
