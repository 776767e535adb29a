// The server's handshake (RFC 8446, A.2): one function for each state, in order.
#pragma once

#include "ferrule/tls/server.hpp"
#include "tls/message/hello.hpp"
#include "tls/v13/handshake.hpp"

namespace ferrule::tls::detail {

class ServerHandshake {
 public:
  // `server_name` has room for any name and its NUL.
  ServerHandshake(const HandshakeSetup& setup, const ServerConfig& config,
                  std::span<char> server_name)
      : handshake_{setup}, config_{config}, server_name_{server_name} {
    handshake_.channel.enter(Step::client_hello);
  }

  Status poll() {
    return handshake_.run([this] { return (this->*state_)(); });
  }

 private:
  using State = Status (ServerHandshake::*)();

  Status read_client_hello();
  Status await_second_hello();
  Status send_server_hello();
  Status send_encrypted_extensions();
  Status send_certificate_header();
  Status send_certificate_entry();
  Status send_certificate_der();
  Status start_signing();
  Status send_certificate_verify();
  Status send_finished();
  Status change_write_key();
  Status read_finished();

  Status choose_identity(const ClientHello& hello);
  Status choose_protocol(const ClientHello& hello);
  Status check_second_hello(const ClientHello& hello, const CipherSuite& suite);
  Status send_hello(Bytes random, const KeyShare& share);
  Status queue_change_cipher_spec();
  Status go_to(State state, Step step);

  Handshake handshake_;
  const ServerConfig& config_;
  std::span<char> server_name_;
  State state_ = &ServerHandshake::read_client_hello;
  const Group* retry_group_ = nullptr;
  bool is_name_known_ = false;
  Bytes session_id_;  // These two point into the ClientHello.
  Bytes client_share_;
  const Identity* identity_ = nullptr;
  const pki::SchemeInfo* scheme_ = nullptr;
  pki::Bundle::Iterator next_certificate_{{}};
  MutableBytes signature_;
  std::size_t signature_size_ = 0;
  std::optional<Task> signing_;
};

}  // namespace ferrule::tls::detail
