// The client's handshake (RFC 8446, A.1): one function for each state, in order.
#pragma once

#include "tls/message/hello.hpp"
#include "tls/v13/peer_authentication.hpp"

namespace ferrule::tls::detail {

class ClientHandshake {
 public:
  ClientHandshake(const HandshakeSetup& setup, const ClientConfig& config, pki::PeerName server)
      : handshake_{setup}, config_{config}, server_{server} {}

  Status poll() {
    return handshake_.run([this] { return (this->*state_)(); });
  }

 private:
  using State = Status (ClientHandshake::*)();

  Status start();
  Status send_client_hello();
  Status read_server_hello();
  Status agree_on_keys();
  Status read_encrypted_extensions();
  Status read_certificate_request();
  Status authenticate_server();
  Status read_finished();
  Status send_certificate();
  Status send_finished();
  Status establish();

  Status check_server_hello(const ServerHello& hello);
  Status retry(const ServerHello& hello);
  Status read_protocol(Reader extension);
  Status go_to(State state, Step step);
  std::string_view server_name() const { return server_.is_ip() ? "" : server_.text(); }
  Bytes session_id() const { return Bytes{randoms_}.subspan(hello_random_size); }

  Handshake handshake_;
  const ClientConfig& config_;
  pki::PeerName server_;
  State state_ = &ClientHandshake::start;
  bool has_retried_ = false;
  bool owes_certificate_ = false;
  std::array<std::uint8_t, hello_random_size + max_session_id_size> randoms_{};
  Bytes hello_;  // Kept until the server's answer names the transcript's hash.
  Bytes cookie_;
  Bytes server_share_;
  std::optional<PeerAuthentication> authentication_;
};

}  // namespace ferrule::tls::detail
