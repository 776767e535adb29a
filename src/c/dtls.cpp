#include "ferrule/c/dtls.h"

#include "c/connection.hpp"
#include "ferrule/tls/listener.hpp"

using namespace ferrule;
using c::from_c, c::Handle, c::to_c;

namespace {

static_assert(FERRULE_DTLS_MAX_ADDRESS_SIZE == tls::max_address_size);
static_assert(FERRULE_DTLS_ASSEMBLY_SIZE >=
              sizeof(tls::HelloAssembly) + alignof(tls::HelloAssembly));
static_assert(FERRULE_DTLS_FLIGHT_SIZE >= 2560 + tls::dtls13_state_size);

struct Listening {
  Listening(const tls::ServerConfig& settings, Random& random,
            std::span<tls::HelloAssembly> assemblies)
      : config{settings}, listener{settings, random, assemblies} {}

  const tls::ServerConfig& config;
  tls::Listener listener;
  std::optional<tls::Admission> admission;
};

std::span<tls::HelloAssembly> make_assemblies(MutableBytes memory) {
  const std::size_t count = memory.size() / FERRULE_DTLS_ASSEMBLY_SIZE;
  if (count == 0) return {};
  const std::size_t padding =
      -reinterpret_cast<std::uintptr_t>(memory.data()) % alignof(tls::HelloAssembly);
  auto* const first = reinterpret_cast<tls::HelloAssembly*>(&memory[padding]);
  for (std::size_t i = 0; i < count; ++i) new (first + i) tls::HelloAssembly;
  return {first, count};
}

}  // namespace

ferrule_status_t ferrule_dtls_client_init(ferrule_dtls_client_t* client,
                                          const ferrule_tls_config_t* config, const char* server,
                                          ferrule_random_t* random,
                                          const ferrule_tls_buffers_t* buffers,
                                          ferrule_session_t* session) {
  return c::open_client<tls::DatagramClient>(client, config, server, random, buffers, session);
}

bool ferrule_dtls_deadline(const ferrule_tls_t* tls, ferrule_milliseconds_t* deadline) {
  const auto* const connection = Handle::in(tls).datagrams();
  const auto time = connection != nullptr ? connection->deadline() : std::nullopt;
  if (time && deadline != nullptr) *deadline = *time;
  return time.has_value();
}

void ferrule_dtls_set_mtu(ferrule_tls_t* tls, size_t mtu) {
  if (auto* const connection = Handle::in(tls).datagrams()) connection->set_mtu(mtu);
}

void ferrule_dtls_received_from(ferrule_tls_t* tls, size_t count, const void* address,
                                size_t address_size) {
  auto* const connection = Handle::in(tls).datagrams();
  if (connection == nullptr) return ferrule_tls_received(tls, count);
  connection->received(count, c::bytes_at(address, address_size));
}

ferrule_bytes_t ferrule_dtls_peer_address(const ferrule_tls_t* tls) {
  const auto* const connection = Handle::in(tls).datagrams();
  return to_c(connection != nullptr ? connection->peer_address() : Bytes{});
}

ferrule_bytes_t ferrule_dtls_connection_id(const ferrule_tls_t* tls) {
  const auto* const connection = Handle::in(tls).datagrams();
  return to_c(connection != nullptr ? connection->connection_id() : Bytes{});
}

ferrule_bytes_t ferrule_dtls_connection_id_in(ferrule_bytes_t datagram, size_t connection_id_size) {
  return to_c(tls::connection_id_in(from_c(datagram), connection_id_size));
}

bool ferrule_dtls_is_client_hello(const void* datagram, size_t size) {
  return tls::is_client_hello(c::bytes_at(datagram, size));
}

ferrule_status_t ferrule_dtls_listener_init(ferrule_dtls_listener_t* listener,
                                            const ferrule_tls_config_t* config,
                                            ferrule_random_t* random, ferrule_buffer_t assemblies) {
  if (listener == nullptr) return ferrule_status_argument_invalid;
  *listener = {};
  if (c::is_missing(assemblies.data, assemblies.size)) return ferrule_status_argument_invalid;
  const Result<const tls::ServerConfig*> settings = c::Config::server_in(config);
  if (!settings) return to_c(settings.status());
  Random* const generator = c::random_in(random);
  if (generator == nullptr) return ferrule_status_not_initialised;
  if (assemblies.size != 0 && assemblies.size < FERRULE_DTLS_ASSEMBLY_SIZE) {
    return ferrule_status_workspace_too_small;
  }
  c::Held<Listening>::make_in(*listener, *settings.value(), *generator,
                              make_assemblies(from_c(assemblies)));
  return FERRULE_OK;
}

void ferrule_dtls_listener_destroy(ferrule_dtls_listener_t* listener) {
  c::Held<Listening>::destroy_in(listener);
}

ferrule_status_t ferrule_dtls_listener_take(ferrule_dtls_listener_t* listener,
                                            ferrule_bytes_t datagram, ferrule_bytes_t address,
                                            ferrule_milliseconds_t now, ferrule_bytes_t* reply) {
  if (reply == nullptr) return ferrule_status_argument_invalid;
  *reply = {};
  Listening* const held = c::Held<Listening>::in(listener);
  if (held == nullptr) return ferrule_status_not_initialised;
  const tls::Listener::Verdict verdict =
      held->listener.take(from_c(datagram), from_c(address), now);
  held->admission = verdict.admission;
  *reply = to_c(verdict.reply);
  return to_c(verdict.status);
}

bool ferrule_dtls_listener_has_admitted(const ferrule_dtls_listener_t* listener) {
  const Listening* const held = c::Held<Listening>::in(listener);
  return held != nullptr && held->admission;
}

bool ferrule_dtls_server_began_with(const ferrule_dtls_server_t* server,
                                    const ferrule_dtls_listener_t* listener) {
  if (server == nullptr) return false;
  const auto* const connection = Handle::in(&server->tls).datagrams();
  return connection != nullptr && ferrule_dtls_listener_has_admitted(listener) &&
         static_cast<const tls::DatagramServer*>(connection)
             ->began_with(*c::Held<Listening>::in(listener)->admission);
}

ferrule_status_t ferrule_dtls_server_init(ferrule_dtls_server_t* server,
                                          ferrule_dtls_listener_t* listener,
                                          ferrule_random_t* random,
                                          const ferrule_tls_buffers_t* buffers) {
  if (server == nullptr) return ferrule_status_argument_invalid;
  Listening* const held = c::Held<Listening>::in(listener);
  Random* const generator = c::random_in(random);
  if (held == nullptr || generator == nullptr) {
    return c::refuse(server->tls, Status::not_initialised);
  }
  const std::optional<tls::Admission> admission = std::exchange(held->admission, std::nullopt);
  if (!admission) return c::refuse(server->tls, Status::wrong_state);
  return c::open<tls::DatagramServer>(*server, held->config, *admission, *generator,
                                      c::buffers_for<tls::DatagramServer>(buffers));
}
