#include "tls/v13/handshake.hpp"

#include <algorithm>

namespace ferrule::tls::detail {

Status Handshake::drain() {
  while (!unsent_.empty()) {
    unsent_ = unsent_.subspan(channel.writer.append(ContentType::handshake, unsent_));
    if (unsent_.empty()) break;
    FERRULE_TRY(channel.writer.flush());
    if (channel.writer.room() == 0) return Status::pending;
  }
  return Status::ok;
}

void Handshake::send(Bytes bytes) {
  if (transcript_) transcript_->update(bytes);
  unsent_ = bytes;
}

Status Handshake::send(const Writer& message) {
  if (message.status() == Status::output_too_small) {
    return scratch.short_by(message.size() - scratch.unused().size());
  }
  send(message.written());
  return message.status();
}

void Handshake::choose_suite(const CipherSuite& suite) {
  traffic.agreed.suite = &suite;
  transcript_.emplace(*suite.hash, traffic.route);
}

Status Handshake::transcript_hash(TranscriptHash& hash) const {
  Hash copy = *transcript_;
  return copy.finish(hash);
}

Status Handshake::fold_transcript() {
  const std::uint8_t size = transcript_->algorithm().digest_size;
  const std::array<std::uint8_t, message_header_size> header{
      static_cast<std::uint8_t>(MessageType::message_hash), 0, 0, size};
  TranscriptHash hash{};
  FERRULE_TRY(transcript_->finish(hash));
  transcript_->update(header);
  transcript_->update(Bytes{hash}.first(size));
  return Status::ok;
}

Status Handshake::signed_content(Role signer, SignedContent& content) const {
  TranscriptHash hash{};
  FERRULE_TRY(transcript_hash(hash));
  Writer writer{content.storage};
  const MutableBytes spaces = writer.reserve(64);
  std::fill(spaces.begin(), spaces.end(), ' ');
  writer.bytes(bytes_of(signer == Role::server ? "TLS 1.3, server" : "TLS 1.3, client"));
  writer.bytes(bytes_of(" CertificateVerify"));
  writer.u8(0);
  writer.bytes(Bytes{hash}.first(traffic.schedule().size()));
  content.bytes = writer.written();
  return writer.status();
}

Status Handshake::expect(MessageType type) {
  scratch.keep({});
  const Result<MessageType> next = channel.messages.begin();
  FERRULE_TRY(next.status());
  if (next.value() == type) return Status::ok;
  return channel.findings.mismatch(Status::unexpected_message, static_cast<std::uint8_t>(type),
                                   static_cast<std::uint8_t>(next.value()));
}

Result<Bytes> Handshake::take(std::size_t size, MutableBytes spill) {
  const Result<Bytes> piece = channel.messages.take(size, spill);
  if (piece.status() == Status::scratch_too_small) return scratch.short_by(size - spill.size());
  return piece;
}

Result<Reader> Handshake::receive(MessageType type) {
  FERRULE_TRY(expect(type));
  const Result<Bytes> body = take(channel.messages.remaining(), scratch.unused());
  FERRULE_TRY(body.status());
  scratch.keep(body.value());
  return Reader{body.value()};
}

Status Handshake::accept(const Reader& body) {
  MessageStream& messages = channel.messages;
  transcript_->update(messages.header());
  transcript_->update(body.unread());
  // 5.1: these may come just before a change of key.
  const auto type = MessageType{messages.header().front()};
  const bool ends_record = type == MessageType::client_hello || type == MessageType::server_hello ||
                           type == MessageType::finished;
  return ends_record ? messages.end_with_record() : messages.end();
}

Status Handshake::start_key_exchange(const Group& group) {
  const KeyExchange& exchange = *group.exchange;
  exchange_.reset();
  scratch.give_back_all();
  const Result<MutableBytes> memory =
      scratch.take(exchange.share_size + exchange.secret_size + exchange.workspace_size);
  FERRULE_TRY(memory.status());
  traffic.agreed.group = &group;
  shares_ = {.random = &random,
             .route = traffic.route,
             .own = memory->first(exchange.share_size),
             .secret = memory->last(exchange.secret_size)};
  return exchange.start(
      exchange_.emplace(memory->subspan(exchange.share_size, exchange.workspace_size)), shares_);
}

Result<Bytes> Handshake::own_share() {
  if (!shares_.has_own) {
    const Status status = exchange_->poll();
    if (!shares_.has_own) return channel.from_engine(status);
  }
  return Bytes{shares_.own};
}

Status Handshake::agree(Bytes peer_share) {
  shares_.peer = peer_share;
  return channel.from_engine(exchange_->poll());
}

Status Handshake::derive_pair(std::string_view client_label, std::string_view server_label,
                              ScheduleSecret& own, ScheduleSecret& peer) const {
  const KeySchedule schedule = traffic.schedule();
  const bool is_client = traffic.role == Role::client;
  TranscriptHash hash{};
  FERRULE_TRY(transcript_hash(hash));
  FERRULE_TRY(schedule.derive(secret_, client_label, hash, is_client ? own : peer));
  return schedule.derive(secret_, server_label, hash, is_client ? peer : own);
}

Status Handshake::use_handshake_keys() {
  FERRULE_TRY(traffic.schedule().handshake_secret(shares_.secret, secret_));
  wipe(shares_.secret);
  scratch.give_back_all();
  ScheduleSecret own, peer;
  FERRULE_TRY(derive_pair("c hs traffic", "s hs traffic", own, peer));
  FERRULE_TRY(traffic.write_with(own));
  return traffic.read_with(peer);
}

// 7.1: both come from the transcript up to the server's Finished.
Status Handshake::derive_application_secrets() {
  FERRULE_TRY(traffic.schedule().advance_to_master_secret(secret_));
  return derive_pair("c ap traffic", "s ap traffic", own_application_secret_,
                     peer_application_secret_);
}

// 4.4.4.
Status Handshake::send_finished() {
  const KeySchedule schedule = traffic.schedule();
  TranscriptHash hash{};
  ScheduleSecret verify_data;
  FERRULE_TRY(transcript_hash(hash));
  FERRULE_TRY(schedule.verify_data(traffic.write_secret(), hash, verify_data));
  Writer writer{scratch.unused()};
  {
    const auto message = begin_message(writer, MessageType::finished);
    writer.bytes(verify_data.first(schedule.size()));
  }
  FERRULE_TRY(send(writer));
  return traffic.role == Role::server ? derive_application_secrets() : Status::ok;
}

Status Handshake::receive_finished() {
  const KeySchedule schedule = traffic.schedule();
  const Result<Reader> body = receive(MessageType::finished);
  FERRULE_TRY(body.status());
  if (body->unread().size() != schedule.size()) return Status::message_malformed;

  TranscriptHash hash{};
  ScheduleSecret expected;
  FERRULE_TRY(transcript_hash(hash));
  FERRULE_TRY(schedule.verify_data(traffic.read_secret(), hash, expected));
  if (!equal_in_constant_time(expected.first(schedule.size()), body->unread())) {
    return Status::finished_mismatch;
  }
  FERRULE_TRY(accept(body.value()));
  if (traffic.role == Role::client) FERRULE_TRY(derive_application_secrets());
  return traffic.read_with(peer_application_secret_);
}

}  // namespace ferrule::tls::detail
