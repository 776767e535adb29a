#include "tls/v12/steps.hpp"

#include <algorithm>

#include "ferrule/crypto/tls12_prf.hpp"

namespace ferrule::tls::detail::v12 {
namespace {

constexpr std::uint8_t uncompressed_format = 0;
constexpr std::size_t verify_data_size = 12;

Status prf(const Handshake& handshake, const Bytes& secret, const char* label, const Bytes& seed,
           const MutableBytes& output) {
  return tls12_prf(*handshake.traffic.suite->hash, secret, label_at(label), seed, output,
                   handshake.channel.route);
}

// RFC 5746, 4.2 and 4.4: the peer is told, and may go on without.
Status refuse_renegotiation(Traffic& traffic) {
  Channel& channel = *traffic.channel;
  MessageStream& messages = channel.messages;
  const MessageType opener =
      traffic.is_client() ? MessageType::hello_request : MessageType::client_hello;
  for (;;) {
    FERRULE_TRY(messages.begin());
    // A datagram channel answers these itself, unless one came early and was kept.
    const bool may_come = may_use(feature::streams | feature::reordering);
    if (!may_come || messages.type() != opener) return channel.unexpected_message();
    FERRULE_TRY(traffic.is_client() ? messages.end() : messages.skip());
    FERRULE_TRY(channel.refuse_renegotiation());
  }
}

constexpr TrafficCode traffic_code{&refuse_renegotiation, nullptr};

std::size_t fixed_iv_size(const Aead& aead) { return Aead::nonce_size - aead.explicit_nonce_size; }

// RFC 5246, 6.3: the block has both keys and then both IVs, the client's first.
Status change_keys(Handshake& handshake, bool is_own) {
  Traffic& traffic = handshake.traffic;
  const std::size_t side = traffic.is_client() == is_own ? 0 : 1;
  TrafficKeys keys;
  keys.aead = traffic.suite->aead;
  const std::size_t key_size = keys.aead->key_size, iv_size = fixed_iv_size(*keys.aead);
  const std::uint8_t* const block = traffic.key_block().data();
  copy_bytes({block + side * key_size, key_size}, keys.key);
  copy_bytes({block + 2 * key_size + side * iv_size, iv_size}, keys.iv);
  return is_own ? handshake.channel.write_with(keys) : handshake.channel.read_with(keys);
}

// RFC 5246, 7.4.9.
Status compute_verify_data(Handshake& handshake, bool is_own, const MutableBytes& data) {
  FERRULE_TRY(handshake.transcript.take_digest());
  const bool is_clients = handshake.traffic.is_client() == is_own;
  return prf(handshake, handshake.secret, is_clients ? "client finished" : "server finished",
             handshake.transcript.digest(), data);
}

Status change_write_keys(Handshake& handshake) {
  FERRULE_TRY(handshake.channel.send_change_cipher_spec());
  return change_keys(handshake, /*is_own=*/true);
}

Status write_finished(Handshake& handshake) {
  const MutableBytes data = handshake.begin(MessageType::finished).reserve(verify_data_size);
  FERRULE_TRY(compute_verify_data(handshake, /*is_own=*/true, data));
  return handshake.send();
}

Status change_read_keys(Handshake& handshake) {
  Channel& channel = handshake.channel;
  channel.enter(Step::finished);
  if (!channel.is_datagram()) FERRULE_TRY(channel.code->receive_change_cipher_spec(channel));
  return change_keys(handshake, /*is_own=*/false);
}

Status read_finished(Handshake& handshake) {
  FERRULE_TRY(handshake.receive(MessageType::finished));
  if (handshake.received.size() != verify_data_size) return Status::message_malformed;
  // It is wiped with the handshake.
  const MutableBytes expected = MutableBytes{handshake.next_secret}.first(verify_data_size);
  FERRULE_TRY(compute_verify_data(handshake, /*is_own=*/false, expected));
  if (!equal_in_constant_time(expected, handshake.received)) return Status::finished_mismatch;
  return handshake.accept();
}

}  // namespace

void write_renegotiation_info(Writer& writer) {
  write_byte_extension(writer, ExtensionType::renegotiation_info, 0);  // Nothing came before.
}

void write_point_formats(Writer& writer) {
  const ListExtension formats{writer, ExtensionType::ec_point_formats, 1};
  writer.u8(uncompressed_format);
}

Status read_point_formats(Handshake& handshake) {
  if (!handshake.open(ExtensionType::ec_point_formats)) return Status::ok;
  const Bytes formats = handshake.in.prefixed8().unread();
  FERRULE_TRY(handshake.finish_reading());
  if (std::find(formats.begin(), formats.end(), uncompressed_format) != formats.end()) {
    return Status::ok;
  }
  return formats.empty() ? Status::message_malformed : Status::field_invalid;
}

Status read_hardening(Handshake& handshake) {
  if (handshake.open(ExtensionType::renegotiation_info)) {
    const bool has_earlier_finished = !handshake.in.prefixed8().empty();
    FERRULE_TRY(handshake.finish_reading());
    if (has_earlier_finished) return Status::renegotiation_attempted;
  }
  // Without it a secret is not tied to its handshake, so it is neither exported nor resumed.
  handshake.traffic.can_export = handshake.open(ExtensionType::extended_master_secret);
  return handshake.traffic.can_export ? handshake.finish_reading() : Status::ok;
}

// RFC 5246, 8.1, and RFC 7627, section 4. With a pre-shared key, RFC 4279 and 5489, section 2.
Status derive_master_secret(Handshake& handshake) {
  const bool is_extended = handshake.traffic.can_export;
  FERRULE_TRY(handshake.transcript.take_digest());
  MutableBytes premaster = handshake.has_exchange() ? handshake.shares.secret : MutableBytes{};
  if (!may_use(feature::groups) || !handshake.psk.empty()) {
    Writer& writer = handshake.begin();
    {
      const auto other_secret = writer.prefixed16();
      if (premaster.empty())
        wipe(writer.reserve(handshake.psk.size()));
      else
        writer.bytes(premaster);
    }
    write_prefixed16(writer, handshake.psk);
    FERRULE_TRY(handshake.check_room());
    if (!premaster.empty()) wipe(premaster);
    premaster = writer.written();
  }

  constexpr const char* label = "extended master secret";
  constexpr std::size_t first_word_size = 9;
  FERRULE_TRY(prf(handshake, premaster, is_extended ? label : label + first_word_size,
                  is_extended ? handshake.transcript.digest() : handshake.traffic.randoms,
                  handshake.secret));
  wipe(premaster);
  return Status::ok;
}

// RFC 5246, 6.3.
Status derive_keys(Handshake& handshake) {
  Traffic& traffic = handshake.traffic;
  traffic.code = &traffic_code;
  if (traffic.can_export) traffic.exporter_secret = handshake.secret;
  handshake.log(LoggedSecret::master_12, handshake.secret);

  const MutableBytes seed = handshake.begin().reserve(2 * hello_random_size);
  FERRULE_TRY(handshake.check_room());
  // The server's random comes first.
  for (std::size_t i = 0; i < seed.size(); ++i) seed[i] = traffic.randoms[i ^ hello_random_size];
  const Aead& aead = *traffic.suite->aead;
  static_assert(2 * (Aead::max_key_size + Aead::nonce_size) <= sizeof traffic.secrets);
  return prf(handshake, handshake.secret, "key expansion", seed,
             traffic.key_block().first(2 * (aead.key_size + fixed_iv_size(aead))));
}

Status send_finished(Handshake& handshake) {
  return handshake.call(script<change_write_keys, write_finished>);
}

Status receive_finished(Handshake& handshake) {
  return handshake.call(script<change_read_keys, read_finished>);
}

}  // namespace ferrule::tls::detail::v12
