#include "tool/tls_link.hpp"

namespace ferrule::tool {
namespace {

constexpr std::size_t scratch_size = std::size_t{96} << 10;
constexpr std::size_t flight_size = std::size_t{16} << 10;
constexpr std::size_t reordering_size = std::size_t{32} << 10;

}  // namespace

pollfd Link::interest(const tls::Events& events) const {
  const int wanted = (events.send ? POLLOUT : 0) | (events.receive || events.closed ? POLLIN : 0);
  return {socket_.descriptor(), static_cast<short>(wanted), 0};
}

StreamLink::StreamLink(Socket socket, std::size_t record_limit)
    : Link{std::move(socket)},
      receive_(record_limit != 0 ? record_limit + tls::record_overhead : tls::full_record_size),
      send_(tls::full_record_size),
      scratch_(scratch_size) {}

bool StreamLink::carry(tls::Connection& connection, const tls::Events& events) {
  bool changed = events.working;
  if (events.send) {
    // If the peer has gone, what it sent before says why. So drop this, and go on reading.
    const Bytes outgoing = connection.outgoing();
    const std::size_t count = socket_.send(outgoing).value_or(outgoing.size());
    connection.sent(count);
    changed = changed || count != 0;
  }
  if (events.receive) {
    const std::optional<std::size_t> count = socket_.receive(connection.incoming());
    if (count) {
      connection.received(*count);
    } else {
      connection.transport_closed();
    }
    changed = changed || count != 0;
  }
  return changed;
}

bool StreamLink::lingers() {
  socket_.stop_sending();
  return socket_.receive(receive_).has_value();
}

DatagramMemory::DatagramMemory()
    : receive_(max_datagram_size),
      send_(tls::full_record_size),
      scratch_(scratch_size),
      flight_(flight_size),
      reordering_(reordering_size) {}

bool DatagramLink::carry(tls::Connection& connection, const tls::Events& events) {
  bool changed = events.working || events.send;
  bool is_refused = false;
  if (events.send) {
    is_refused = !socket_.send_datagram(connection.outgoing());
    connection.sent(connection.outgoing().size());
  }
  if (events.receive) {
    const std::optional<Socket::Arrival> arrival = socket_.receive_datagram(connection.incoming());
    is_refused = is_refused || !arrival;
    if (arrival && arrival->size != 0) {
      connection.received(arrival->size);
      changed = has_heard_ = true;
    }
  }
  // Later it counts as loss, since anyone can forge a refusal.
  if (is_refused && !has_heard_) throw NobodyListens{};
  return changed;
}

}  // namespace ferrule::tool
