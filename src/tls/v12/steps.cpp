#include "tls/v12/steps.hpp"

#include <algorithm>

#include "ferrule/crypto/tls12_prf.hpp"
#include "tls/handshake/key_log.hpp"

namespace ferrule::tls::detail::v12 {
namespace {

constexpr std::size_t max_shared_secret_size = 66;
constexpr std::uint8_t uncompressed_format = 0;
using VerifyData = Secret<12>;

Status prf(const Handshake& handshake, Bytes secret, std::string_view label, Bytes seed,
           MutableBytes output) {
  return tls12_prf(*handshake.traffic.suite->hash, secret, label, seed, output,
                   handshake.channel.route);
}

// RFC 5746, 4.2 and 4.4: the peer is told, and may go on without.
Status refuse_renegotiation(Traffic& traffic) {
  Channel& channel = traffic.channel;
  const MessageType opener =
      traffic.is_client() ? MessageType::hello_request : MessageType::client_hello;
  for (;;) {
    const Result<MessageType> type = channel.messages.begin();
    FERRULE_TRY(type.status());
    if (type.value() != opener) {
      return channel.findings.met(Status::unexpected_message, code_of(type.value()));
    }
    FERRULE_TRY(traffic.is_client() ? channel.messages.end() : channel.messages.skip());
    channel.refuse_renegotiation();
  }
}

constexpr TrafficCode traffic_code{&refuse_renegotiation, nullptr};

std::size_t fixed_iv_size(const Aead& aead) { return Aead::nonce_size - aead.explicit_nonce_size; }

// Until they are used, a direction's key and IV wait side by side.
TrafficKeys keys_from(const Handshake& handshake, const ScheduleSecret& waiting) {
  TrafficKeys keys;
  keys.aead = handshake.traffic.suite->aead;
  Reader parts{waiting};
  copy_bytes(parts.take(keys.aead->key_size), keys.key);
  copy_bytes(parts.take(fixed_iv_size(*keys.aead)), keys.iv);
  return keys;
}

// RFC 5246, 7.4.9.
Status compute_verify_data(Handshake& handshake, bool is_clients, VerifyData& data) {
  TranscriptHash storage{};
  const Result<Bytes> hash = handshake.transcript.current(storage);
  FERRULE_TRY(hash.status());
  return prf(handshake, handshake.secret, is_clients ? "client finished" : "server finished",
             hash.value(), data);
}

Status change_write_keys(Handshake& handshake) {
  FERRULE_TRY(handshake.channel.send_change_cipher_spec());
  return handshake.channel.write_with(keys_from(handshake, handshake.own_next));
}

Status write_finished(Handshake& handshake) {
  VerifyData data;
  FERRULE_TRY(compute_verify_data(handshake, handshake.traffic.is_client(), data));
  return handshake.send(MessageType::finished, [&](Writer& writer) { writer.bytes(data); });
}

Status change_read_keys(Handshake& handshake) {
  handshake.channel.enter(Step::finished);
  FERRULE_TRY(handshake.channel.receive_change_cipher_spec());
  return handshake.channel.read_with(keys_from(handshake, handshake.peer_next));
}

Status read_finished(Handshake& handshake) {
  const Result<Reader> body = handshake.receive(MessageType::finished);
  FERRULE_TRY(body.status());
  VerifyData expected;
  if (body->unread().size() != expected.size()) return Status::message_malformed;
  FERRULE_TRY(compute_verify_data(handshake, !handshake.traffic.is_client(), expected));
  if (!equal_in_constant_time(expected, body->unread())) return Status::finished_mismatch;
  return handshake.accept();
}

}  // namespace

void write_renegotiation_info(Writer& writer) {
  constexpr std::array<std::uint8_t, 1> nothing_before{0};
  write_extension(writer, ExtensionType::renegotiation_info, nothing_before);
}

void write_point_formats(Writer& writer) {
  constexpr std::array<std::uint8_t, 2> formats{1, uncompressed_format};
  write_extension(writer, ExtensionType::ec_point_formats, formats);
}

Status read_hardening(Handshake& handshake, const Extensions& extensions) {
  if (std::optional<Reader> extension = extensions.find(ExtensionType::renegotiation_info)) {
    const Bytes earlier_finished = extension->prefixed8().rest();
    FERRULE_TRY(extension->finish());
    if (!earlier_finished.empty()) return Status::renegotiation_attempted;
  }
  if (std::optional<Reader> extension = extensions.find(ExtensionType::ec_point_formats)) {
    const Bytes formats = extension->prefixed8().rest();
    FERRULE_TRY(extension->finish());
    if (std::find(formats.begin(), formats.end(), uncompressed_format) == formats.end()) {
      return formats.empty() ? Status::message_malformed : Status::field_invalid;
    }
  }
  // Without it a secret is not tied to its handshake, so it is neither exported nor resumed.
  handshake.traffic.can_export = extensions.has(ExtensionType::extended_master_secret);
  return extensions.check_empty(ExtensionType::extended_master_secret);
}

// RFC 5246, 8.1, and RFC 7627, section 4. With a pre-shared key, RFC 4279 and 5489, section 2.
Status derive_master_secret(Handshake& handshake) {
  Secret<2 + max_shared_secret_size + 2 + Psk::max_key_size> storage;
  Bytes premaster = handshake.shares.secret;
  if (!handshake.psk.empty()) {
    Writer writer{storage};
    {
      const auto other_secret = writer.prefixed16();
      if (premaster.empty()) writer.reserve(handshake.psk.size());
      writer.bytes(premaster);
    }
    write_prefixed16(writer, handshake.psk);
    premaster = writer.written();
  }

  TranscriptHash hash{};
  const bool is_extended = handshake.traffic.can_export;
  const Result<Bytes> seed =
      is_extended ? handshake.transcript.current(hash) : Bytes{handshake.traffic.randoms};
  FERRULE_TRY(seed.status());
  FERRULE_TRY(prf(handshake, premaster, is_extended ? "extended master secret" : "master secret",
                  seed.value(), handshake.secret));
  wipe(handshake.shares.secret);
  return Status::ok;
}

// RFC 5246, 6.3.
Status derive_keys(Handshake& handshake) {
  Traffic& traffic = handshake.traffic;
  traffic.code = &traffic_code;
  if (traffic.can_export) traffic.exporter_secret = handshake.secret;
  log_secret(handshake, "CLIENT_RANDOM", handshake.secret);

  std::array<std::uint8_t, 2 * hello_random_size> seed{};
  Writer randoms{seed};
  randoms.bytes(handshake.server_random());
  randoms.bytes(handshake.client_random());
  const Aead& aead = *traffic.suite->aead;
  Secret<2 * (Aead::max_key_size + Aead::nonce_size)> storage;
  const MutableBytes block = storage.first(2 * (aead.key_size + fixed_iv_size(aead)));
  FERRULE_TRY(prf(handshake, handshake.secret, "key expansion", seed, block));

  Reader parts{block};
  Writer clients{traffic.is_client() ? handshake.own_next : handshake.peer_next};
  Writer servers{traffic.is_client() ? handshake.peer_next : handshake.own_next};
  for (const std::size_t size : {std::size_t{aead.key_size}, fixed_iv_size(aead)}) {
    clients.bytes(parts.take(size));
    servers.bytes(parts.take(size));
  }
  return Status::ok;
}

Status send_finished(Handshake& handshake) {
  return handshake.call(script<change_write_keys, write_finished>);
}

Status receive_finished(Handshake& handshake) {
  return handshake.call(script<change_read_keys, read_finished>);
}

}  // namespace ferrule::tls::detail::v12
