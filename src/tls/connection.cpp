#include "ferrule/tls/connection.hpp"

#include <algorithm>
#include <new>

#include "tls/core.hpp"

namespace ferrule::tls {

using detail::Core;

Connection::Connection(const Buffers& buffers, Route route) {
  static_assert(sizeof(Core) <= sizeof storage_ && alignof(Core) <= alignof(Connection));
  new (storage_) Core{buffers, route};
}

Connection::~Connection() { core().~Core(); }

Core& Connection::core() { return *std::launder(reinterpret_cast<Core*>(storage_)); }

const Core& Connection::core() const {
  return *std::launder(reinterpret_cast<const Core*>(storage_));
}

Events Connection::poll() { return core().poll(); }

Bytes Connection::outgoing() const { return core().outgoing(); }

void Connection::sent(std::size_t count) { core().channel.writer.sent(count); }

MutableBytes Connection::incoming() { return core().incoming(); }

void Connection::received(std::size_t count) { core().channel.reader.received(count); }

void Connection::transport_closed() { core().transport_closed(); }

Bytes Connection::data() const { return core().channel.data; }

void Connection::consumed(std::size_t count) {
  Bytes& unread = core().channel.data;
  unread = unread.subspan(std::min(count, unread.size()));
}

std::size_t Connection::read(MutableBytes output) {
  const Bytes piece = data().first(std::min(output.size(), data().size()));
  copy_bytes(piece, output);
  consumed(piece.size());
  return piece.size();
}

std::size_t Connection::write(Bytes plaintext) { return core().write(plaintext); }

void Connection::close() { core().close(); }

Status Connection::update_keys() {
  if (!core().can_write()) return Status::wrong_state;
  core().traffic.request_key_update();
  return Status::ok;
}

bool Connection::is_established() const {
  return core().channel.is_established() && !core().channel.has_failed();
}

const Failure& Connection::failure() const { return core().channel.failure; }

const CipherSuite* Connection::suite() const { return core().traffic.agreed.suite; }

const Group* Connection::group() const {
  return suite() != nullptr ? core().traffic.agreed.group : nullptr;
}

std::string_view Connection::alpn_protocol() const { return core().traffic.agreed.protocol; }

}  // namespace ferrule::tls
