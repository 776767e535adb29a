// A connection's secrets, worked out with OpenSSL from what each side drew, sent and logged.
#pragma once

#include "ferrule/tls/algorithms.hpp"
#include "stack/residue.hpp"

namespace ferrule::test {

struct Conversation {
  Record client, server;
  const tls::CipherSuite& suite;
  const tls::Group* group;
  bool is_dtls;
  Buffer psk;  // Given beforehand, or that of the session that was resumed.
};

// Those that neither side needs once the handshake is over.
void add_handshake_secrets(Secrets& secrets, const Conversation& talk);
// The rest, through two key updates.
void add_traffic_secrets(Secrets& secrets, const Conversation& talk);

}  // namespace ferrule::test
