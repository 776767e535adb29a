#include "tool/conversation.hpp"

#include <unistd.h>

#include <algorithm>

#include "tool/tls_report.hpp"

namespace ferrule::tool {
namespace {

constexpr double settling_seconds = 5;
constexpr double ticket_seconds = 1;
constexpr double closing_seconds = 1;
constexpr double datagram_closing_seconds = 0.1;  // Many peers never answer a close_notify there.
// UDP has no flow control, and a burst would overflow the peer's socket.
constexpr double seconds_between_datagrams = 0.001;

}  // namespace

Conversation::Conversation(Link& link, tls::Connection& client, const TlsOptions& options,
                           double idle_seconds, SessionFile* sessions)
    : link_{link},
      client_{client},
      sessions_{sessions},
      is_datagram_{options.transport == Transport::datagram},
      idle_seconds_{idle_seconds},
      deadline_{after(options.handshake_seconds)} {}

void Conversation::shake_hands() {
  while (phase_ == Phase::handshake) step();
}

void Conversation::talk() {
  while (phase_ != Phase::closed) step();
  finish();
}

void Conversation::enter(Phase phase, Clock::time_point deadline) {
  phase_ = phase;
  deadline_ = deadline;
}

void Conversation::step() {
  const tls::Events events = client_.poll(milliseconds_now());
  if (sessions_ != nullptr) sessions_->save();
  if (phase_ == Phase::handshake && client_.is_established()) {
    ticket_deadline_ = after(ticket_seconds);
    return enter(Phase::settling, after(settling_seconds));
  }
  if (events.closed) return enter(Phase::closed, never);
  if (phase_ == Phase::settling && !events.timer) enter(Phase::sending, never);

  const bool carried = link_.carry(client_, events);
  const bool is_busy = exchange_data() || carried;
  if (phase_ == Phase::listening && is_busy) {
    deadline_ = after(idle_seconds_);
  } else if (Clock::now() >= deadline_ && (!is_busy || is_datagram_)) {
    pass_deadline();
  } else if (!is_busy) {
    wait(events);
  }
}

bool Conversation::exchange_data() {
  const Bytes data = client_.data();
  print_untrusted(data);
  client_.consumed(data.size());
  const std::size_t written = Clock::now() >= next_write_ ? client_.write(unsent_) : 0;
  unsent_ = unsent_.subspan(written);
  if (is_datagram_ && written != 0) next_write_ = after(seconds_between_datagrams);
  return !data.empty() || written != 0;
}

void Conversation::wait(const tls::Events& events) {
  const bool wants_input = phase_ == Phase::sending && unsent_.empty();
  std::array<pollfd, 2> waiting{link_.interest(events),
                                {wants_input ? STDIN_FILENO : -1, POLLIN, 0}};
  const bool is_paced = is_datagram_ && !unsent_.empty() && events.writable;
  wait_for(waiting, std::min({deadline_, deadline_of(client_), is_paced ? next_write_ : never}));
  if (waiting[1].revents == 0) return;
  unsent_ = input_.read(input_buffer_);
  if (unsent_.empty()) enter(Phase::listening, after(idle_seconds_));
}

// In version 1.3 it follows the handshake.
bool Conversation::awaits_ticket() const {
  return sessions_ != nullptr && !sessions_->has_saved_new_session() &&
         is_for_version_13(*client_.suite()) && Clock::now() < ticket_deadline_;
}

void Conversation::pass_deadline() {
  switch (phase_) {
    case Phase::handshake:
      throw Failure{std::string{"no answer at "} + name(client_.failure().step) +
                    " within --timeout; check that the port speaks " +
                    (is_datagram_ ? "DTLS, and the --mtu and any --psk" : "TLS")};
    case Phase::settling: return enter(Phase::sending, never);
    case Phase::listening:
      if (awaits_ticket()) return enter(Phase::listening, ticket_deadline_);
      client_.close();
      has_chosen_to_close_ = true;
      return enter(Phase::closing,
                   after(is_datagram_ ? datagram_closing_seconds : closing_seconds));
    default:
      if (!client_.outgoing().empty())
        throw Failure{"the peer stopped reading before all was sent"};
      return enter(Phase::closed, never);
  }
}

void Conversation::finish() {
  std::array waiting{link_.interest({.closed = true})};
  const Clock::time_point end = after(has_chosen_to_close_ ? 0 : closing_seconds);
  while (link_.lingers() && Clock::now() < end) wait_for(waiting, end);
  // Once we have chosen to close, the peer need not answer.
  const bool is_ours = has_chosen_to_close_ && client_.status() == Status::connection_truncated;
  if (client_.status() != Status::ok && !is_ours) throw Failure{describe(client_.failure())};
}

}  // namespace ferrule::tool
