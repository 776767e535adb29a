#include "tls/v13/ticket_reader.hpp"

#include "base/memory.hpp"
#include "tls/message/extensions.hpp"
#include "tls/v13/traffic.hpp"

namespace ferrule::tls::detail::v13 {
namespace {

enum TicketField : std::uint8_t {
  times_field,
  nonce_field,
  ticket_field,
  extensions_field,  // Only their length.
  extension_field,   // Each of them.
};

struct FieldForm {
  std::uint8_t length_size;  // Zero for a fixed size. An extension's type is read with its length.
  std::uint8_t least_size;
};
constexpr FieldForm field_forms[]{{0, 8}, {1, 0}, {2, 1}, {2, 0}, {4, 0}};

// Empty for a field that is not to be kept.
MutableBytes place_for(SessionKeeper& keeper, std::uint8_t field, std::size_t size) {
  SessionKeeper::ArrivingTicket& arriving = keeper.arriving;
  if (field == times_field) return arriving.lifetime_and_age;
  if (field == nonce_field) {
    const bool has_life = Reader{arriving.lifetime_and_age}.u32() != 0;
    arriving.is_wanted = has_life && size <= arriving.nonce_storage.size();
    const MutableBytes nonce =
        MutableBytes{arriving.nonce_storage}.first(arriving.is_wanted ? size : 0);
    arriving.nonce = nonce;
    return nonce;
  }
  if (field != ticket_field) return {};
  const MutableBytes ticket = arriving.is_wanted ? keeper.make_room(size) : MutableBytes{};
  arriving.ticket = ticket;
  return ticket;
}

Status read_rest_of_field(Traffic& traffic) {
  while (traffic.ticket_field_left != 0) {
    FERRULE_TRY(traffic.channel->messages.take_some(traffic.ticket_field_left));
    const Bytes piece = traffic.channel->messages.piece();
    traffic.ticket_field_left =
        static_cast<std::uint16_t>(traffic.ticket_field_left - piece.size());
    if (traffic.keeper == nullptr || traffic.keeper->arriving.unfilled.empty()) continue;
    MutableBytes& unfilled = traffic.keeper->arriving.unfilled;
    copy_bytes(piece, unfilled);
    unfilled = unfilled.subspan(piece.size());
  }
  return Status::ok;
}

Status save_session(const Traffic& traffic, SessionKeeper& keeper) {
  const SessionKeeper::ArrivingTicket& arriving = keeper.arriving;
  if (arriving.ticket.empty()) return Status::ok;
  Channel& channel = *traffic.channel;
  channel.budget.spend(WorkBudget::step_cycles);
  ScheduleSecret psk;
  FERRULE_TRY(
      schedule_of(traffic).derive(keeper.resumption_secret, "resumption", arriving.nonce, psk));
  Reader times{arriving.lifetime_and_age};
  return keeper.save({.version = channel.version,
                      .suite = traffic.suite->code,
                      .lifetime = times.u32(),
                      .obfuscated_age = times.u32(),
                      .secret = psk,
                      .ticket = arriving.ticket},
                     channel.route);
}

Status begin_field(Traffic& traffic) {
  Channel& channel = *traffic.channel;
  MessageStream& messages = channel.messages;
  const std::uint8_t field = traffic.ticket_field;
  const FieldForm form = field_forms[field];
  FERRULE_TRY(messages.take_small(form.length_size));
  const std::uint32_t number = form.length_size == 0 ? form.least_size : messages.number();
  const auto size = static_cast<std::uint16_t>(number);
  if (size < form.least_size || size > messages.remaining()) return Status::message_malformed;
  if (field != extension_field) ++traffic.ticket_field;
  if (field == extensions_field) {
    return size == messages.remaining() ? Status::ok : Status::message_malformed;
  }

  traffic.ticket_field_left = size;
  if (traffic.keeper != nullptr) {
    traffic.keeper->arriving.unfilled = place_for(*traffic.keeper, field, size);
  }
  if (field != extension_field) return Status::ok;
  return check_place(static_cast<ExtensionType>(number >> 16), {ExtensionType::early_data},
                     channel.findings);
}

}  // namespace

Status read_ticket(Traffic& traffic) {
  MessageStream& messages = traffic.channel->messages;
  for (;;) {
    FERRULE_TRY(read_rest_of_field(traffic));
    if (traffic.ticket_field == extension_field && messages.remaining() == 0) break;
    FERRULE_TRY(begin_field(traffic));
  }
  traffic.ticket_field = times_field;
  FERRULE_TRY(messages.end());
  return traffic.keeper != nullptr ? save_session(traffic, *traffic.keeper) : Status::ok;
}

}  // namespace ferrule::tls::detail::v13
