// What a server of version 1.3 picks from a ClientHello (RFC 8446, 4.1.1).
#pragma once

#include "tls/handshake/server_handshake.hpp"

namespace ferrule::tls::detail::v13 {

struct Choice {
  bool has_psk() const { return !binder.empty(); }
  bool needs_share() const { return group != nullptr && share.empty(); }

  const CipherSuite* suite = nullptr;
  const Group* group = nullptr;  // Null with a pre-shared key alone.
  Bytes share{};                 // Empty if the client must be asked for it.
  std::size_t share_count = 0;
  bool takes_tickets = false;

  const Psk* external_psk = nullptr;  // Otherwise any key is the ticket's.
  std::uint16_t psk_position = 0;
  Bytes binder{};
  std::size_t binders_at = 0;  // In the hello's body.
};

// After a retry, `settled_suite` is the one that it named. A ticket that is chosen is in `ticket`.
Result<Choice> choose(const Offer& offer, const CipherSuite* settled_suite, Ticket& ticket);

// An action, for a handshake without a pre-shared key.
Status choose_identity(ServerHandshake& server);

}  // namespace ferrule::tls::detail::v13
