// A TLS connection, in either role. It does no I/O and never waits: the application calls poll(),
// does what the events ask for, and polls again. One thread uses it at a time.
#pragma once

#include "ferrule/crypto/block_key.hpp"
#include "ferrule/tls/algorithms.hpp"
#include "ferrule/tls/failure.hpp"

namespace ferrule::tls {

// A receive buffer of this size holds any record (RFC 8446, 5.2).
inline constexpr std::size_t full_record_size = 5 + 16384 + 256;
inline constexpr std::size_t min_send_size = 64;

// Enough for a server, and for a client to take the chains of ordinary public sites.
inline constexpr std::size_t server_scratch_size = 6 * 1024;
inline constexpr std::size_t client_scratch_size = 10 * 1024;

// The connection's memory, at any alignment. It must outlive the connection, but for `scratch`,
// which is wiped and free again once the connection is established or has failed.
struct Buffers {
  MutableBytes receive;  // Holds one record, which is decrypted in place.
  MutableBytes send;     // Its size sets the size of the records sent.
  MutableBytes scratch;
};

// What a connection can do now. Several may be set; handle any or all, then poll again.
struct Events {
  bool send = false;      // outgoing() has bytes for the transport.
  bool receive = false;   // incoming() has room for bytes from the transport.
  bool data = false;      // data() has authenticated bytes from the peer.
  bool writable = false;  // write() will take at least one byte.
  bool working = false;   // An engine has a job: poll again soon, whatever the transport does.
  bool closed = false;    // It is over, and nothing else is set. status() says how it went.
};

namespace detail {
class Core;
}

class FERRULE_CONFIGURED Connection {
 public:
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  // Does all that can be done without waiting. Tickets and key updates are dealt with here.
  Events poll();

  // The transport's side. Counts may be smaller than the spans, or zero. The bytes stay where they
  // are until they have been counted, so both spans can be given to DMA.
  Bytes outgoing() const;
  void sent(std::size_t count);
  // Never more than the rest of one record, so nothing after the peer's last is read.
  MutableBytes incoming();
  void received(std::size_t count);
  // The transport has ended or broken. Unless the peer has closed properly, that is a failure.
  void transport_closed();

  // The application's side. No more is received until all of data() has been consumed.
  Bytes data() const;
  void consumed(std::size_t count);
  // Copies from data(), consumes that, and returns the count.
  std::size_t read(MutableBytes output);
  // Encrypts as much as the send buffer has room for, and returns the count.
  std::size_t write(Bytes plaintext);

  // Sends close_notify after what has been written. Data still arrives until the peer closes too.
  // When the peer closes first, the first poll() after its data has been consumed answers it.
  // During the handshake this gives up, with Status::cancelled.
  void close();

  // Changes the sending key, and asks the peer to change its own. This side also does so by itself,
  // long before the cipher's limit.
  Status update_keys();

  // True from the end of the handshake on, unless the connection has failed.
  bool is_established() const;
  // Ok, unless the connection has failed. A mistake in the set-up shows here at once.
  Status status() const { return failure().status; }
  const Failure& failure() const;

  // What was agreed. Null or empty until then.
  const CipherSuite* suite() const;
  const Group* group() const;
  std::string_view alpn_protocol() const;

 protected:
  Connection(const Buffers& buffers, Route route);
  // Wipes the keys and frees any engine. It sends nothing.
  ~Connection();

  detail::Core& core();
  const detail::Core& core() const;

 private:
  alignas(8) std::uint8_t storage_[2 * sizeof(AesKey) + sizeof(Failure) + 208 + 40 * sizeof(void*)];
};

}  // namespace ferrule::tls
