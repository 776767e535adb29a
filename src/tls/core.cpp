#include "tls/core.hpp"

namespace ferrule::tls::detail {
namespace {

// Less than this could not take any server's hello.
constexpr std::size_t min_receive_size = 64;

}  // namespace

Status check_lists(CipherSuites suites, Groups groups,
                   std::span<const std::string_view> protocols) {
  if (suites.empty()) return Status::no_suites_listed;
  if (groups.empty()) return Status::no_groups_listed;
  for (const std::string_view protocol : protocols) {
    if (protocol.empty() || protocol.size() > 255) return Status::alpn_name_invalid;
  }
  return Status::ok;
}

Core::Core(const Buffers& buffers, Route route)
    : channel{buffers.receive, buffers.send},
      traffic{channel, route},
      scratch_{buffers.scratch},
      handshake_{buffers.scratch} {
  check(check_buffers(buffers));
}

Status Core::check_buffers(const Buffers& buffers) {
  Findings& findings = channel.findings;
  if (buffers.receive.size() < min_receive_size) {
    return findings.mismatch(Status::receive_buffer_too_small, min_receive_size,
                             buffers.receive.size());
  }
  if (buffers.send.size() < min_send_size) {
    return findings.mismatch(Status::send_buffer_too_small, min_send_size, buffers.send.size());
  }
  const bool clash = overlap(buffers.receive, buffers.send) ||
                     overlap(buffers.receive, buffers.scratch) ||
                     overlap(buffers.send, buffers.scratch);
  return clash ? Status::tls_buffers_overlap : Status::ok;
}

Status Core::check_scratch(std::size_t size) {
  if (scratch_.size() >= size) return Status::ok;
  return channel.findings.mismatch(Status::scratch_too_small, size, scratch_.size());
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
  traffic.forget_secrets();
  end_handshake();
}

// Gives Status::pending when it must wait, and otherwise a failure.
Status Core::advance() {
  for (;;) {
    Status status = handshake_.is_running() ? handshake_.poll() : Status::ok;
    if (status == Status::ok) {
      end_handshake();
      status = traffic.receive_messages();
    }
    if (status != Status::pending || !channel.wants_record()) return status;
    FERRULE_TRY(channel.receive_record());
  }
}

Status Core::work() {
  if (const Status status = advance(); status != Status::pending) return status;
  FERRULE_TRY(channel.writer.flush());
  // What arrived before the transport ended is still delivered.
  if (transport_closed_ && channel.data.empty() && !channel.has_peer_closed()) {
    return channel.is_established() ? Status::connection_truncated : Status::handshake_abandoned;
  }
  return can_write() ? traffic.send_key_update() : Status::ok;
}

Events Core::poll() {
  if (!channel.has_failed()) check(work());
  if (channel.has_peer_closed()) channel.close();
  channel.flush_alert();

  Events events;
  events.send = !outgoing().empty();
  events.receive = !incoming().empty();
  events.data = !channel.data.empty();
  events.writable = can_write() && !traffic.is_key_update_due() && channel.writer.room() != 0;
  events.working = channel.is_working;
  const bool has_ended = channel.has_failed() || channel.has_peer_closed();
  events.closed = has_ended && !events.send;
  if (has_ended) {
    traffic.forget_secrets();
    channel.reader.cipher().clear();
  }
  return events;
}

MutableBytes Core::incoming() const {
  return channel.wants_record() && !transport_closed_ ? channel.reader.incoming() : MutableBytes{};
}

bool Core::can_write() const {
  return channel.is_established() && !channel.is_closing() && !transport_closed_;
}

Status Core::write_records(Bytes& plaintext) {
  while (!plaintext.empty()) {
    FERRULE_TRY(traffic.send_key_update());
    const std::size_t count = channel.writer.append(ContentType::application_data, plaintext);
    if (count == 0) break;
    FERRULE_TRY(channel.writer.flush());
    plaintext = plaintext.subspan(count);
  }
  return Status::ok;
}

std::size_t Core::write(Bytes plaintext) {
  Bytes rest = plaintext;
  if (can_write()) check(write_records(rest));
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
