#include "ferrule/tls/server.hpp"

#include "tls/core.hpp"
#include "tls/v13/server_handshake.hpp"

namespace ferrule::tls {
namespace {

// What the length of a Certificate message can hold, with room for its framing.
constexpr std::size_t max_chain_size = std::size_t{1} << 22;

Result<pki::Certificate> leaf_of(const Identity& identity) {
  if (identity.chain.empty()) return Status::no_identity;
  if (identity.chain.der().size() > max_chain_size) return Status::input_too_long;
  FERRULE_TRY(identity.key.status());
  const Result<pki::Certificate> leaf = pki::Certificate::parse(identity.chain.front());
  FERRULE_TRY(leaf.status());
  return leaf->public_key.type == identity.key.key_type() ? leaf : Status::key_certificate_mismatch;
}

Status check_config(const ServerConfig& config) {
  FERRULE_TRY(detail::check_lists(config.suites, config.groups, config.alpn));
  for (const Identity& identity : config.identities) FERRULE_TRY(leaf_of(identity).status());
  return config.identities.empty() ? Status::no_identity : Status::ok;
}

}  // namespace

Status Identity::check() const {
  const Result<pki::Certificate> leaf = leaf_of(*this);
  FERRULE_TRY(leaf.status());
  return key.check_matches(leaf->public_key);
}

Server::Server(const ServerConfig& config, Random& random, const Buffers& buffers)
    : Connection{buffers, config.route} {
  core().traffic.role = detail::Role::server;
  core().start<detail::ServerHandshake>(check_config(config), random, config, server_name_);
}

}  // namespace ferrule::tls
