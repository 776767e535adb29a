#include "tls/v13/traffic.hpp"

namespace ferrule::tls::detail {

Status Traffic::read_with(const ScheduleSecret& secret) {
  read_secret_ = secret;
  return schedule().install(read_secret_, channel_.reader.cipher());
}

Status Traffic::write_with(const ScheduleSecret& secret) {
  FERRULE_TRY(channel_.writer.flush());
  write_secret_ = secret;
  return schedule().install(write_secret_, channel_.writer.cipher());
}

void Traffic::forget_secrets() {
  read_secret_.clear();
  write_secret_.clear();
}

Status Traffic::receive_messages() {
  for (;;) {
    const Result<MessageType> type = channel_.messages.begin();
    FERRULE_TRY(type.status());
    if (type.value() == MessageType::key_update) {
      FERRULE_TRY(receive_key_update());
    } else if (type.value() == MessageType::new_session_ticket && role == Role::client) {
      FERRULE_TRY(skip_ticket());
    } else {
      return channel_.findings.met(Status::unexpected_message,
                                   static_cast<std::uint8_t>(type.value()));
    }
  }
}

// 4.6.3. Any number of requests get one answer.
Status Traffic::receive_key_update() {
  const Result<Bytes> body = channel_.messages.take_small(1);
  FERRULE_TRY(body.status());
  FERRULE_TRY(channel_.messages.end_with_record());
  const std::uint8_t requested = body->front();
  if (requested > 1) return channel_.findings.met(Status::field_invalid, requested);
  if (requested == 1) update_due_ = Update::plain;
  FERRULE_TRY(schedule().update(read_secret_));
  return read_with(read_secret_);
}

// 4.6.1. Checked for form as it streams past, so a ticket of any size needs no memory.
Status Traffic::skip_ticket() {
  struct Field {
    std::uint8_t length_size;  // Zero for a fixed size.
    std::uint8_t least_size;
  };
  // The lifetime and age, the nonce, the ticket, the extensions.
  static constexpr std::array<Field, 4> fields{{{0, 8}, {1, 0}, {2, 1}, {2, 0}}};

  MessageStream& messages = channel_.messages;
  for (;;) {
    while (ticket_bytes_to_skip_ != 0) {
      const Result<Bytes> piece = messages.take_some(ticket_bytes_to_skip_);
      FERRULE_TRY(piece.status());
      ticket_bytes_to_skip_ -= piece->size();
    }
    if (ticket_field_ == fields.size()) break;

    const Field field = fields[ticket_field_];
    const Result<Bytes> length = messages.take_small(field.length_size);
    FERRULE_TRY(length.status());
    ticket_bytes_to_skip_ = field.length_size == 0
                                ? field.least_size
                                : Reader{length.value()}.number(field.length_size);
    if (ticket_bytes_to_skip_ < field.least_size) return Status::message_malformed;
    ++ticket_field_;
  }
  ticket_field_ = 0;
  return messages.end();
}

bool Traffic::is_key_update_due() const {
  return update_due_ != Update::none || channel_.writer.cipher().is_worn_out();
}

Status Traffic::send_key_update() {
  RecordWriter& writer = channel_.writer;
  if (!is_key_update_due()) return Status::ok;
  const std::array<std::uint8_t, message_header_size + 1> message{
      static_cast<std::uint8_t>(MessageType::key_update), 0, 0, 1,
      static_cast<std::uint8_t>(update_due_ == Update::requesting)};
  if (writer.room() < message.size()) return Status::pending;

  update_due_ = Update::none;
  writer.append(ContentType::handshake, message);
  ScheduleSecret next = write_secret_;
  FERRULE_TRY(schedule().update(next));
  return write_with(next);
}

}  // namespace ferrule::tls::detail
