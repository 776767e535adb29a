// What a server puts in a ticket, and what it believes of one.
#pragma once

#include "tls/handshake/server_handshake.hpp"

namespace ferrule::tls::detail {

// Status::no_usable_session unless the ticket is ours, is of this version, and its client would
// still be let in.
Status open_ticket(const Offer& offer, Bytes sealed, Ticket& ticket);
// Makes the ticket's client this connection's.
void resume_ticket(ServerHandshake& server);

// An action: fills in all of the new ticket but its secret.
Status prepare_ticket(ServerHandshake& server);
Status write_ticket(Writer& writer, ServerHandshake& server);

}  // namespace ferrule::tls::detail
