#include "tls/dtls/id_updates.hpp"

#include "base/memory.hpp"

namespace ferrule::tls::detail {
namespace {

constexpr std::uint8_t use_immediately = 0, use_as_spare = 1;
constexpr std::size_t id_list_start = 2, id_usage_size = 1;

std::size_t position_in(const MessageStream& messages) {
  return Reader{messages.header().subspan(1)}.u24() - messages.remaining();
}

}  // namespace

// Leaves only the usage unread.
Status IdUpdates::read_first_id(MessageStream& messages) {
  if (position_in(messages) == 0) {
    const Result<Bytes> size = messages.take_small(id_list_start);
    FERRULE_TRY(size.status());
    if (Reader{size.value()}.u16() + id_usage_size != messages.remaining()) {
      return Status::message_malformed;
    }
    first_size_.reset();
  }
  if (!first_size_ && messages.remaining() > id_usage_size) {
    const Result<Bytes> size = messages.take_small(1);
    FERRULE_TRY(size.status());
    if (size->front() + id_usage_size > messages.remaining()) return Status::message_malformed;
    first_size_ = size->front();
  }
  if (first_size_ && *first_size_ <= first_.size() && position_in(messages) == id_list_start + 1) {
    const Result<Bytes> id = messages.take(*first_size_, first_);
    FERRULE_TRY(id.status());
    copy_bytes(id.value(), first_);
  }
  while (messages.remaining() > id_usage_size) {
    FERRULE_TRY(messages.take_some(messages.remaining() - id_usage_size).status());
  }
  return Status::ok;
}

Status IdUpdates::receive(Channel& channel, MessageType type) {
  ConnectionIds& ids = *channel.ids;
  const bool is_request = type == MessageType::request_connection_id;
  // Neither may be about an ID that was agreed to be empty.
  if ((is_request ? ids.own() : ids.peer()).empty()) {
    return channel.findings.met(Status::unexpected_message, code_of(type));
  }
  if (!is_request) FERRULE_TRY(read_first_id(channel.messages));
  const Result<Bytes> last = channel.messages.take_small(1);
  FERRULE_TRY(last.status());
  FERRULE_TRY(channel.messages.end());

  const std::uint8_t usage = last->front();
  if (is_request || usage == use_as_spare) return Status::ok;
  if (usage != use_immediately) return channel.findings.met(Status::field_invalid, usage);
  const bool is_taken = first_size_ && *first_size_ <= first_.size() &&
                        ids.set_peer(Bytes{first_}.first(*first_size_));
  return is_taken ? Status::ok : Status::field_invalid;
}

}  // namespace ferrule::tls::detail
