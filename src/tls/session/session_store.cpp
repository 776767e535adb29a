// The saved session. Format 1, with numbers big-endian:
//
//    0  "FRSS"        4  format         5  flags          6  version      8  suite
//   10  ticket size  12  lifetime      16  ticket_age_add
//   20  the time of the last full handshake (8 bytes)    28  seconds from then to this ticket
//   32  the secret, padded to 48 bytes
//   80  the first 16 bytes of SHA-256(binding, bytes 0 to 79, ticket)    96  the ticket
//
// The binding is the SHA-256 of the context, the server's name, the pre-shared key's identity and
// key, each identity's leaf, and any code of max_fragment_length, each after a 32-bit length.
#include <algorithm>
#include <new>

#include "base/memory.hpp"
#include "base/reader.hpp"
#include "base/writer.hpp"
#include "tls/session/age.hpp"
#include "tls/session/session_keeper.hpp"

namespace ferrule::tls {
namespace detail {
namespace {

constexpr std::uint32_t blob_magic = 0x46525353;
constexpr std::uint8_t blob_format = 1;
constexpr std::uint8_t known_by_id_flag = 1;
constexpr std::size_t ticket_size_at = 10, check_at = 80, check_size = 16;
static_assert(check_at + check_size == SessionStore::overhead);

void add_field(Hash& running, Bytes field) {
  std::array<std::uint8_t, 4> size{};
  store_be32(size.data(), static_cast<std::uint32_t>(field.size()));
  running.update(size);
  running.update(field);
}

}  // namespace

Status SessionKeeper::bind(const SessionParties& parties, Route route) {
  Hash running{sha256, route};
  add_field(running, context_);
  add_field(running, bytes_of(parties.server_name));
  add_field(running, parties.psk != nullptr ? parties.psk->identity : Bytes{});
  add_field(running, parties.psk != nullptr ? parties.psk->key : Bytes{});
  for (const Identity& identity : parties.identities) add_field(running, identity.chain.front());
  if (parties.fragment_code != 0) add_field(running, {&parties.fragment_code, 1});
  return running.finish(binding_);
}

Status SessionKeeper::compute_check(std::size_t ticket_size, Route route, Check& check) const {
  Hash running{sha256, route};
  running.update(binding_);
  running.update(memory_.first(check_at));
  running.update(memory_.subspan(SessionStore::overhead, ticket_size));
  return running.finish(check);
}

Bytes SessionKeeper::saved() const {
  Reader blob{memory_};
  if (blob.u32() != blob_magic || blob.u8() != blob_format) return {};
  blob.take(ticket_size_at - 5);
  const std::size_t size = SessionStore::overhead + blob.u16();
  return size <= memory_.size() ? memory_.first(size) : Bytes{};
}

Result<Session> SessionKeeper::load(Route route) {
  Reader blob{saved()};
  if (blob.empty()) return Status::no_usable_session;
  blob.take(5);
  Session session;
  session.is_known_by_id = (blob.u8() & known_by_id_flag) != 0;
  session.version = Version{blob.u16()};
  session.suite = blob.u16();
  blob.u16();
  session.lifetime = blob.u32();
  const std::uint32_t age_add = blob.u32();
  const std::uint64_t authenticated_at = blob.u64();
  const auto received_at = static_cast<pki::UnixTime>(authenticated_at + blob.u32());
  session.secret = blob.take(max_secret_size);
  const Bytes found = blob.take(check_size);
  session.ticket = blob.rest();

  Check check{};
  FERRULE_TRY(compute_check(session.ticket.size(), route, check));
  if (!equal_in_constant_time(found, Bytes{check}.first(check_size))) {
    return Status::no_usable_session;
  }
  authenticated_at_ = static_cast<pki::UnixTime>(authenticated_at);
  const pki::UnixTime now = clock_();
  if (seconds_between(received_at, now) >= session.lifetime ||
      seconds_between(authenticated_at_, now) >= max_age_) {
    return Status::no_usable_session;
  }
  session.obfuscated_age = age_add + 1000 * static_cast<std::uint32_t>(now - received_at);
  return session;
}

void SessionKeeper::settle(bool is_resumed) {
  if (is_resumed) return;
  forget();
  authenticated_at_ = clock_();
}

MutableBytes SessionKeeper::make_room(std::size_t ticket_size) {
  if (ticket_size == 0 || SessionStore::overhead + ticket_size > memory_.size()) return {};
  forget();
  return memory_.subspan(SessionStore::overhead, ticket_size);
}

Status SessionKeeper::save(const Session& session, Route route) {
  const pki::UnixTime now = clock_();
  if (seconds_between(authenticated_at_, now) >= max_age_) return Status::ok;
  Writer blob{memory_};
  blob.u32(blob_magic);
  blob.u8(blob_format);
  blob.u8(session.is_known_by_id ? known_by_id_flag : 0);
  blob.u16(static_cast<std::uint16_t>(session.version));
  blob.u16(session.suite);
  blob.u16(static_cast<std::uint16_t>(session.ticket.size()));
  blob.u32(std::min(session.lifetime, SessionStore::seven_days));
  blob.u32(session.obfuscated_age);
  blob.u64(static_cast<std::uint64_t>(authenticated_at_));
  blob.u32(static_cast<std::uint32_t>(now - authenticated_at_));
  copy_bytes(session.secret, blob.reserve(max_secret_size));

  Check check{};
  const Status status = compute_check(session.ticket.size(), route, check);
  blob.bytes(Bytes{check}.first(check_size));
  if (status != Status::ok) forget();
  return status;
}

void SessionKeeper::forget() { wipe(memory_); }

}  // namespace detail

SessionStore::SessionStore(MutableBytes memory, SecondsClock clock, std::uint32_t max_age,
                           Bytes context) {
  static_assert(sizeof(detail::SessionKeeper) <= sizeof storage_);
  new (storage_) detail::SessionKeeper{memory, clock, max_age, context};
}

detail::SessionKeeper& SessionStore::keeper() {
  return *std::launder(reinterpret_cast<detail::SessionKeeper*>(storage_));
}

Bytes SessionStore::saved() const {
  return std::launder(reinterpret_cast<const detail::SessionKeeper*>(storage_))->saved();
}

void SessionStore::forget() { keeper().forget(); }

}  // namespace ferrule::tls
