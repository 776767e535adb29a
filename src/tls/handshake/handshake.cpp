#include "tls/handshake/handshake.hpp"

#include <algorithm>

namespace ferrule::tls::detail {
namespace {

std::uint16_t record_limit_for(const HandshakeSetup& setup) {
  const std::size_t wish = setup.settings.record_limit;
  const std::size_t most = std::min(setup.receive_capacity, wish != 0 ? wish : max_fragment_size);
  return static_cast<std::uint16_t>(std::max(most, min_record_limit));
}

// No message that is read whole can be longer, so a larger scratch would not help.
std::size_t longest_body_of(MessageType type) {
  constexpr std::size_t two_long_lists_and_the_rest = 2 * 65537 + 1024;
  switch (type) {
    case MessageType::server_hello_done: return 0;
    case MessageType::finished: return max_secret_size;
    case MessageType::hello_verify_request: return 2 + 1 + 255;
    default: return two_long_lists_and_the_rest;
  }
}

}  // namespace

Handshake::Handshake(const HandshakeSetup& setup, Script start)
    : channel{setup.traffic.channel},
      traffic{setup.traffic},
      settings{setup.settings},
      random{setup.random},
      scratch{setup.scratch},
      transcript{channel},
      record_limit{record_limit_for(setup)},
      scripts_{start} {}

Status Handshake::follow(Script next) {
  scripts_[depth_] = next;
  return Status::ok;
}

Status Handshake::call(Script next) {
  if (depth_ + 1U == scripts_.size()) return Status::wrong_state;
  ++depth_;
  return follow(next);
}

Status Handshake::run_action() {
  Script& next = scripts_[depth_];
  const Status status = (*next++)(*this);
  if (status == Status::pending) {
    --next;
  } else {
    const bool is_slow_hash = transcript.has_started() && transcript.algorithm().digest_size > 32;
    channel.budget.spend(WorkBudget::step_cycles / (is_slow_hash ? 2 : 6));
  }
  return status;
}

Status Handshake::poll() {
  for (;;) {
    FERRULE_TRY(catch_up());
    FERRULE_TRY(channel.check_budget());
    while (*scripts_[depth_] == nullptr && depth_ != 0) --depth_;
    if (*scripts_[depth_] == nullptr) break;
    FERRULE_TRY(run_action());
  }
  FERRULE_TRY(channel.flush());
  channel.enter(Step::established);
  return Status::ok;
}

Status Handshake::catch_up() {
  FERRULE_TRY(transcript.catch_up());
  while (!unsent_.empty()) {
    FERRULE_TRY(channel.check_budget());
    const Result<std::size_t> count = channel.append_handshake(unsent_, unsent_lasts_);
    FERRULE_TRY(count.status());
    if (count.value() == 0) return Status::pending;
    unsent_ = unsent_.subspan(count.value());
  }
  return Status::ok;
}

Status Handshake::check_room(const Writer& writer) const {
  if (writer.status() != Status::output_too_small) return writer.status();
  return scratch.short_by(writer.size() - scratch.unused().size());
}

Status Handshake::send(const Writer& message) {
  FERRULE_TRY(check_room(message));
  send_start(message.written());
  return Status::ok;
}

void Handshake::send_start(Bytes message) {
  channel.enter(Step{message.front()});
  transcript.add_header(message.first(message_header_size), messages_sent++);
  transcript.add(message.subspan(message_header_size));
  send_unhashed(message);
}

void Handshake::send_more(Bytes bytes, Lasting lasting) {
  transcript.add(bytes);
  send_unhashed(bytes, lasting);
}

void Handshake::send_unhashed(Bytes bytes, Lasting lasting) {
  unsent_ = bytes;
  unsent_lasts_ = lasting;
}

Result<MessageType> Handshake::peek() {
  scratch.keep({});
  return channel.messages.begin();
}

Status Handshake::expect(MessageType type) {
  channel.enter(Step{code_of(type)});
  const Result<MessageType> next = peek();
  FERRULE_TRY(next.status());
  if (next.value() == type) return Status::ok;
  return findings().mismatch(Status::unexpected_message, code_of(type), code_of(next.value()));
}

Result<Reader> Handshake::receive(MessageType type) {
  FERRULE_TRY(expect(type));
  const std::size_t size = channel.messages.remaining();
  if (size > longest_body_of(type)) return Status::message_malformed;
  const Result<Bytes> body = channel.messages.take(size, scratch.unused());
  if (body.status() == Status::scratch_too_small) {
    return scratch.short_by(size - scratch.unused().size());
  }
  FERRULE_TRY(body.status());
  received_ = body.value();
  scratch.keep(received_);
  return Reader{received_};
}

Status Handshake::accept() {
  accept_header();
  transcript.add(received_);
  // RFC 8446, 5.1: these come just before a change of key.
  const auto type = MessageType{channel.messages.header().front()};
  const bool ends_record = type == MessageType::finished ||
                           (type == MessageType::server_hello && is_13(channel.version));
  return ends_record ? channel.messages.end_with_record() : channel.messages.end();
}

Result<Task*> Handshake::make_task(std::size_t workspace_size) {
  const Result<MutableBytes> workspace = scratch.take(workspace_size);
  FERRULE_TRY(workspace.status());
  return &task.emplace(workspace.value());
}

}  // namespace ferrule::tls::detail
