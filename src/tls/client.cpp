#include "ferrule/tls/client.hpp"

#include <algorithm>

#include "tls/core.hpp"
#include "tls/v13/client_handshake.hpp"

namespace ferrule::tls {
namespace {

Status check_config(const ClientConfig& config, pki::PeerName server) {
  FERRULE_TRY(detail::check_lists(config.suites, config.groups, config.alpn));
  const auto signs = [](const pki::SignatureScheme* scheme) {
    return scheme->signs_tls13_handshake();
  };
  if (std::none_of(config.schemes.begin(), config.schemes.end(), signs))
    return Status::no_schemes_listed;
  if (config.anchors.empty()) return Status::no_trust_anchors;
  return server.status();
}

}  // namespace

Client::Client(const ClientConfig& config, pki::PeerName server, Random& random,
               const Buffers& buffers)
    : Connection{buffers, config.route} {
  core().traffic.role = detail::Role::client;
  core().start<detail::ClientHandshake>(check_config(config, server), random, config, server);
}

}  // namespace ferrule::tls
