#include "c/tls_config.hpp"

#include "c/key.hpp"
#include "ferrule/c/dtls.h"

namespace ferrule::c {
namespace {

Status check_role(const Config* config, bool is_server) {
  if (config == nullptr) return Status::not_initialised;
  FERRULE_TRY(config->status);
  return config->is_server == is_server ? Status::ok : Status::wrong_role;
}

// Calls `Status apply(Config&, settings)` with the settings of the configuration's role, if it
// takes those, and keeps the first mistake.
template <class Apply>
ferrule_status_t change(ferrule_tls_config_t* memory, Apply apply) {
  Config* const config = Held<Config>::in(memory);
  if (config == nullptr) return ferrule_status_not_initialised;
  const auto apply_to = [&](auto& settings) {
    if constexpr (std::is_invocable_v<Apply, Config&, decltype(settings)>) {
      return apply(*config, settings);
    } else {
      return Status::wrong_role;
    }
  };
  if (config->status == Status::ok) {
    config->status =
        config->is_server ? apply_to(config->server.settings) : apply_to(config->client.settings);
  }
  return to_c(config->status);
}

template <class Chosen, class Version>
Status take_lists(Config& config, Chosen& role, const Version* const* versions,
                  const ferrule_suite_t* const* suites, const ferrule_group_t* const* groups) {
  FERRULE_TRY(role.versions.assign(versions));
  FERRULE_TRY(config.suites.assign(suites));
  FERRULE_TRY(config.groups.assign(groups));
  role.settings.versions = role.versions.items();
  role.settings.suites = config.suites.items();
  role.settings.groups = config.groups.items();
  return Status::ok;
}

void observe(void* context, std::size_t position, Bytes der) {
  const auto& observer = static_cast<const Config*>(context)->observer;
  observer.function(observer.context, position, der.data(), der.size());
}

void log_key(void* context, std::string_view line) {
  const auto& log = static_cast<const Config*>(context)->key_log;
  log.function(log.context, line.data(), line.size());
}

tls::DatagramSettings datagrams_from_c(const ferrule_dtls_settings_t& given) {
  tls::DatagramSettings settings{.ccm8_forgery_limit = given.ccm8_forgery_limit};
  if (given.mtu != 0) settings.mtu = given.mtu;
  if (given.first_timeout != 0) settings.first_timeout = given.first_timeout;
  if (given.longest_timeout != 0) settings.longest_timeout = given.longest_timeout;
  if (given.max_retransmissions != 0) settings.max_retransmissions = given.max_retransmissions;
  if (given.use_connection_id) settings.connection_id_size = given.connection_id_size;
  return settings;
}

}  // namespace

Config::Config(bool for_server) : is_server{for_server} {
  if (is_server) {
    new (&server) Server;
  } else {
    new (&client) Client;
  }
}

Result<const tls::ClientConfig*> Config::client_in(const ferrule_tls_config_t* config) {
  const Config* const held = Held<Config>::in(config);
  FERRULE_TRY(check_role(held, false));
  return &held->client.settings;
}

Result<const tls::ServerConfig*> Config::server_in(const ferrule_tls_config_t* config) {
  const Config* const held = Held<Config>::in(config);
  FERRULE_TRY(check_role(held, true));
  return &held->server.settings;
}

}  // namespace ferrule::c

using namespace ferrule;
using c::change, c::Config;

ferrule_status_t ferrule_tls_config_init_client(ferrule_tls_config_t* config,
                                                const ferrule_client_version_t* const* versions,
                                                const ferrule_suite_t* const* suites,
                                                const ferrule_group_t* const* groups) {
  if (config == nullptr) return ferrule_status_argument_invalid;
  Config& held = c::Held<Config>::make_in(*config, false);
  return c::to_c(held.status = c::take_lists(held, held.client, versions, suites, groups));
}

ferrule_status_t ferrule_tls_config_init_server(ferrule_tls_config_t* config,
                                                const ferrule_server_version_t* const* versions,
                                                const ferrule_suite_t* const* suites,
                                                const ferrule_group_t* const* groups) {
  if (config == nullptr) return ferrule_status_argument_invalid;
  Config& held = c::Held<Config>::make_in(*config, true);
  return c::to_c(held.status = c::take_lists(held, held.server, versions, suites, groups));
}

ferrule_status_t ferrule_tls_config_set_trust(ferrule_tls_config_t* config,
                                              const ferrule_trust_t* trust) {
  return change(config, [trust](Config& held, auto& settings) {
    pki::ChainPolicy policy = c::Trust::nothing();
    FERRULE_TRY(held.trust.convert(trust, policy));
    settings.trust = policy;
    return Status::ok;
  });
}

ferrule_status_t ferrule_tls_config_allow_anonymous_clients(ferrule_tls_config_t* config) {
  return change(config, [](Config& /*held*/, tls::ServerConfig& settings) {
    settings.allow_anonymous_clients = true;
    return Status::ok;
  });
}

ferrule_status_t ferrule_tls_config_list_certificate_curves(ferrule_tls_config_t* config) {
  return change(config, [](Config& /*held*/, tls::ClientConfig& settings) {
    settings.lists_certificate_curves = true;
    return Status::ok;
  });
}

ferrule_status_t ferrule_tls_config_add_identity(ferrule_tls_config_t* config,
                                                 ferrule_bytes_t chain, const ferrule_key_t* key) {
  return change(config, [chain, key](Config& held, auto& settings) {
    const Result<const c::Key*> usable = c::Key::usable_in(key);
    FERRULE_TRY(usable.status());
    FERRULE_TRY(held.identities.add({pki::Bundle{c::from_c(chain)}, *usable.value()->signer}));
    settings.identities = held.identities.items();
    return Status::ok;
  });
}

// An array of one is an array of the other.
static_assert(sizeof(ferrule_psk_t) == sizeof(tls::Psk));

void ferrule_psk_init(ferrule_psk_t* psk, ferrule_bytes_t identity, ferrule_bytes_t key) {
  if (psk == nullptr) return;
  c::place_in<tls::Psk>(*psk, c::from_c(identity), c::from_c(key), &sha256);
}

void ferrule_psk_init_sha384(ferrule_psk_t* psk, ferrule_bytes_t identity, ferrule_bytes_t key) {
  if (psk == nullptr) return;
  c::place_in<tls::Psk>(*psk, c::from_c(identity), c::from_c(key), &sha384);
}

ferrule_status_t ferrule_tls_config_set_psks(ferrule_tls_config_t* config,
                                             const ferrule_psk_t* psks, size_t count) {
  const auto* const first = count != 0 ? reinterpret_cast<const tls::Psk*>(psks) : nullptr;
  return change(config, [first, count](Config& /*held*/, auto& settings) {
    if (first == nullptr && count != 0) return Status::argument_invalid;
    if constexpr (requires { settings.psks; }) {
      settings.psks = {first, count};
    } else {
      if (count > 1) return Status::list_too_long;
      settings.psk = first;
    }
    return Status::ok;
  });
}

ferrule_status_t ferrule_tls_config_set_alpn(ferrule_tls_config_t* config,
                                             const char* const* protocols) {
  return change(config, [protocols](Config& held, auto& settings) {
    FERRULE_TRY(held.alpn.assign(protocols, [](const char* protocol) { return protocol; }));
    settings.alpn = held.alpn.items();
    return Status::ok;
  });
}

ferrule_status_t ferrule_tls_config_set_record_limit(ferrule_tls_config_t* config, size_t limit) {
  return change(config, [limit](Config& /*held*/, auto& settings) {
    settings.record_limit = static_cast<std::uint16_t>(limit);
    return limit <= UINT16_MAX ? Status::ok : Status::record_limit_invalid;
  });
}

ferrule_status_t ferrule_tls_config_set_route(ferrule_tls_config_t* config, ferrule_route_t route) {
  return change(config, [route](Config& /*held*/, auto& settings) {
    settings.route = c::from_c(route);
    return Status::ok;
  });
}

ferrule_status_t ferrule_tls_config_set_budget(ferrule_tls_config_t* config, uint32_t cycles) {
  return change(config, [cycles](Config& /*held*/, auto& settings) {
    settings.budget = cycles != 0 ? WorkBudget{cycles} : WorkBudget{};
    return Status::ok;
  });
}

ferrule_status_t ferrule_tls_config_set_observer(ferrule_tls_config_t* config,
                                                 ferrule_tls_observer_t observer, void* context) {
  return change(config, [observer, context](Config& held, auto& settings) {
    held.observer = {observer, context};
    settings.observer = {observer != nullptr ? &c::observe : nullptr, &held};
    return Status::ok;
  });
}

ferrule_status_t ferrule_tls_config_set_key_log(ferrule_tls_config_t* config,
                                                ferrule_tls_key_log_t log, void* context) {
  return change(config, [log, context](Config& held, auto& settings) {
    held.key_log = {log, context};
    settings.key_log = {log != nullptr ? &c::log_key : nullptr, &held};
    return Status::ok;
  });
}

ferrule_status_t ferrule_tls_config_set_tickets(ferrule_tls_config_t* config,
                                                ferrule_tickets_t* tickets) {
  return change(config, [tickets](Config& /*held*/, tls::ServerConfig& settings) {
    settings.tickets = c::Held<tls::TicketKeys>::in(tickets);
    return settings.tickets != nullptr ? Status::ok : Status::not_initialised;
  });
}

ferrule_status_t ferrule_tls_config_set_dtls(ferrule_tls_config_t* config,
                                             const ferrule_dtls_settings_t* settings) {
  return change(config, [settings](Config& /*held*/, auto& own) {
    if (settings == nullptr) return Status::argument_invalid;
    own.datagrams = c::datagrams_from_c(*settings);
    const bool is_half_set = settings->connection_id_size != 0 && !settings->use_connection_id;
    return is_half_set ? Status::argument_invalid : Status::ok;
  });
}
