// What a listener hands a client to bring back, so that it need keep nothing itself: the time, what
// the server will need to know, and a MAC that also covers the client's address and random.
#pragma once

#include "tls/message/hello.hpp"
#include "tls/session/secrets.hpp"

namespace ferrule::tls::detail {

inline constexpr std::size_t cookie_time_size = 4, cookie_mac_size = 16;
inline constexpr std::size_t max_cookie_size =
    cookie_time_size + 4 + max_secret_size + cookie_mac_size;

// The cookie of a hello that has chosen `version`; empty if it has none.
inline Bytes cookie_in(const ClientHello& hello, Version version) {
  if (is_12(version)) return hello.legacy_cookie;
  Reader extension = hello.extensions.find(ExtensionType::cookie).value_or(Reader{});
  const Bytes cookie = extension.prefixed16().rest();
  return extension.empty() ? cookie : Bytes{};
}

// What a cookie of DTLS 1.3 carries (RFC 9147, 5.1). One of 1.2 carries nothing.
struct RetryState {
  // Only for a cookie whose MAC is right.
  static RetryState of(Bytes cookie) {
    Reader state{cookie.first(cookie.size() - cookie_mac_size).subspan(cookie_time_size)};
    return {{state.u16(), state.u16(), cookie}, state.rest()};
  }
  void write(Writer& cookie) const {
    cookie.u16(retry.suite);
    cookie.u16(retry.group);
    cookie.bytes(first_hello_hash);
  }

  Retry retry;
  Bytes first_hello_hash;
};

}  // namespace ferrule::tls::detail
