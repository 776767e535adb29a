// The echo server over UDP. All clients share one socket.
#include <algorithm>
#include <list>

#include "ferrule/tls/listener.hpp"
#include "tool/serve.hpp"
#include "tool/tls_link.hpp"
#include "tool/tls_report.hpp"
#include "tool/waiting.hpp"

namespace ferrule::tool {
namespace {

constexpr std::size_t max_datagram_sessions = 1024;
constexpr std::size_t hello_assembly_count = 32;

// Echoes for one client.
class DatagramSession {
 public:
  DatagramSession(const Socket& socket, const Service& service, const tls::Admission& admission,
                  Random& random)
      : socket_{socket},
        service_{service},
        server_{service.config, admission, random, memory_.buffers()},
        deadline_{after(service.options.handshake_seconds)} {}

  void take(Bytes datagram, Bytes from) {
    const MutableBytes room = server_.incoming();
    if (room.size() < datagram.size()) return;
    std::copy(datagram.begin(), datagram.end(), room.begin());
    server_.received(datagram.size(), from);
    work();
  }

  // Does all that needs no waiting.
  void work() {
    for (bool is_busy = true; is_busy && !is_over_;) {
      const tls::Events events = server_.poll(milliseconds_now());
      if (!is_greeted_ && server_.is_established()) greet();
      if (events.closed)
        return end(server_.status() == Status::ok ? "" : describe(server_.failure()));
      if (events.send) {
        socket_.send_datagram(server_.outgoing(), server_.peer_address());
        server_.sent(server_.outgoing().size());
      }
      if (events.data) deadline_ = after(service_.idle_seconds);
      const std::size_t echoed = server_.write(server_.data());
      server_.consumed(echoed);
      is_busy = events.send || events.working || echoed != 0;
      if (!is_busy && Clock::now() >= deadline_) is_busy = pass_deadline();
    }
  }

  void end(const std::string& error) {
    is_over_ = true;
    if (!error.empty()) error_ = peer() + ": " + error;
  }

  const tls::DatagramServer& server() const { return server_; }
  bool is_at(Bytes address) const { return std::ranges::equal(server_.peer_address(), address); }
  bool is_greeted() const { return is_greeted_; }
  bool is_over() const { return is_over_; }
  const std::optional<std::string>& error() const { return error_; }
  Clock::time_point expiry() const { return deadline_; }
  Clock::time_point next_turn() const { return std::min(deadline_, deadline_of(server_)); }

 private:
  std::string peer() const { return endpoint_at(server_.peer_address()).text(); }

  void greet() {
    service_.announce(peer(), server_,
                      summary(server_, server_.has_connection_ids(), server_.client()));
    is_greeted_ = true;
    deadline_ = after(service_.idle_seconds);
  }

  // Returns whether there is a close_notify to send.
  bool pass_deadline() {
    if (is_greeted_ && !is_closing_) {
      server_.close();
      return is_closing_ = true;
    }
    end(is_greeted_ ? "" : "the handshake took longer than --timeout");
    return false;
  }

  const Socket& socket_;
  const Service& service_;
  DatagramMemory memory_;
  tls::DatagramServer server_;
  Clock::time_point deadline_;
  bool is_greeted_ = false, is_closing_ = false, is_over_ = false;
  std::optional<std::string> error_;
};

// Gives each datagram to its session, or else to the listener.
class Switchboard {
 public:
  Switchboard(const Socket& socket, const Service& service) : socket_{socket}, service_{service} {}

  void run() {
    std::vector<std::uint8_t> buffer(max_datagram_size);
    do {
      Clock::time_point deadline = never;
      for (const auto& session : sessions_) deadline = std::min(deadline, session.next_turn());
      std::array<pollfd, 1> waiting{{{socket_.descriptor(), POLLIN, 0}}};
      wait_for(waiting, deadline);

      const std::optional<Socket::Arrival> arrival = socket_.receive_datagram(buffer);
      if (arrival && arrival->size != 0) route(Bytes{buffer}.first(arrival->size), arrival->from);
      for (DatagramSession& session : sessions_) {
        if (session.next_turn() <= Clock::now()) session.work();
      }
    } while (clear_ended());
  }

 private:
  void route(Bytes datagram, Bytes from) {
    if (tls::is_client_hello(datagram)) return listen(datagram, from);
    const Bytes id =
        tls::connection_id_in(datagram, service_.config.datagrams.connection_id_size.value_or(0));
    // While a client restarts, its address has two sessions. Each drops the other's records.
    for (DatagramSession& session : sessions_) {
      if (id.empty() ? !session.is_at(from)
                     : !std::ranges::equal(id, session.server().connection_id())) {
        continue;
      }
      const bool was_greeted = session.is_greeted();
      session.take(datagram, from);
      if (session.is_greeted() && !was_greeted) end_others_at_address_of(session);
    }
  }

  void listen(Bytes datagram, Bytes from) {
    const auto is_there = [&](const DatagramSession& session) { return session.is_at(from); };
    if (service_.once && !sessions_.empty() && !is_there(sessions_.front())) return;
    const tls::Listener::Verdict verdict = listener_.take(datagram, from, milliseconds_now());
    if (!verdict.reply.empty()) socket_.send_datagram(verdict.reply, from);
    if (verdict.status != Status::ok && !verdict.reply.empty() && sessions_.empty()) {
      service_.report_end(endpoint_at(from).text() + ": " + message(verdict.status));
    } else if (verdict.status != Status::ok) {
      note(endpoint_at(from).text() + ": " + message(verdict.status));
    }
    if (!verdict.admission) return;

    for (DatagramSession& session : sessions_) {
      if (is_there(session) && session.server().began_with(*verdict.admission))
        return session.take(datagram, from);
    }
    // RFC 9147, 5.11: an established session stays until the new one is established.
    for (DatagramSession& session : sessions_) {
      if (is_there(session) && !session.is_greeted()) session.end("");
    }
    if (sessions_.size() >= max_datagram_sessions) end_next_to_expire();
    sessions_.emplace_back(socket_, service_, *verdict.admission, random_).work();
  }

  void end_others_at_address_of(const DatagramSession& newest) {
    for (DatagramSession& session : sessions_) {
      if (&session != &newest && session.is_at(newest.server().peer_address())) session.end("");
    }
  }

  void end_next_to_expire() {
    std::min_element(sessions_.begin(), sessions_.end(), [](const auto& left, const auto& right) {
      return left.expiry() < right.expiry();
    })->end("dropped to make room for another client");
  }

  // Returns whether to go on.
  bool clear_ended() {
    const std::size_t ended = sessions_.remove_if([&](const DatagramSession& session) {
      if (session.is_over()) service_.report_end(session.error());
      return session.is_over();
    });
    return !service_.once || ended == 0 || !sessions_.empty();
  }

  const Socket& socket_;
  const Service& service_;
  Random random_{board_entropy};
  std::vector<tls::HelloAssembly> assemblies_{hello_assembly_count};
  tls::Listener listener_{service_.config, random_, assemblies_};
  std::list<DatagramSession> sessions_;
};

}  // namespace

void serve_datagrams(const Socket& socket, const Service& service) {
  Switchboard{socket, service}.run();
}

}  // namespace ferrule::tool
