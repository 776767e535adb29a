// What a server of version 1.2 picks from a ClientHello. The suite must go with the rest.
#pragma once

#include "tls/handshake/server_handshake.hpp"

namespace ferrule::tls::detail::v12 {

// Sets the suite, and any group and identity that it needs.
Status choose(ServerHandshake& server);

}  // namespace ferrule::tls::detail::v12
