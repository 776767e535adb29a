// One connection between a client and a server on the device, with every call timed.
#pragma once

#include "ferrule/tls/client.hpp"
#include "ferrule/tls/server.hpp"
#include "firmware/apps/budget/stopwatch.hpp"

namespace ferrule::app {

inline constexpr std::size_t max_scratch_size = 20 * 1024;

// What lasts from one connection to the next.
struct Party {
  Random random;
  Stopwatch watch;
  std::size_t scratch_size;
  tls::Failure failure{};  // Of the last connection.
};

struct Parties {
  Party client, server;
  tls::SessionStore sessions;
};

struct Outcome {
  const char* failed_part = nullptr;
  const tls::CipherSuite* suite = nullptr;
  const tls::Group* group = nullptr;
  bool is_resumed = false;
};

// A handshake, key updates and data both ways, and an orderly close. Only a side with a budget is
// timed, and one without sends it a full record.
Outcome converse(const tls::ClientConfig& client, const tls::ServerConfig& server,
                 Parties& parties);

}  // namespace ferrule::app
