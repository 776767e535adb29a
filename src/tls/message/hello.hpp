// ClientHello, ServerHello and HelloRetryRequest (RFC 8446, 4.1). Views point into the message.
#pragma once

#include "ferrule/pki/signature_scheme.hpp"
#include "ferrule/tls/algorithms.hpp"
#include "tls/message/extensions.hpp"

namespace ferrule::tls::detail {

inline constexpr std::size_t hello_random_size = 32;
inline constexpr std::size_t max_session_id_size = 32;

// The random that makes a ServerHello a HelloRetryRequest (4.1.3).
Bytes retry_random();

struct KeyShare {
  std::uint16_t group = 0;
  Bytes key{};
};

// What a client sends. What is empty is left out.
struct ClientOffer {
  Bytes random;
  Bytes session_id;
  CipherSuites suites;
  Groups groups;
  pki::SignatureSchemes schemes;
  KeyShare share;
  std::string_view server_name;
  std::span<const std::string_view> protocols;
  Bytes cookie;
};

void write_client_hello(Writer& writer, const ClientOffer& offer);

// What a server reads from a client that speaks TLS 1.3.
struct ClientHello {
  static Result<ClientHello> parse(Reader body, Findings& findings);

  // Empty if the client sent none for that group.
  Bytes share_for(std::uint16_t group) const;

  Bytes session_id{};
  CodeList suites{};
  CodeList groups{};
  CodeList schemes{};
  Bytes shares{};
  std::size_t share_count = 0;
  std::string_view server_name{};
  ProtocolList protocols{};
  bool offers_early_data = false;
};

// A HelloRetryRequest names a group without a key, or has a cookie, or both.
struct ServerHello {
  static Result<ServerHello> parse(Reader body, Findings& findings);

  bool is_retry() const;

  Bytes random{};
  Bytes session_id{};
  std::uint16_t suite = 0;
  std::optional<KeyShare> share{};
  Bytes cookie{};
};

void write_server_hello(Writer& writer, Bytes random, Bytes session_id, std::uint16_t suite,
                        const KeyShare& share);

}  // namespace ferrule::tls::detail
