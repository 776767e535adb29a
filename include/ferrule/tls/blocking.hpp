// A connection's loop over two callbacks that wait, for a thread that has one connection to serve.
#pragma once

#include "ferrule/tls/connection.hpp"

namespace ferrule::tls {

// Both callbacks return what send() and recv() do: a count, or below zero if the transport has
// broken. Zero is the end of a stream; in DTLS it is a datagram that was empty or dropped.
struct Transport {
  static constexpr Milliseconds forever = UINT32_MAX;
  // What `receive` returns if nothing came in time. No socket's error has this value.
  static constexpr std::ptrdiff_t timed_out = PTRDIFF_MIN;

  // Waits until it has taken at least one byte, or in DTLS the whole datagram.
  std::ptrdiff_t (*send)(void* context, const std::uint8_t* data, std::size_t size) = nullptr;
  // Waits up to `timeout` for at least one byte, or in DTLS one datagram.
  std::ptrdiff_t (*receive)(void* context, std::uint8_t* buffer, std::size_t size,
                            Milliseconds timeout) = nullptr;
  Milliseconds (*now)(void* context) = nullptr;  // Only DTLS needs it.
  void* context = nullptr;
  // The longest wait for the peer: in TLS for its next bytes, in DTLS for the whole call. Then the
  // status is transport_timed_out, and the call can be repeated. Zero, unlike in C, is no wait.
  Milliseconds timeout = forever;
};

// It keeps no state, so its calls can be mixed with the connection's own. All but close() finish
// the handshake first. After a failure they still send the alert.
class FERRULE_CONFIGURED Blocking {
 public:
  Blocking(StreamConnection& connection, const Transport& transport)
      : connection_{connection}, transport_{transport}, has_datagrams_{false} {}
  Blocking(DatagramConnection& connection, const Transport& transport)
      : connection_{connection}, transport_{transport}, has_datagrams_{true} {}

  Status handshake();

  // Returns once all of it has gone to the transport; in DTLS, as one datagram. After a timeout,
  // none of it has.
  Status write(Bytes plaintext);

  // Waits for data, and returns the connection's data() without consuming it. It is empty once the
  // peer has closed properly.
  Result<Bytes> peek();
  // The same, but copies and consumes. In DTLS, what does not fit is left for the next call.
  Result<std::size_t> read(MutableBytes output);

  // Calls `Status sink(Bytes)` for each piece until the peer closes. Ok means that nothing was cut
  // off. Any other status from `sink` ends the call, and leaves that piece unread.
  template <class Sink>
  Status read_to_end(Sink&& sink) {
    for (;;) {
      const Result<Bytes> piece = peek();
      if (piece->empty()) return piece.status();
      FERRULE_TRY(sink(piece.value()));
      connection_.consumed(piece->size());
    }
  }

  // Sends close_notify, and does not wait for the peer's.
  Status close();

 private:
  enum class Goal : std::uint8_t { established, data, idle };

  Status serve_until(Goal goal);
  void send();
  Status receive(Milliseconds now, Milliseconds waited);

  Connection& connection_;
  Transport transport_;
  bool has_datagrams_;
};

}  // namespace ferrule::tls
