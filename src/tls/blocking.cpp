#include "ferrule/tls/blocking.hpp"

#include <algorithm>

#include "ferrule/port/port.hpp"

namespace ferrule::tls {

// Every goal is met only with nothing left to send, since the peer may be waiting for it. It also
// ends with ok if the connection closes properly first.
Status Blocking::serve_until(Goal goal) {
  if (transport_.send == nullptr || transport_.receive == nullptr ||
      (has_datagrams_ && transport_.now == nullptr)) {
    return Status::transport_incomplete;
  }
  const auto read_clock = [&] { return has_datagrams_ ? transport_.now(transport_.context) : 0; };
  const Milliseconds start = read_clock();
  for (;;) {
    const Events events = connection_.poll(read_clock());
    if (events.closed) return connection_.status();
    if (events.send) {
      send();
    } else if (events.working) {
      port::relax();
    } else if (goal == Goal::idle || events.data ||
               (goal == Goal::established && connection_.is_established())) {
      return connection_.status();
    } else if (events.receive) {
      const Milliseconds now = read_clock();
      FERRULE_TRY(receive(now, now - start));
    }
  }
}

void Blocking::send() {
  const Bytes outgoing = connection_.outgoing();
  const std::ptrdiff_t count =
      transport_.send(transport_.context, outgoing.data(), outgoing.size());
  if (count < 0 || (count == 0 && !has_datagrams_)) return connection_.transport_closed();
  connection_.sent(has_datagrams_ ? outgoing.size() : static_cast<std::size_t>(count));
}

Status Blocking::receive(Milliseconds now, Milliseconds waited) {
  Milliseconds timeout = transport_.timeout;
  const bool is_overdue = waited > timeout;
  if (timeout != Transport::forever) timeout = is_overdue ? 0 : timeout - waited;
  bool is_last_wait = true;
  if (const std::optional<Milliseconds> deadline = connection_.deadline()) {
    const auto left = static_cast<Milliseconds>(
        std::max<std::int32_t>(0, static_cast<std::int32_t>(*deadline - now)));
    is_last_wait = timeout < left;
    timeout = std::min(timeout, left);
  }

  const MutableBytes room = connection_.incoming();
  const std::ptrdiff_t count =
      transport_.receive(transport_.context, room.data(), room.size(), timeout);
  if (count == Transport::timed_out) return is_last_wait ? Status::transport_timed_out : Status::ok;
  if (count < 0 || (count == 0 && !has_datagrams_)) {
    connection_.transport_closed();
  } else {
    connection_.received(static_cast<std::size_t>(count));
  }
  // Or datagrams that are all dropped could keep the call going for ever.
  return is_overdue ? Status::transport_timed_out : Status::ok;
}

Status Blocking::handshake() { return serve_until(Goal::established); }

Status Blocking::write(Bytes plaintext) {
  FERRULE_TRY(handshake());
  while (!plaintext.empty()) {
    // All has been sent and no work is left, so only closing takes the room away.
    const std::size_t room = connection_.write_room();
    if (room == 0) return Status::connection_closing;
    if (has_datagrams_ && room < plaintext.size()) return Status::datagram_too_long;
    plaintext = plaintext.subspan(connection_.write(plaintext));
    FERRULE_TRY(serve_until(Goal::idle));
  }
  return Status::ok;
}

Result<Bytes> Blocking::peek() {
  FERRULE_TRY(serve_until(Goal::data));
  return connection_.data();
}

Result<std::size_t> Blocking::read(MutableBytes output) {
  if (output.empty()) return Status::output_too_small;  // A count of zero would look like the end.
  FERRULE_TRY(peek().status());
  return connection_.read(output);
}

Status Blocking::close() {
  connection_.close();
  return serve_until(Goal::idle);
}

}  // namespace ferrule::tls
