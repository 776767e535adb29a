#include "tls/core.hpp"

#include <algorithm>

namespace ferrule::tls::detail {

void Core::start(Channel& own_channel, std::span<const MutableBytes> buffers, std::size_t overhead,
                 std::size_t least_send_size) {
  traffic.channel = &own_channel;
  scratch_ = buffers[2];
  check(check_buffers(buffers, overhead, least_send_size));
}

Status Core::check_buffers(std::span<const MutableBytes> buffers, std::size_t overhead,
                           std::size_t least_send_size) {
  const std::size_t receive_size = buffers[0].size(), send_size = buffers[1].size();
  Findings& findings = channel().findings;
  if (receive_size < min_record_limit + overhead) {
    return findings.mismatch(Status::receive_buffer_too_small, min_record_limit + overhead,
                             receive_size);
  }
  receive_capacity_ =
      static_cast<std::uint16_t>(std::min(receive_size - overhead, max_fragment_size));
  if (send_size < least_send_size) {
    return findings.mismatch(Status::send_buffer_too_small, least_send_size, send_size);
  }
  for (const MutableBytes& one : buffers) {
    for (const MutableBytes* earlier = buffers.data(); earlier != &one; ++earlier) {
      if (overlap(one, *earlier)) return Status::tls_buffers_overlap;
    }
  }
  return Status::ok;
}

// Not inlined, so that the compiler sees one pointer, and zeroes the handshake only once.
[[gnu::noinline]] void* Core::place_handshake(std::size_t size) {
  const std::size_t needed = size + handshake_alignment - 1;
  if (scratch_.size() < needed && !channel().has_failed()) {
    check(channel().findings.mismatch(Status::scratch_too_small, needed, scratch_.size()));
  }
  if (channel().has_failed()) return nullptr;
  return &scratch_[-reinterpret_cast<std::uintptr_t>(scratch_.data()) % handshake_alignment];
}

void Core::adopt(Handshake& handshake, void* end, std::size_t wished_record_limit) {
  handshake_ = &handshake;
  handshake.scratch.start(scratch_, static_cast<std::uint8_t*>(end), channel().findings);
  handshake.transcript.serve(channel());
  const bool is_lower = wished_record_limit != 0 && wished_record_limit < receive_capacity_;
  handshake.record_limit =
      is_lower ? static_cast<std::uint16_t>(wished_record_limit) : receive_capacity_;
  if (!is_sound_record_limit(wished_record_limit)) check(Status::record_limit_invalid);
}

void Core::end() {
  end_handshake();
  traffic.forget_secrets();
  channel().forget_read_keys();
  channel().abandon_output();
}

void Core::end_handshake() {
  if (handshake_ != nullptr) std::exchange(handshake_, nullptr)->cancel_tasks();
  wipe(scratch_);
  scratch_ = {};
}

void Core::check(Status status) {
  if (status == Status::ok || status == Status::pending) return;
  channel().fail(status);
  channel().set_working(false);
  // RFC 5246, 7.2.2: an error ends the session too. A broken transport does not.
  if (traffic.has_keeper() && channel().has_alert() && status != Status::cancelled) {
    traffic.keeper->forget();
  }
  wipe(traffic.exporter_secret);
  end();
}

// Gives Status::pending when it must wait, and otherwise a failure.
Status Core::advance() {
  Channel& link = channel();
  for (;;) {
    Status status = handshake_ != nullptr ? handshake_->poll() : Status::ok;
    if (status == Status::ok) {
      end_handshake();
      status = traffic.code->receive_messages(traffic);
    }
    if (status != Status::pending || link.is_working() || !link.wants_record()) return status;
    FERRULE_TRY(link.check_budget());
    FERRULE_TRY(link.receive_record());
  }
}

Status Core::work() {
  Channel& link = channel();
  link.set_working(false);
  if (const Status status = advance(); status != Status::pending) return status;
  // Then nothing more comes in until a call has had budget left for sending.
  if (link.is_spent()) link.set_working(true);
  FERRULE_TRY(link.flush());
  if (link.has_peer_closed()) return Status::ok;
  // What arrived before the transport ended is still delivered.
  if (transport_closed_ && !link.is_working() && link.data.empty()) {
    return link.is_established() ? Status::connection_truncated : Status::handshake_abandoned;
  }
  return may_use(feature::v13) && can_write() ? update_write_key() : Status::ok;
}

Events Core::poll(Milliseconds now) {
  Channel& link = channel();
  if (may_use(feature::datagrams)) link.now = now;
  if (!link.has_failed()) check(work());
  if (link.has_peer_closed()) link.close();
  // An alert is a step too, and a failure may have come at the end of another.
  const bool is_spent = link.is_spent();
  if (!is_spent) link.flush_alert();
  renew_budget();

  Events events;
  events.send = !outgoing().empty();
  events.working = link.is_working() || is_spent;
  if (link.is_over()) {
    traffic.forget_secrets();
    link.forget_read_keys();
    events.closed = !events.send && !events.working;
    return events;
  }
  events.receive = !incoming().empty();
  events.data = !link.data.empty();
  events.writable = write_room() != 0;
  events.timer = link.is_datagram() && link.deadline() != nullptr;
  return events;
}

const Milliseconds* Core::deadline() const {
  return channel().is_over() ? nullptr : channel().deadline();
}

MutableBytes Core::incoming() const {
  return channel().wants_record() && !transport_closed_ ? channel().incoming() : MutableBytes{};
}

bool Core::can_write() const {
  return channel().is_established() && !channel().is_closing() && !transport_closed_;
}

std::size_t Core::write_room() const {
  return can_write() && !traffic.holds_back_data() ? channel().room() : 0;
}

std::size_t Core::write(const Bytes& plaintext) {
  Channel& link = channel();
  std::size_t written = 0;
  while (written != plaintext.size() && can_write()) {
    Status status = update_write_key();
    if (status == Status::ok) {
      const std::size_t count = std::min(plaintext.size() - written, link.room());
      if (count == 0 || link.is_spent()) break;
      status = link.send_record(ContentType::application_data, plaintext.subspan(written, count));
      if (status == Status::ok) written += count;
      link.flood.on_use();
    }
    check(status);
    if (status != Status::ok) break;
  }
  renew_budget();
  return written;
}

void Core::close() {
  if (channel().is_established()) {
    channel().close();
  } else {
    check(Status::cancelled);
  }
}

}  // namespace ferrule::tls::detail
