// The server's handshake up to the choice of a version. From there that version's code goes on.
#pragma once

#include "ferrule/tls/server.hpp"
#include "tls/handshake/terms.hpp"
#include "tls/session/ticket_sealer.hpp"

namespace ferrule::tls::detail {

class ServerHandshake;

// What a choice among the client's offers rests on. A listener makes one without a handshake.
struct Offer {
  const ServerConfig& config;
  const Settings& settings;
  const ClientHello& hello;
  Version version;
  Findings& findings;
};

struct ServerCode {
  Script answer_hello;
  // DTLS 1.3 only: the suite, and the group to ask for, if any.
  Status (*plan_retry)(const Offer&, Retry&);
  const DatagramCode* datagram_code = nullptr;
};

using ServerVersionCode = Versions<ServerCode>;

// Checks the configuration, and finds the versions that it can speak.
Status check_server(const ServerConfig& config, const Settings& settings,
                    ServerVersionCode& versions);

// A hello that a listener has taken. A stream has none.
struct AdmittedHello {
  Bytes body{};
  std::uint16_t message_number = 0;
};

class ServerHandshake : public Handshake {
 public:
  ServerHandshake(const HandshakeSetup& setup, const ServerVersionCode& listed,
                  const ServerConfig& own_config, ClientDetails& details,
                  const AdmittedHello& admitted);

  Offer offer() const { return {config, settings, hello, channel.version, findings()}; }
  bool wants_client_certificate() const { return settings.trust.takes_certificates(); }

  const ServerVersionCode versions;
  const ServerConfig& config;
  ClientDetails& client;
  Fingerprint fingerprint{Hash{sha256, channel.route}, client.fingerprint};

  ClientHello hello;  // Its views last until the next message is awaited.
  TermsAnswer terms;
  Ticket ticket;  // The one that was taken, or is to be sent.
  Secret<TicketSealer::randomness_size + 4> ticket_randomness;  // The end hides the ticket's age.
  bool is_name_known = false;
  bool will_send_ticket = false;

  // Version 1.3.
  bool has_retried = false;
  const Group* retry_group = nullptr;
  std::uint16_t psk_position = 0;
  Bytes binder;
  std::size_t binders_at = 0;
};

// Actions.
Status read_client_hello(ServerHandshake& server);
Status make_server_random(ServerHandshake& server);

// An empty server_name extension, if the name picked the certificate (RFC 6066, section 3).
void acknowledge_name(Writer& writer, const ServerHandshake& server);

// Null if none has that identity.
const Psk* find_psk(std::span<const Psk> psks, Bytes identity);

// Whether the identity's certificate is for the name that the client asks for.
bool is_for_name(const Identity& identity, std::string_view name);

}  // namespace ferrule::tls::detail
