// The client's handshake up to the ServerHello. From there the chosen version's code goes on.
#pragma once

#include "ferrule/tls/client.hpp"
#include "tls/handshake/handshake.hpp"

namespace ferrule::tls::detail {

class ClientHandshake;

struct ClientCode {
  Script prepare_hello;  // Only version 1.3 has the two scripts.
  void (*write_extensions)(Writer&, const ClientHandshake&);
  Script finish_hello;
  // Checks the rest of the hello, and follows the version's script.
  Status (*take_server_hello)(ClientHandshake&, const ServerHello&);
  const DatagramCode* datagram_code = nullptr;
};

using ClientVersionCode = Versions<ClientCode>;

// Checks the configuration, and finds the versions that it can offer.
Status check_client(const ClientConfig& config, const Settings& settings, pki::PeerName server,
                    ClientVersionCode& versions);

class ClientHandshake : public Handshake {
 public:
  ClientHandshake(const HandshakeSetup& setup, const ClientVersionCode& listed,
                  const ClientConfig& config, pki::PeerName server);

  bool offers(const CipherSuite& suite, Version version) const;
  Bytes session_id() const { return Bytes{session_id_storage}.first(session_id_size); }

  const ClientVersionCode versions;
  const Psk* const external_psk;
  const bool lists_certificate_curves;
  Session session;  // The one on offer, if its version is not none.
  const CipherSuite* session_suite = nullptr;

  MutableBytes hello;  // As last sent. It lies at the top of the scratch until it is answered.
  ExtensionSet offered;
  Bytes cookie;         // From a HelloRetryRequest.
  Bytes legacy_cookie;  // From a HelloVerifyRequest.
  std::uint8_t session_id_size = 0;
  std::array<std::uint8_t, max_session_id_size> session_id_storage{};
  std::uint8_t verify_requests = 0;
  bool has_retried = false;
  bool owes_certificate = false;

  // Version 1.3.
  std::uint8_t binders_made = 0;
  const Group* retry_group = nullptr;

  // Version 1.2.
  bool expects_ticket = false;
  Session next_session;
};

// An action: sends a ClientHello, the first or a later one, and reads the answer.
Status exchange_hellos(ClientHandshake& client);

}  // namespace ferrule::tls::detail
