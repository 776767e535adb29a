// Protocol versions, as constants that an application lists. Listing one links that version's
// handshake for that role, and no other.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace ferrule::tls {

// The values are those on the wire.
enum class Version : std::uint16_t {
  none = 0,
  tls12 = 0x0303,
  tls13 = 0x0304,
  dtls12 = 0xfefd,
  dtls13 = 0xfefc,
};

// Such as "DTLS 1.2".
const char* name(Version version);

namespace detail {
struct ClientCode;
struct ServerCode;
}  // namespace detail

struct ClientVersion {
  Version version;
  const detail::ClientCode* code;
};

struct ServerVersion {
  Version version;
  const detail::ServerCode* code;
};

// A connection takes those for its transport, and prefers the newest whatever their order.
using ClientVersions = std::span<const ClientVersion* const>;
using ServerVersions = std::span<const ServerVersion* const>;

extern const ClientVersion tls13_client, tls12_client, dtls13_client, dtls12_client;
extern const ServerVersion tls13_server, tls12_server, dtls13_server, dtls12_server;

inline constexpr std::array all_client_versions{&tls13_client, &tls12_client, &dtls13_client,
                                                &dtls12_client};
inline constexpr std::array all_server_versions{&tls13_server, &tls12_server, &dtls13_server,
                                                &dtls12_server};

}  // namespace ferrule::tls
