#include "ferrule/tls/connection.hpp"

#include <algorithm>

#include "tls/core.hpp"

namespace ferrule::tls {

Events Connection::poll(Milliseconds now) { return core().poll(now); }

std::optional<Milliseconds> Connection::deadline() const {
  const Milliseconds* const time = core().deadline();
  return time != nullptr ? std::optional{*time} : std::nullopt;
}

Bytes Connection::outgoing() const { return core().outgoing(); }

void Connection::sent(std::size_t count) { core().channel().sent(count); }

MutableBytes Connection::incoming() { return core().incoming(); }

void Connection::received(std::size_t count) {
  if (!incoming().empty()) core().channel().received(count);
}

void Connection::transport_closed() { core().transport_closed(); }

Bytes Connection::data() const { return core().channel().data; }

void Connection::consumed(std::size_t count) {
  Bytes& unread = core().channel().data;
  unread = unread.subspan(std::min(count, unread.size()));
}

std::size_t Connection::read(MutableBytes output) {
  const Bytes piece = data().first(std::min(output.size(), data().size()));
  copy_bytes(piece, output);
  consumed(piece.size());
  return piece.size();
}

std::size_t Connection::write(Bytes plaintext) { return core().write(plaintext); }

std::size_t Connection::write_room() const { return core().write_room(); }

void Connection::close() { core().close(); }

Status Connection::update_keys() {
  if (!core().can_write() || !detail::is_13(version())) return Status::wrong_state;
  core().traffic.update_due = detail::Traffic::Update::requesting;
  core().channel().flood.on_use();  // So that the answers never add up to a flood.
  return Status::ok;
}

bool Connection::is_established() const {
  return core().channel().is_established() && !core().channel().has_failed();
}

Status Connection::status() const { return core().channel().status(); }

Failure Connection::failure() const { return core().channel().failure(); }

Version Connection::version() const { return core().channel().version; }

const CipherSuite* Connection::suite() const { return core().traffic.suite; }

const Group* Connection::group() const {
  return suite() != nullptr ? core().traffic.group : nullptr;
}

std::string_view Connection::alpn_protocol() const { return core().traffic.protocol; }

bool Connection::is_resumed() const { return core().traffic.is_resumed; }

bool Connection::has_shown_certificate() const { return core().traffic.has_shown_certificate; }

}  // namespace ferrule::tls
