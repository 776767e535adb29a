// A ticket is a key's name, a nonce, and the session sealed with AES-256-GCM. Tickets do not
// outlive the keys, which are in RAM, so their format needs no version.
#include <algorithm>
#include <new>

#include "base/constant_time.hpp"
#include "base/memory.hpp"
#include "base/reader.hpp"
#include "ferrule/crypto/gcm.hpp"
#include "tls/session/age.hpp"
#include "tls/session/ticket_sealer.hpp"

namespace ferrule::tls {
namespace detail {
namespace {

constexpr std::size_t ticket_nonce_size = 12, ticket_tag_size = 16;
constexpr std::size_t ticket_text_size = 2 + 2 + 1 + 4 + 8 + 32 + max_secret_size;

}  // namespace

std::uint32_t TicketSealer::seconds_left(const Ticket& ticket) const {
  const std::uint64_t age = seconds_between(ticket.authenticated_at, now());
  return age < lifetime_ ? lifetime_ - static_cast<std::uint32_t>(age) : 0;
}

void TicketSealer::revoke_all() {
  wipe(keys_.data(), sizeof keys_);
  ++revocations_;
}

// A key seals for one lifetime, and opens for one more.
void TicketSealer::retire_old_keys() {
  for (Key& key : keys_) {
    if (seconds_between(key.made_at, now()) >= 2 * lifetime_) wipe(&key, sizeof key);
  }
}

void TicketSealer::rotate(Bytes new_key) {
  retire_old_keys();
  Key& key = keys_.front();
  if (key.is_set && seconds_between(key.made_at, now()) < lifetime_) return;
  if (key.is_set) keys_.back() = key;
  copy_bytes(new_key, key.bytes);
  ct::declassify(key.name());  // Every ticket starts with it.
  key.is_set = true;
  key.made_at = now();
}

Status TicketSealer::seal(const Ticket& ticket, std::string_view server_name, Bytes randomness,
                          Route route, Writer& writer) {
  static_assert(randomness_size == ticket_nonce_size + name_size + secret_size);
  const Bytes nonce = randomness.first(ticket_nonce_size);
  rotate(randomness.subspan(ticket_nonce_size, name_size + secret_size));
  Secret<ticket_text_size> text;
  Writer fields{text};
  fields.u16(static_cast<std::uint16_t>(ticket.version));
  fields.u16(ticket.suite);
  fields.u8(static_cast<std::uint8_t>(ticket.client));
  fields.u32(ticket.psk_index);
  fields.u64(static_cast<std::uint64_t>(ticket.authenticated_at));
  fields.bytes(ticket.fingerprint);
  fields.bytes(ticket.secret);

  writer.bytes(keys_.front().name());
  writer.bytes(nonce);
  const MutableBytes sealed = writer.reserve(text.size());
  const MutableBytes tag = writer.reserve(ticket_tag_size);
  if (writer.status() != Status::ok) return Status::ok;  // The writer reports it.
  return gcm_seal(AesKey{keys_.front().secret(), route}, nonce, bytes_of(server_name), text, sealed,
                  tag);
}

const TicketSealer::Key* TicketSealer::key_for(Bytes sealed) const {
  if (sealed.size() != name_size + ticket_nonce_size + ticket_text_size + ticket_tag_size) {
    return nullptr;
  }
  for (const Key& key : keys_) {
    if (key.is_set && same_bytes(sealed.first(name_size), key.name())) return &key;
  }
  return nullptr;
}

bool TicketSealer::may_open(Bytes sealed) {
  retire_old_keys();
  return key_for(sealed) != nullptr;
}

Status TicketSealer::open(Bytes sealed, std::string_view server_name, Route route, Ticket& ticket) {
  if (!may_open(sealed)) return Status::no_usable_session;
  Reader parts{sealed.subspan(name_size)};
  const Bytes nonce = parts.take(ticket_nonce_size);
  const Bytes ciphertext = parts.take(ticket_text_size);
  Secret<ticket_text_size> text;
  const Status status = gcm_open(AesKey{key_for(sealed)->secret(), route}, nonce,
                                 bytes_of(server_name), ciphertext, parts.rest(), text);
  FERRULE_TRY(status == Status::tag_mismatch ? Status::no_usable_session : status);

  ct::declassify(text.first(text.size() - max_secret_size));  // All but the secret.
  Reader fields{text};
  ticket.version = Version{fields.u16()};
  ticket.suite = fields.u16();
  ticket.client = Ticket::Client{fields.u8()};
  ticket.psk_index = fields.u32();
  ticket.authenticated_at = static_cast<pki::UnixTime>(fields.u64());
  copy_bytes(fields.take(ticket.fingerprint.size()), ticket.fingerprint);
  copy_bytes(fields.rest(), ticket.secret);
  ticket.revocations = revocations_;
  return seconds_left(ticket) != 0 ? Status::ok : Status::no_usable_session;
}

}  // namespace detail

TicketKeys::TicketKeys(SecondsClock clock, std::uint32_t lifetime) {
  static_assert(sizeof(detail::TicketSealer) <= sizeof storage_);
  new (storage_) detail::TicketSealer{clock, std::min(lifetime, SessionStore::seven_days)};
}

detail::TicketSealer& TicketKeys::sealer() {
  return *std::launder(reinterpret_cast<detail::TicketSealer*>(storage_));
}

void TicketKeys::revoke_all() { sealer().revoke_all(); }

}  // namespace ferrule::tls
