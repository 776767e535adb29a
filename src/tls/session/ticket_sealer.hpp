// The inside of TicketKeys. Its functions are virtual so that only firmware that makes one links
// them.
#pragma once

#include "base/writer.hpp"
#include "ferrule/job/route.hpp"
#include "ferrule/tls/resumption.hpp"
#include "ferrule/tls/version.hpp"
#include "tls/session/secrets.hpp"

namespace ferrule::tls::detail {

// What a server needs to resume a session.
struct Ticket {
  enum class Client : std::uint8_t { anonymous, certified, keyed };

  Version version = Version::none;
  std::uint16_t suite = 0;
  Client client = Client::anonymous;
  std::uint32_t psk_index = 0;
  pki::UnixTime authenticated_at = 0;
  std::array<std::uint8_t, 32> fingerprint{};  // Of the certificate, or of the pre-shared key.
  ScheduleSecret secret;
  std::uint32_t revocations = 0;  // How many there had been when it was opened. It is not sealed.
};

class TicketSealer {
 public:
  static constexpr std::size_t randomness_size = 48;

  TicketSealer(SecondsClock clock, std::uint32_t lifetime) : clock_{clock}, lifetime_{lifetime} {}

  pki::UnixTime now() const { return clock_(); }
  // Zero once it has expired.
  virtual std::uint32_t seconds_left(const Ticket& ticket) const;

  // A ticket opens only under the server name that it was sealed for. The random bytes make its
  // nonce, and a new key if one is due.
  virtual Status seal(const Ticket& ticket, std::string_view server_name, Bytes randomness,
                      Route route, Writer& writer);
  // Whether it names a key that is held. This is cheap.
  virtual bool may_open(Bytes sealed);
  // Status::no_usable_session unless it is ours and has not expired.
  virtual Status open(Bytes sealed, std::string_view server_name, Route route, Ticket& ticket);

  void revoke_all();
  bool was_revoked_since_opened(const Ticket& ticket) const {
    return ticket.revocations != revocations_;
  }

 private:
  static constexpr std::size_t name_size = 4, secret_size = 32;
  struct Key {
    Bytes name() const { return Bytes{bytes}.first(name_size); }
    Bytes secret() const { return Bytes{bytes}.last(secret_size); }

    std::array<std::uint8_t, name_size + secret_size> bytes{};
    bool is_set = false;
    pki::UnixTime made_at = 0;
  };

  void retire_old_keys();
  void rotate(Bytes new_key);
  const Key* key_for(Bytes sealed) const;

  SecondsClock clock_;
  std::uint32_t lifetime_;
  std::uint32_t revocations_ = 0;
  std::array<Key, 2> keys_{};  // The one that seals, and the one before it.
};

}  // namespace ferrule::tls::detail
