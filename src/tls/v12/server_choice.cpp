#include "tls/v12/server_choice.hpp"

#include "tls/handshake/own_proof.hpp"
#include "tls/v12/signatures.hpp"

namespace ferrule::tls::detail::v12 {
namespace {

// A client that lists no curves is taken to have the one that all have.
bool has_curve(const ClientHello& hello, std::uint16_t code) {
  return hello.groups.empty() ? code == curve_code_of(pki::KeyType::p256)
                              : hello.groups.contains(code);
}

// The client's favourite wins, as its key share does in version 1.3: it may have listed the others
// only for the sake of certificates.
const Group* choose_group(const ServerHandshake& server) {
  const Group* const favourite = find_code(server.config.groups, server.hello.groups.front());
  if (favourite != nullptr && favourite->exchange->serves_12) return favourite;
  for (const Group* group : server.config.groups) {
    if (group->exchange->serves_12 && has_curve(server.hello, group->code)) return group;
  }
  return nullptr;
}

// RFC 8422, 5.1: the list of curves is for certificates too.
bool takes_key(const ClientHello& hello, pki::KeyType type) {
  const std::uint16_t code = curve_code_of(type);
  return code == 0 || has_curve(hello, code);
}

template <class Test>
const CipherSuite* first_suite(const ServerHandshake& server, Test is_usable) {
  for (const CipherSuite* suite : server.config.suites) {
    if (suite->kind != SuiteKind::tls13 && server.hello.suites.contains(suite->code) &&
        is_usable(suite->kind)) {
      return suite;
    }
  }
  return nullptr;
}

// The name counts most. A curve that the client did not list is a last resort.
void choose_identity(ServerHandshake& server) {
  constexpr unsigned for_name = 2, on_listed_curve = 1;
  unsigned best = 0;
  for (const Identity& identity : server.config.identities) {
    const pki::KeyType type = identity.key.key_type();
    const pki::SchemeInfo* const scheme =
        choose_scheme(identity.key, server.hello.schemes, server.channel.version);
    const auto fits = [&](SuiteKind kind) { return fits_suite(type, kind); };
    if (scheme == nullptr || first_suite(server, fits) == nullptr) continue;
    const unsigned rank = (is_for_name(identity, server.hello.server_name) ? for_name : 0) +
                          (takes_key(server.hello, type) ? on_listed_curve : 0);
    if (server.own.identity != nullptr && rank <= best) continue;
    best = rank;
    server.own = {.identity = &identity, .scheme = scheme};
  }
  server.is_name_known = best >= for_name;
}

Status explain_refusal(const ServerHandshake& server, bool has_group) {
  const ClientHello& hello = server.hello;
  const ServerConfig& config = server.config;
  const auto has_credentials = [&](SuiteKind kind) {
    if (uses_psk(kind)) return !config.psks.empty();
    for (const Identity& identity : config.identities) {
      if (fits_suite(identity.key.key_type(), kind)) return true;
    }
    return false;
  };
  if (first_suite(server, has_credentials) == nullptr) {
    return server.findings().met(Status::no_common_suite, hello.suites.front());
  }
  if (!has_group) return server.findings().met(Status::no_common_group, hello.groups.front());
  return server.findings().met(Status::no_common_scheme, hello.schemes.front());
}

}  // namespace

Status choose(ServerHandshake& server) {
  const Group* const group = choose_group(server);
  choose_identity(server);
  const Identity* const identity = server.own.identity;
  const CipherSuite* const suite = first_suite(server, [&](SuiteKind kind) {
    if (kind != SuiteKind::psk && group == nullptr) return false;
    if (uses_psk(kind)) return !server.config.psks.empty();
    return identity != nullptr && fits_suite(identity->key.key_type(), kind);
  });
  if (suite == nullptr) return explain_refusal(server, group != nullptr);

  server.traffic.suite = suite;
  server.traffic.group = suite->kind != SuiteKind::psk ? group : nullptr;
  if (uses_psk(suite->kind)) {
    server.own = {};
    server.is_name_known = false;
  }
  return Status::ok;
}

}  // namespace ferrule::tls::detail::v12
