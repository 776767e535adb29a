// The echo server over TCP.
#include <sys/resource.h>

#include <list>

#include "tool/serve.hpp"
#include "tool/tls_link.hpp"
#include "tool/tls_report.hpp"
#include "tool/waiting.hpp"

namespace ferrule::tool {
namespace {

constexpr double linger_seconds = 1;
constexpr double accept_pause_seconds = 0.05;
// So that a client that never pauses cannot starve the others.
constexpr unsigned steps_in_a_turn = 64;

// Each client takes a descriptor, and some shells allow a program only 256 unless it asks.
void ask_for_all_descriptors() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

// Echoes for one client.
class StreamSession {
 public:
  StreamSession(Socket socket, const Service& service, Random& random)
      : service_{service},
        peer_{socket.peer().text()},
        link_{std::move(socket)},
        server_{service.config, random, link_.buffers()},
        deadline_{after(service.options.handshake_seconds)} {}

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
    service_.announce(peer_, server_, summary(server_, false, server_.client()));
    is_greeted_ = true;
    deadline_ = never;
  }

  const Service& service_;
  std::string peer_;
  StreamLink link_;
  tls::Server server_;
  tls::Events events_;
  Clock::time_point deadline_;
  bool is_greeted_ = false;
  bool is_busy_ = true;
  std::string error_;
};

}  // namespace

void serve_streams(const Socket& listener, const Service& service) {
  ask_for_all_descriptors();
  Random random{board_entropy};
  std::list<StreamSession> sessions;
  Clock::time_point accept_from = Clock::now();
  for (;;) {
    const bool is_full = service.once && !sessions.empty();
    const bool accepts = !is_full && Clock::now() >= accept_from;
    std::vector<pollfd> waiting{{accepts ? listener.descriptor() : -1, POLLIN, 0}};
    Clock::time_point deadline = accepts || is_full ? never : accept_from;
    for (const StreamSession& session : sessions) {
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
      service.report_end(session->error());
      if (service.once) return;
      session = sessions.erase(session);
    }

    if (waiting[0].revents == 0) continue;
    if (std::optional<Socket> client = listener.accept()) {
      sessions.emplace_back(std::move(*client), service, random);
    } else {
      accept_from = after(accept_pause_seconds);  // Out of descriptors, perhaps.
    }
  }
}

}  // namespace ferrule::tool
