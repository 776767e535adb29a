// Lines for Wireshark, in the SSLKEYLOGFILE format (RFC 9850).
#pragma once

#include "tls/handshake/handshake.hpp"

namespace ferrule::tls::detail {

// Does nothing unless the configuration has a key log.
void log_secret(const Handshake& handshake, std::string_view label, Bytes secret);

}  // namespace ferrule::tls::detail
