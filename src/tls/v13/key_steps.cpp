// The key schedule's part in the handshake (RFC 8446, 7.1), and Finished (4.4.4).
#include "tls/handshake/key_log.hpp"
#include "tls/v13/steps.hpp"

namespace ferrule::tls::detail::v13 {
namespace {

struct Label {
  std::string_view in_schedule, in_log;
};

Status derive_and_log(Handshake& handshake, Bytes transcript_hash, Label label,
                      ScheduleSecret& derived) {
  const KeySchedule schedule = schedule_of(handshake);
  FERRULE_TRY(schedule.derive(handshake.secret, label.in_schedule, transcript_hash, derived));
  log_secret(handshake, label.in_log, derived.first(schedule.size()));
  return Status::ok;
}

Status derive_handshake_secret(Handshake& handshake) {
  const KeySchedule schedule = schedule_of(handshake);
  FERRULE_TRY(schedule.early_secret(handshake.psk, handshake.secret));
  FERRULE_TRY(schedule.advance(handshake.secret, handshake.shares.secret));
  end_key_exchange(handshake);
  handshake.scratch.keep({});
  handshake.traffic.code = &traffic_code;
  return Status::ok;
}

Status derive_handshake_traffic(Handshake& handshake) {
  Traffic& traffic = handshake.traffic;
  TranscriptHash storage{};
  const Result<Bytes> hash = handshake.transcript.current(storage);
  FERRULE_TRY(hash.status());
  const bool is_client = traffic.is_client();
  FERRULE_TRY(derive_and_log(handshake, hash.value(),
                             {"c hs traffic", "CLIENT_HANDSHAKE_TRAFFIC_SECRET"},
                             is_client ? traffic.write_secret : traffic.read_secret));
  return derive_and_log(handshake, hash.value(),
                        {"s hs traffic", "SERVER_HANDSHAKE_TRAFFIC_SECRET"},
                        is_client ? traffic.read_secret : traffic.write_secret);
}

Status install_handshake_write_keys(Handshake& handshake) {
  return install_write_keys(handshake.traffic);
}

Status install_handshake_read_keys(Handshake& handshake) {
  return install_read_keys(handshake.traffic);
}

Status derive_master_secret(Handshake& handshake) {
  return schedule_of(handshake).advance(handshake.secret, {});
}

Status derive_application_traffic(Handshake& handshake) {
  TranscriptHash storage{};
  const Result<Bytes> hash = handshake.transcript.current(storage);
  FERRULE_TRY(hash.status());
  const bool is_client = handshake.traffic.is_client();
  FERRULE_TRY(derive_and_log(handshake, hash.value(), {"c ap traffic", "CLIENT_TRAFFIC_SECRET_0"},
                             is_client ? handshake.own_next : handshake.peer_next));
  FERRULE_TRY(derive_and_log(handshake, hash.value(), {"s ap traffic", "SERVER_TRAFFIC_SECRET_0"},
                             is_client ? handshake.peer_next : handshake.own_next));
  handshake.traffic.can_export = true;
  return derive_and_log(handshake, hash.value(), {"exp master", "EXPORTER_SECRET"},
                        handshake.traffic.exporter_secret);
}

Status sign_transcript_with(Handshake& handshake, Bytes base_key, MutableBytes verify_data) {
  TranscriptHash storage{};
  const Result<Bytes> hash = handshake.transcript.current(storage);
  FERRULE_TRY(hash.status());
  return schedule_of(handshake).verify_data(base_key, hash.value(), verify_data);
}

}  // namespace

KeySchedule schedule_of(const Handshake& handshake) {
  const Channel& channel = handshake.channel;
  return {handshake.transcript.algorithm(), channel.route, channel.is_datagram()};
}

Status derive_binder_key(Handshake& handshake, Bytes psk, bool is_from_ticket) {
  const KeySchedule schedule = schedule_of(handshake);
  FERRULE_TRY(schedule.early_secret(psk, handshake.secret));
  return schedule.derive_alone(handshake.secret, is_from_ticket ? "res binder" : "ext binder",
                               handshake.own_next);
}

Status compute_binder(Handshake& handshake, MutableBytes binder) {
  return sign_transcript_with(handshake, handshake.own_next, binder);
}

Status use_handshake_keys(Handshake& handshake) {
  return handshake.call(script<derive_handshake_secret, derive_handshake_traffic,
                               install_handshake_write_keys, install_handshake_read_keys>);
}

Status derive_application_secrets(Handshake& handshake) {
  return handshake.call(script<derive_master_secret, derive_application_traffic>);
}

Status use_application_write_keys(Handshake& handshake) {
  handshake.traffic.write_secret = handshake.own_next;
  return install_write_keys(handshake.traffic);
}

Status use_application_read_keys(Handshake& handshake) {
  handshake.traffic.read_secret = handshake.peer_next;
  return install_read_keys(handshake.traffic);
}

Status derive_resumption_secret(Handshake& handshake, MutableBytes secret) {
  TranscriptHash storage{};
  const Result<Bytes> hash = handshake.transcript.current(storage);
  FERRULE_TRY(hash.status());
  return schedule_of(handshake).derive(handshake.secret, "res master", hash.value(), secret);
}

Status send_finished(Handshake& handshake) {
  ScheduleSecret verify_data;
  FERRULE_TRY(sign_transcript_with(handshake, handshake.traffic.write_secret, verify_data));
  return handshake.send(MessageType::finished, [&](Writer& writer) {
    writer.bytes(verify_data.first(schedule_of(handshake).size()));
  });
}

Status receive_finished(Handshake& handshake) {
  const Result<Reader> body = handshake.receive(MessageType::finished);
  FERRULE_TRY(body.status());
  const std::size_t size = schedule_of(handshake).size();
  if (body->unread().size() != size) return Status::message_malformed;
  ScheduleSecret expected;
  FERRULE_TRY(sign_transcript_with(handshake, handshake.traffic.read_secret, expected));
  if (!equal_in_constant_time(expected.first(size), body->unread()))
    return Status::finished_mismatch;
  return handshake.accept();
}

}  // namespace ferrule::tls::detail::v13
