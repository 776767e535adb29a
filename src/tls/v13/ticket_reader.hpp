// Reads a NewSessionTicket (RFC 8446, 4.6.1) as it streams past, so one of any size needs no
// memory.
#pragma once

#include "tls/handshake/traffic.hpp"

namespace ferrule::tls::detail::v13 {

// After the message's header. It saves the session, if the client has a store that can hold it.
Status read_ticket(Traffic& traffic);

}  // namespace ferrule::tls::detail::v13
