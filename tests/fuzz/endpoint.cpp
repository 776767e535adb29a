#include "fuzz/endpoint.hpp"

#include <sanitizer/asan_interface.h>

#include "base/memory.hpp"
#include "base/reader.hpp"
#include "fuzz/transparent.hpp"
#include "tls/record/record.hpp"

namespace ferrule::fuzz {
namespace {

Buffer sized(std::uint8_t option, std::size_t least, std::size_t step, std::size_t roomy) {
  return Buffer(option == 0 ? roomy : least + step * option);
}

}  // namespace

Endpoint::Endpoint(const Setup& setup, bool is_client, Bytes saved_session)
    : setup_{setup},
      framer_{setup.is_datagram},
      receive_{sized(setup.options.receive_size, 80, 7, 4096)},
      send_{sized(setup.options.send_size, setup.is_datagram ? 250 : 60, 3, 4096)},
      scratch_{sized(setup.options.scratch_size, 1000, 41, tls::server_scratch_size)},
      flight_{sized(setup.options.flight_size, 0, 13, 4096)},
      reordering_(setup.options.has(Options::no_reordering) ? 0 : 1024),
      session_memory_{saved_session.empty() ? Buffer(300) : buffer_of(saved_session)},
      store_{session_memory_, still_clock},
      signatures_before_{signatures_checked} {
  Random& random = constant_random();
  tls::SessionStore* const store = setup.options.has(Options::no_sessions) ? nullptr : &store_;
  const tls::Buffers stream{receive_, send_, scratch_};
  const char* const name = "server.example";
  if (is_client && setup.is_datagram) {
    auto client =
        std::make_shared<tls::DatagramClient>(setup.client, name, random, buffers(), store);
    datagrams_ = client.get();
    connection_ = client;
  } else if (is_client) {
    connection_ = std::make_shared<tls::Client>(setup.client, name, random, stream, store);
  } else if (setup.is_datagram) {
    assemblies_.resize(2);
    listener_ = std::make_unique<tls::Listener>(setup.server, random, assemblies_);
  } else {
    auto server = std::make_shared<tls::Server>(setup.server, random, stream);
    client_ = &server->client();
    connection_ = server;
  }
  if (connection_) settle();
}

Endpoint::~Endpoint() {
  if (connection_) demand_description(connection_->failure());
  connection_.reset();
  __asan_unpoison_memory_region(scratch_.data(), scratch_.size());
}

Protection Endpoint::protection() const {
  if (!connection_ || connection_->suite() == nullptr) return {};
  const tls::detail::Aead& aead = *connection_->suite()->aead;
  return {tls::detail::is_13(connection_->version()), aead.explicit_nonce_size, aead.tag_size,
          datagrams_ != nullptr ? buffer_of(datagrams_->connection_id()) : Buffer{}};
}

void Endpoint::check_end_of_handshake() {
  const tls::Connection& connection = *connection_;
  if (is_scratch_free_ || (!connection.is_established() && connection.status() == Status::ok)) {
    return;
  }
  is_scratch_free_ = true;
  demand(scratch_ == Buffer(scratch_.size()), "the scratch is wiped");
  __asan_poison_memory_region(scratch_.data(), scratch_.size());  // It is the caller's again.
  if (!connection.is_established() || connection.is_resumed()) return;

  const bool needs_proof = client_ == nullptr ? setup_.client.psk == nullptr
                                              : setup_.server.trust.takes_certificates() &&
                                                    !setup_.server.allow_anonymous_clients &&
                                                    client_->psk == nullptr;
  if (!needs_proof) return;
  demand(signatures_checked - signatures_before_ >= 2, "a chain and a signature are checked");
  demand(client_ == nullptr || client_->fingerprint, "a client that must be known is known");
}

void Endpoint::settle() {
  tls::Connection& connection = *connection_;
  for (unsigned polls = 0;; ++polls) {
    demand(polls < 100000, "a connection comes to rest");
    const tls::Events events = connection.poll(now_);
    demand(connection.status() != Status::pending, "pending is no failure");
    check_end_of_handshake();
    const bool sends = events.send && !is_stalled_;
    if (sends) {
      sent.push_back(buffer_of(connection.outgoing()));
      connection.sent(sent.back().size());
    }
    if (events.data) {
      demand(connection.is_established(), "data comes only after the handshake");
      touch(connection.data());
      connection.consumed(connection.data().size());
      has_data_ = true;
    }
    if (sends || events.data || events.working) continue;
    demand(events.closed || events.send || events.receive, "a connection waits for something");
    if (const auto deadline = connection.deadline(); deadline && !events.send) {
      demand(static_cast<std::int32_t>(*deadline - now_) > 0, "a deadline lies ahead");
    }
    return;
  }
}

void Endpoint::listen(Bytes datagram) {
  const tls::Listener::Verdict verdict = listener_->take(datagram, address_, now_);
  if (!verdict.reply.empty()) sent.push_back(buffer_of(verdict.reply));
  if (!verdict.admission) return;
  auto server = std::make_shared<tls::DatagramServer>(setup_.server, *verdict.admission,
                                                      constant_random(), buffers());
  datagrams_ = server.get();
  client_ = &server->client();
  connection_ = server;
  settle();
}

void Endpoint::receive(Bytes bytes) {
  if (setup_.is_datagram) {
    touch(tls::connection_id_in(bytes, 4));
    (void)tls::is_client_hello(bytes);
  }
  if (!connection_) return listen(buffer_of(bytes));
  while (!bytes.empty() && !connection_->incoming().empty()) {
    const Bytes piece = bytes.first(std::min(bytes.size(), connection_->incoming().size()));
    copy_bytes(piece, connection_->incoming());
    if (datagrams_ != nullptr) {
      datagrams_->received(piece.size(), address_);
      bytes = {};
    } else {
      connection_->received(piece.size());
      bytes = bytes.subspan(piece.size());
    }
    settle();
  }
}

void Endpoint::act(const Event& event) {
  tls::Connection& connection = *connection_;
  if (event.kind == Event::write) {
    const std::size_t most = connection.is_established() ? event.body.size() : 0;
    demand(connection.write(event.body) <= most, "data goes only after the handshake");
  } else if (event.kind == Event::update_keys) {
    (void)connection.update_keys();
  } else if (event.kind == Event::export_keys) {
    Buffer keys(40);
    (void)connection.export_keys("label", event.body, keys);
  } else if (event.kind == Event::set_mtu && datagrams_ != nullptr) {
    datagrams_->set_mtu(8U * Reader{event.body}.u8());
  } else if (event.kind == Event::close) {
    connection.close();
  } else if (event.kind == Event::cut_off) {
    connection.transport_closed();
  }
  settle();
}

void Endpoint::undergo(const Event& event) {
  const int number = Reader{event.body}.u8();
  switch (event.kind) {
    case Event::wire: return receive(event.body);
    case Event::record: return receive(framer_.frame_record(protection(), event.body));
    case Event::message:
      for (const Buffer& record : framer_.cut_message(event.body)) {
        receive(framer_.frame_record(protection(), record));
      }
      return;
    case Event::renumber: return framer_.renumber(number - 128);
    case Event::move: address_ = event.body; return;
    case Event::wait: now_ += 125U * static_cast<unsigned>(number); break;
    case Event::stall: is_stalled_ = !is_stalled_; break;
    default: break;
  }
  if (connection_) act(event);
}

}  // namespace ferrule::fuzz
