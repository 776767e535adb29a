// What a ferrule_tls_t holds, and how the four kinds of connection are set up behind one.
#pragma once

#include "c/random.hpp"
#include "c/tls_config.hpp"
#include "ferrule/c/tls.h"

namespace ferrule::c {

struct Handle {
  // One that is not initialised gives a handle without a connection.
  static const Handle& in(const ferrule_tls_t* memory);

  tls::DatagramConnection* datagrams() const {
    return has_datagrams ? static_cast<tls::DatagramConnection*>(connection) : nullptr;
  }

  Status refusal = Status::not_initialised;  // Why there is no connection.
  bool has_datagrams = false;
  tls::Connection* connection = nullptr;
  const tls::ClientDetails* client = nullptr;
  void (*destroy)(tls::Connection*) = nullptr;
};

inline ferrule_status_t refuse(ferrule_tls_t& memory, Status reason) {
  Held<Handle>::make_in(memory, reason);
  return to_c(reason);
}

template <class Kind, class Struct, class... Argument>
ferrule_status_t open(Struct& memory, Argument&&... arguments) {
  Kind& made = place_in<Kind>(memory, std::forward<Argument>(arguments)...);
  Handle& handle = Held<Handle>::make_in(memory.tls, Status::ok,
                                         std::is_base_of_v<tls::DatagramConnection, Kind>, &made);
  if constexpr (requires { made.client(); }) handle.client = &made.client();
  handle.destroy = [](tls::Connection* connection) { static_cast<Kind*>(connection)->~Kind(); };
  return to_c(made.status());
}

// Buffers that are not given are too small, which the connection then says.
template <class Kind>
auto buffers_for(const ferrule_tls_buffers_t* buffers) {
  const ferrule_tls_buffers_t given = buffers != nullptr ? *buffers : ferrule_tls_buffers_t{};
  if constexpr (std::is_base_of_v<tls::DatagramConnection, Kind>) {
    return tls::DatagramBuffers{from_c(given.receive), from_c(given.send), from_c(given.scratch),
                                from_c(given.flight), from_c(given.reordering)};
  } else {
    return tls::Buffers{from_c(given.receive), from_c(given.send), from_c(given.scratch)};
  }
}

template <class Kind, class Struct>
ferrule_status_t open_client(Struct* client, const ferrule_tls_config_t* config, const char* server,
                             ferrule_random_t* random, const ferrule_tls_buffers_t* buffers,
                             ferrule_session_t* session) {
  if (client == nullptr) return ferrule_status_argument_invalid;
  Struct& memory = *client;
  const Result<const tls::ClientConfig*> settings = Config::client_in(config);
  if (!settings) return refuse(memory.tls, settings.status());
  Random* const generator = random_in(random);
  tls::SessionStore* const store = Held<tls::SessionStore>::in(session);
  if (generator == nullptr || (session != nullptr && store == nullptr)) {
    return refuse(memory.tls, Status::not_initialised);
  }
  return open<Kind>(memory, *settings.value(), pki::PeerName{server}, *generator,
                    buffers_for<Kind>(buffers), store);
}

}  // namespace ferrule::c
