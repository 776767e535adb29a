#include "c/connection.hpp"

using namespace ferrule;
using c::Handle, c::to_c;

static_assert(FERRULE_TLS_FULL_RECORD_SIZE == tls::full_record_size &&
              FERRULE_TLS_RECORD_OVERHEAD == tls::record_overhead &&
              FERRULE_TLS_MIN_SEND_SIZE == tls::min_send_size);
static_assert(FERRULE_TLS_CLIENT_SCRATCH_SIZE >= tls::client_scratch_size &&
              FERRULE_TLS_SERVER_SCRATCH_SIZE >= tls::server_scratch_size &&
              FERRULE_DESCRIPTION_SIZE >= tls::Failure::description_size);
static_assert(tls::Version{FERRULE_TLS_1_2} == tls::Version::tls12 &&
              tls::Version{FERRULE_TLS_1_3} == tls::Version::tls13 &&
              tls::Version{FERRULE_DTLS_1_2} == tls::Version::dtls12 &&
              tls::Version{FERRULE_DTLS_1_3} == tls::Version::dtls13);

const Handle& Handle::in(const ferrule_tls_t* memory) {
  static constexpr Handle none{};
  const Handle* const held = Held<Handle>::in(memory);
  return held != nullptr ? *held : none;
}

namespace {

tls::Connection* connection_in(const ferrule_tls_t* memory) {
  return Handle::in(memory).connection;
}

tls::Failure failure_of(const ferrule_tls_t* memory) {
  const Handle& handle = Handle::in(memory);
  return handle.connection != nullptr ? handle.connection->failure() : tls::Failure{handle.refusal};
}

const tls::ClientDetails* client_of(const ferrule_tls_t* memory) {
  return ferrule_tls_is_established(memory) ? Handle::in(memory).client : nullptr;
}

}  // namespace

ferrule_status_t ferrule_tls_client_init(ferrule_tls_client_t* client,
                                         const ferrule_tls_config_t* config, const char* server,
                                         ferrule_random_t* random,
                                         const ferrule_tls_buffers_t* buffers,
                                         ferrule_session_t* session) {
  return c::open_client<tls::Client>(client, config, server, random, buffers, session);
}

ferrule_status_t ferrule_tls_server_init(ferrule_tls_server_t* server,
                                         const ferrule_tls_config_t* config,
                                         ferrule_random_t* random,
                                         const ferrule_tls_buffers_t* buffers) {
  if (server == nullptr) return ferrule_status_argument_invalid;
  const Result<const tls::ServerConfig*> settings = c::Config::server_in(config);
  if (!settings) return c::refuse(server->tls, settings.status());
  Random* const generator = c::random_in(random);
  if (generator == nullptr) return c::refuse(server->tls, Status::not_initialised);
  return c::open<tls::Server>(*server, *settings.value(), *generator,
                              c::buffers_for<tls::Server>(buffers));
}

void ferrule_tls_destroy(ferrule_tls_t* tls) {
  const Handle& handle = Handle::in(tls);
  if (handle.connection != nullptr) handle.destroy(handle.connection);
  c::Held<Handle>::destroy_in(tls);
}

unsigned ferrule_tls_poll(ferrule_tls_t* tls, ferrule_milliseconds_t now) {
  auto* const connection = connection_in(tls);
  if (connection == nullptr) return FERRULE_TLS_CLOSED;
  const auto events = connection->poll(now);
  const auto bit = [](bool is_set, unsigned flag) { return is_set ? flag : 0; };
  return bit(events.send, FERRULE_TLS_SEND) | bit(events.receive, FERRULE_TLS_RECEIVE) |
         bit(events.data, FERRULE_TLS_DATA) | bit(events.writable, FERRULE_TLS_WRITABLE) |
         bit(events.working, FERRULE_TLS_WORKING) | bit(events.timer, FERRULE_TLS_TIMER) |
         bit(events.closed, FERRULE_TLS_CLOSED);
}

ferrule_bytes_t ferrule_tls_outgoing(const ferrule_tls_t* tls) {
  const auto* const connection = connection_in(tls);
  return to_c(connection != nullptr ? connection->outgoing() : Bytes{});
}

void ferrule_tls_sent(ferrule_tls_t* tls, size_t count) {
  if (auto* const connection = connection_in(tls)) connection->sent(count);
}

ferrule_buffer_t ferrule_tls_incoming(ferrule_tls_t* tls) {
  auto* const connection = connection_in(tls);
  const MutableBytes room = connection != nullptr ? connection->incoming() : MutableBytes{};
  return {room.data(), room.size()};
}

void ferrule_tls_received(ferrule_tls_t* tls, size_t count) {
  if (auto* const connection = connection_in(tls)) connection->received(count);
}

void ferrule_tls_transport_closed(ferrule_tls_t* tls) {
  if (auto* const connection = connection_in(tls)) connection->transport_closed();
}

ferrule_bytes_t ferrule_tls_data(const ferrule_tls_t* tls) {
  const auto* const connection = connection_in(tls);
  return to_c(connection != nullptr ? connection->data() : Bytes{});
}

void ferrule_tls_consumed(ferrule_tls_t* tls, size_t count) {
  if (auto* const connection = connection_in(tls)) connection->consumed(count);
}

size_t ferrule_tls_read(ferrule_tls_t* tls, void* output, size_t size) {
  auto* const connection = connection_in(tls);
  return connection != nullptr ? connection->read(c::buffer_at(output, size)) : 0;
}

size_t ferrule_tls_write(ferrule_tls_t* tls, const void* data, size_t size) {
  auto* const connection = connection_in(tls);
  return connection != nullptr ? connection->write(c::bytes_at(data, size)) : 0;
}

size_t ferrule_tls_write_room(const ferrule_tls_t* tls) {
  const auto* const connection = connection_in(tls);
  return connection != nullptr ? connection->write_room() : 0;
}

void ferrule_tls_close(ferrule_tls_t* tls) {
  if (auto* const connection = connection_in(tls)) connection->close();
}

ferrule_status_t ferrule_tls_update_keys(ferrule_tls_t* tls) {
  const Handle& handle = Handle::in(tls);
  return to_c(handle.connection != nullptr ? handle.connection->update_keys() : handle.refusal);
}

ferrule_status_t ferrule_tls_export_keys(const ferrule_tls_t* tls, const char* label,
                                         const void* context, size_t context_size, void* output,
                                         size_t size) {
  const Handle& handle = Handle::in(tls);
  if (handle.connection == nullptr) return to_c(handle.refusal);
  if (label == nullptr) return ferrule_status_export_label_invalid;
  if (c::is_missing(context, context_size) || c::is_missing(output, size)) {
    return ferrule_status_argument_invalid;
  }
  const auto given =
      context != nullptr ? std::optional{c::bytes_at(context, context_size)} : std::nullopt;
  return to_c(handle.connection->export_keys(label, given, c::buffer_at(output, size)));
}

bool ferrule_tls_is_established(const ferrule_tls_t* tls) {
  const auto* const connection = connection_in(tls);
  return connection != nullptr && connection->is_established();
}

ferrule_status_t ferrule_tls_status(const ferrule_tls_t* tls) {
  const Handle& handle = Handle::in(tls);
  return to_c(handle.connection != nullptr ? handle.connection->status() : handle.refusal);
}

const char* ferrule_tls_describe(const ferrule_tls_t* tls, char* text, size_t size) {
  failure_of(tls).describe(c::text_at(text, size));
  return text;
}

int ferrule_tls_alert(const ferrule_tls_t* tls) {
  const auto alert = failure_of(tls).alert;
  return alert ? static_cast<int>(*alert) : -1;
}

unsigned ferrule_tls_version(const ferrule_tls_t* tls) {
  const auto* const connection = connection_in(tls);
  return connection != nullptr ? static_cast<unsigned>(connection->version()) : 0;
}

const char* ferrule_tls_version_name(const ferrule_tls_t* tls) {
  return ferrule_tls_version(tls) != 0 ? name(connection_in(tls)->version()) : "";
}

const char* ferrule_tls_suite_name(const ferrule_tls_t* tls) {
  const auto* const connection = connection_in(tls);
  return connection != nullptr && connection->suite() != nullptr ? connection->suite()->name : "";
}

const char* ferrule_tls_group_name(const ferrule_tls_t* tls) {
  const auto* const connection = connection_in(tls);
  return connection != nullptr && connection->group() != nullptr ? connection->group()->name : "";
}

// The view is of the configuration's own text, which ends in a NUL.
const char* ferrule_tls_alpn(const ferrule_tls_t* tls) {
  const auto* const connection = connection_in(tls);
  const bool is_agreed = connection != nullptr && !connection->alpn_protocol().empty();
  return is_agreed ? connection->alpn_protocol().data() : "";
}

bool ferrule_tls_is_resumed(const ferrule_tls_t* tls) {
  const auto* const connection = connection_in(tls);
  return connection != nullptr && connection->is_resumed();
}

bool ferrule_tls_has_shown_certificate(const ferrule_tls_t* tls) {
  const auto* const connection = connection_in(tls);
  return connection != nullptr && connection->has_shown_certificate();
}

const char* ferrule_tls_requested_name(const ferrule_tls_t* tls) {
  const auto* const client = client_of(tls);
  return client != nullptr ? client->detail_name.data() : "";
}

const uint8_t* ferrule_tls_client_fingerprint(const ferrule_tls_t* tls) {
  const auto* const client = client_of(tls);
  return client != nullptr && client->fingerprint ? client->fingerprint->data() : nullptr;
}

const ferrule_psk_t* ferrule_tls_client_psk(const ferrule_tls_t* tls) {
  const auto* const client = client_of(tls);
  return client != nullptr ? reinterpret_cast<const ferrule_psk_t*>(client->psk) : nullptr;
}
