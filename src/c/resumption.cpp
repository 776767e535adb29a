#include "ferrule/tls/resumption.hpp"

#include "c/bridge.hpp"
#include "ferrule/c/tls_config.h"

using namespace ferrule;
using tls::SessionStore, tls::TicketKeys;

static_assert(FERRULE_SESSION_OVERHEAD == SessionStore::overhead);

ferrule_status_t ferrule_tickets_init(ferrule_tickets_t* tickets, ferrule_clock_t clock,
                                      uint32_t lifetime) {
  if (tickets == nullptr) return ferrule_status_argument_invalid;
  *tickets = {};
  if (clock == nullptr) return ferrule_status_argument_invalid;
  c::Held<TicketKeys>::make_in(*tickets, clock, lifetime != 0 ? lifetime : TicketKeys::one_day);
  return FERRULE_OK;
}

void ferrule_tickets_revoke_all(ferrule_tickets_t* tickets) {
  if (TicketKeys* const keys = c::Held<TicketKeys>::in(tickets)) keys->revoke_all();
}

void ferrule_tickets_destroy(ferrule_tickets_t* tickets) {
  c::Held<TicketKeys>::destroy_in(tickets);
}

ferrule_status_t ferrule_session_init(ferrule_session_t* session,
                                      const ferrule_session_settings_t* settings) {
  if (session == nullptr) return ferrule_status_argument_invalid;
  *session = {};
  if (settings == nullptr || settings->clock == nullptr) return ferrule_status_argument_invalid;
  if (c::is_missing(settings->memory.data, settings->memory.size) ||
      c::is_missing(settings->context.data, settings->context.size)) {
    return ferrule_status_argument_invalid;
  }
  c::Held<SessionStore>::make_in(
      *session, c::from_c(settings->memory), settings->clock,
      settings->max_age != 0 ? settings->max_age : SessionStore::seven_days,
      c::from_c(settings->context));
  return FERRULE_OK;
}

ferrule_bytes_t ferrule_session_saved(const ferrule_session_t* session) {
  const SessionStore* const store = c::Held<SessionStore>::in(session);
  return c::to_c(store != nullptr ? store->saved() : Bytes{});
}

void ferrule_session_forget(ferrule_session_t* session) {
  if (SessionStore* const store = c::Held<SessionStore>::in(session)) store->forget();
}
