#include "ferrule/tls/client.hpp"

#include "tls/core.hpp"
#include "tls/handshake/client_handshake.hpp"

namespace ferrule::tls {
namespace {

void start_client(detail::Core& core, const ClientConfig& config, pki::PeerName server,
                  Random& random, SessionStore* sessions) {
  const detail::Settings settings{detail::Role::client, config};
  detail::ClientVersionCode versions{.is_datagram = core.channel.is_datagram()};
  core.check(check_client(config, settings, server, versions));
  if (sessions != nullptr) core.traffic.keeper = &sessions->keeper();
  core.start<detail::ClientHandshake>(settings, random, versions, config, server);
}

}  // namespace

Client::Client(const ClientConfig& config, pki::PeerName server, Random& random,
               const Buffers& buffers, SessionStore* sessions)
    : StreamConnection{buffers, {detail::Role::client, config}} {
  start_client(core(), config, server, random, sessions);
}

DatagramClient::DatagramClient(const ClientConfig& config, pki::PeerName server, Random& random,
                               const DatagramBuffers& buffers, SessionStore* sessions)
    : DatagramConnection{buffers, {detail::Role::client, config}} {
  start_client(core(), config, server, random, sessions);
}

}  // namespace ferrule::tls
