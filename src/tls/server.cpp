#include "ferrule/tls/server.hpp"

#include "ferrule/tls/listener.hpp"
#include "tls/core.hpp"
#include "tls/dtls/datagram_channel.hpp"
#include "tls/handshake/server_handshake.hpp"

namespace ferrule::tls {
namespace {

void start_server(detail::Core& core, const ServerConfig& config, Random& random,
                  ClientDetails& client, const detail::AdmittedHello& hello) {
  const detail::Settings settings{detail::Role::server, config};
  detail::ServerVersionCode versions{.is_datagram = core.channel.is_datagram()};
  core.check(check_server(config, settings, versions));
  for (const Identity& identity : config.identities) core.check(detail::leaf_of(identity).status());
  core.start<detail::ServerHandshake>(settings, random, versions, config, client, hello);
}

}  // namespace

Server::Server(const ServerConfig& config, Random& random, const Buffers& buffers)
    : StreamConnection{buffers, {detail::Role::server, config}} {
  start_server(core(), config, random, client_, {});
}

DatagramServer::DatagramServer(const ServerConfig& config, const Admission& admission,
                               Random& random, const DatagramBuffers& buffers)
    : DatagramConnection{buffers, {detail::Role::server, config}} {
  channel().follow_hello(admission.message_number_, admission.record_number_, admission.address_);
  start_server(core(), config, random, client_, {admission.hello_, admission.message_number_});
}

bool DatagramServer::began_with(const Admission& admission) const {
  Reader hello{admission.hello_};
  hello.u16();  // The version.
  return same_bytes(hello.take(detail::hello_random_size),
                    Bytes{core().traffic.randoms}.first(detail::hello_random_size));
}

}  // namespace ferrule::tls
