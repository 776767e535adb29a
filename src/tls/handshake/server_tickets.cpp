#include "tls/handshake/server_tickets.hpp"

namespace ferrule::tls::detail {
namespace {

// So that a ticket dies with the key that it came from.
Status fingerprint_psk(const Psk& psk, Route route, MutableBytes fingerprint) {
  const auto identity_size = static_cast<std::uint8_t>(psk.identity.size());
  Hash running{sha256, route};
  running.update({&identity_size, 1});
  running.update(psk.identity);
  running.update(psk.key);
  return running.finish(fingerprint);
}

}  // namespace

Status open_ticket(const Offer& offer, Bytes sealed, Ticket& ticket) {
  const ServerConfig& config = offer.config;
  if (config.tickets == nullptr) return Status::no_usable_session;
  FERRULE_TRY(config.tickets->sealer().open(sealed, offer.hello.server_name, config.route, ticket));

  bool is_let_in = ticket.version == offer.version;
  if (ticket.client == Ticket::Client::anonymous) {
    is_let_in = is_let_in && (!config.trust.takes_certificates() || config.allow_anonymous_clients);
  } else if (ticket.client == Ticket::Client::keyed) {
    if (ticket.psk_index >= config.psks.size()) return Status::no_usable_session;
    std::array<std::uint8_t, 32> fingerprint{};
    FERRULE_TRY(fingerprint_psk(config.psks[ticket.psk_index], config.route, fingerprint));
    is_let_in = is_let_in && equal_in_constant_time(fingerprint, ticket.fingerprint);
  }
  return is_let_in ? Status::ok : Status::no_usable_session;
}

void resume_ticket(ServerHandshake& server) {
  const Ticket& ticket = server.ticket;
  server.traffic.is_resumed = true;
  if (ticket.client == Ticket::Client::certified) server.client.fingerprint = ticket.fingerprint;
  if (ticket.client == Ticket::Client::keyed) {
    server.client.psk = &server.config.psks[ticket.psk_index];
  }
}

Status prepare_ticket(ServerHandshake& server) {
  FERRULE_TRY(server.draw(server.ticket_randomness));
  Ticket& ticket = server.ticket;
  ticket.version = server.channel.version;
  ticket.suite = server.traffic.suite->code;
  if (server.traffic.is_resumed) return Status::ok;  // It is the same client, and no younger.

  ticket.authenticated_at = server.config.tickets->sealer().now();
  ticket.client = server.client.fingerprint ? Ticket::Client::certified : Ticket::Client::anonymous;
  ticket.fingerprint = server.client.fingerprint.value_or(decltype(ticket.fingerprint){});
  if (server.client.psk == nullptr) return Status::ok;
  ticket.client = Ticket::Client::keyed;
  ticket.psk_index = static_cast<std::uint32_t>(server.client.psk - server.config.psks.data());
  return fingerprint_psk(*server.client.psk, server.channel.route, ticket.fingerprint);
}

Status write_ticket(Writer& writer, ServerHandshake& server) {
  const auto field = writer.prefixed16();
  return server.config.tickets->sealer().seal(server.ticket, server.client.requested_name(),
                                              server.ticket_randomness, server.channel.route,
                                              writer);
}

}  // namespace ferrule::tls::detail
