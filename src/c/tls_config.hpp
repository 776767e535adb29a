// What a ferrule_tls_config_t holds.
#pragma once

#include "c/trust.hpp"
#include "ferrule/c/tls_config.h"
#include "ferrule/tls/client.hpp"
#include "ferrule/tls/server.hpp"

struct ferrule_client_version {
  const ferrule::tls::ClientVersion* item;
};
struct ferrule_server_version {
  const ferrule::tls::ServerVersion* item;
};
struct ferrule_suite {
  const ferrule::tls::CipherSuite* item;
};
struct ferrule_group {
  const ferrule::tls::Group* item;
};

namespace ferrule::c {

template <class Settings, class Version>
struct Role {
  Settings settings{.versions = {}, .suites = {}, .trust = tls::no_certificates};
  List<const Version*, 4> versions;
};

// A configuration of either role, and the lists that it points to.
struct Config {
  using Client = Role<tls::ClientConfig, tls::ClientVersion>;
  using Server = Role<tls::ServerConfig, tls::ServerVersion>;

  explicit Config(bool for_server);

  // The settings, or the reason that a connection cannot have them.
  static Result<const tls::ClientConfig*> client_in(const ferrule_tls_config_t* config);
  static Result<const tls::ServerConfig*> server_in(const ferrule_tls_config_t* config);

  Status status = Status::ok;  // The first mistake.
  bool is_server;
  union {
    Client client;
    Server server;
  };
  List<const tls::CipherSuite*, tls::all_suites.size()> suites;
  List<const tls::Group*, tls::all_groups.size()> groups;
  List<tls::Identity, 4> identities;
  List<std::string_view, 4> alpn;
  Trust trust;

  template <class Function>
  struct Callback {
    Function function = nullptr;
    void* context = nullptr;
  };
  Callback<ferrule_tls_observer_t> observer;
  Callback<ferrule_tls_key_log_t> key_log;
};

}  // namespace ferrule::c
