#include "tls/core.hpp"

#include <algorithm>

namespace ferrule::tls::detail {

Status check_buffers(Core& core, std::span<const MutableBytes> receive_send_and_others,
                     std::size_t overhead, std::size_t least_send_size) {
  const std::span<const MutableBytes> buffers = receive_send_and_others;
  const std::size_t receive_size = buffers[0].size(), send_size = buffers[1].size();
  Findings& findings = core.channel.findings;
  if (receive_size < min_record_limit + overhead) {
    return findings.mismatch(Status::receive_buffer_too_small, min_record_limit + overhead,
                             receive_size);
  }
  core.receive_capacity = std::min(receive_size - overhead, max_fragment_size);
  if (send_size < least_send_size) {
    return findings.mismatch(Status::send_buffer_too_small, least_send_size, send_size);
  }
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    for (const MutableBytes later : buffers.subspan(i + 1)) {
      if (overlap(buffers[i], later)) return Status::tls_buffers_overlap;
    }
  }
  return Status::ok;
}

Core::Core(Channel& own_channel, MutableBytes scratch, const Settings& settings)
    : channel{own_channel},
      traffic{channel, settings.role},
      budget_{settings.budget},
      scratch_{scratch},
      handshake_{scratch} {
  channel.budget = budget_;
}

Core::~Core() {
  end_handshake();
  traffic.forget_secrets();
}

void Core::end_handshake() {
  handshake_.cancel();
  wipe(scratch_);
  scratch_ = {};
}

void Core::check(Status status) {
  if (status == Status::ok || status == Status::pending) return;
  channel.fail(status);
  channel.is_working = false;
  // RFC 5246, 7.2.2: an error ends the session too. A broken transport does not.
  if (traffic.keeper != nullptr && channel.failure.alert && status != Status::cancelled) {
    traffic.keeper->forget();
  }
  traffic.forget_secrets();
  traffic.exporter_secret.clear();
  end_handshake();
}

// Gives Status::pending when it must wait, and otherwise a failure.
Status Core::advance() {
  for (;;) {
    Status status = handshake_.is_running() ? handshake_.poll() : Status::ok;
    if (status == Status::ok) {
      end_handshake();
      status = traffic.code->receive_messages(traffic);
    }
    if (status != Status::pending || channel.is_working || !channel.wants_record()) return status;
    FERRULE_TRY(channel.check_budget());
    FERRULE_TRY(channel.receive_record());
  }
}

Status Core::update_write_key() {
  const auto update = traffic.code->update_write_key;
  return update != nullptr ? update(traffic) : Status::ok;
}

Status Core::work() {
  channel.is_working = false;
  if (const Status status = advance(); status != Status::pending) return status;
  // Then nothing more comes in until a call has had budget left for sending.
  if (channel.budget.is_spent()) channel.is_working = true;
  FERRULE_TRY(channel.flush());
  // What arrived before the transport ended is still delivered.
  if (transport_closed_ && !channel.is_working && channel.data.empty() &&
      !channel.has_peer_closed()) {
    return channel.is_established() ? Status::connection_truncated : Status::handshake_abandoned;
  }
  return can_write() && !channel.has_peer_closed() ? update_write_key() : Status::ok;
}

Events Core::poll(Milliseconds now) {
  channel.now = now;
  if (!channel.has_failed()) check(work());
  if (channel.has_peer_closed()) channel.close();
  // An alert is a step too, and a failure may have come at the end of another.
  const bool is_spent = channel.budget.is_spent();
  if (!is_spent) channel.flush_alert();
  channel.budget = budget_;

  Events events;
  events.send = !outgoing().empty();
  events.working = channel.is_working || is_spent;
  if (channel.has_failed() || channel.has_peer_closed()) {
    traffic.forget_secrets();
    channel.forget_read_keys();
    events.closed = !events.send && !events.working;
    return events;
  }
  events.receive = !incoming().empty();
  events.data = !channel.data.empty();
  events.writable = write_room() != 0;
  events.timer = deadline().has_value();
  return events;
}

std::optional<Milliseconds> Core::deadline() const {
  return channel.has_failed() || channel.has_peer_closed() ? std::nullopt : channel.deadline();
}

MutableBytes Core::incoming() const {
  return channel.wants_record() && !transport_closed_ ? channel.incoming() : MutableBytes{};
}

bool Core::can_write() const {
  return channel.is_established() && !channel.is_closing() && !transport_closed_;
}

std::size_t Core::write_room() const {
  return can_write() && !traffic.holds_back_data() ? channel.room() : 0;
}

Status Core::write_records(Bytes& plaintext) {
  while (!plaintext.empty()) {
    FERRULE_TRY(update_write_key());
    const std::size_t count = std::min(plaintext.size(), channel.room());
    if (count == 0 || channel.budget.is_spent()) break;
    FERRULE_TRY(channel.send_record(ContentType::application_data, plaintext.first(count)));
    plaintext = plaintext.subspan(count);
  }
  return Status::ok;
}

std::size_t Core::write(Bytes plaintext) {
  Bytes rest = plaintext;
  if (can_write()) check(write_records(rest));
  channel.budget = budget_;
  return plaintext.size() - rest.size();
}

void Core::close() {
  if (channel.is_established()) {
    channel.close();
  } else {
    check(Status::cancelled);
  }
}

}  // namespace ferrule::tls::detail
