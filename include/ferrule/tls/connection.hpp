// A TLS or DTLS connection, in either role. It does no I/O and never waits: the application calls
// poll(), does what the events ask for, and polls again. One thread uses it at a time.
#pragma once

#include "ferrule/crypto/block_key.hpp"
#include "ferrule/tls/algorithms.hpp"
#include "ferrule/tls/failure.hpp"
#include "ferrule/tls/options.hpp"
#include "ferrule/tls/version.hpp"

namespace ferrule::tls {

// A receive buffer of this size holds any record (RFC 8446, 5.2).
inline constexpr std::size_t full_record_size = 5 + 16384 + 256;
// What a receive buffer needs beyond the record limit: of TLS, and of DTLS.
inline constexpr std::size_t record_overhead = 5 + 8 + 16;
inline constexpr std::size_t datagram_overhead =
    13 + DatagramSettings::max_connection_id_size + 8 + 1 + 16;
inline constexpr std::size_t min_send_size = 64;
// What DTLS 1.3 keeps at the end of the flight buffer, so that DTLS 1.2 need not have room for it.
inline constexpr std::size_t dtls13_state_size = 600 + 8 * sizeof(void*);
// What DTLS keeps there too under a work budget, to open a record in several calls.
inline constexpr std::size_t opening_workspace_size = 144 + 16 * sizeof(void*);

// Enough with any group and key, for a peer's chain as long as a leaf of 3 KiB and two RSA-4096
// issuers. Most configurations need far less, and a connection that has too little says how much.
inline constexpr std::size_t server_scratch_size = 16 * 1024;
inline constexpr std::size_t client_scratch_size = 12 * 1024;

// The connection's memory, at any alignment. It must outlive the connection, but for `scratch`,
// which is wiped and free again once the connection is established or has failed.
struct Buffers {
  // Holds one record, which is decrypted in place. If that is less than a full one, the peer is
  // asked to keep to it.
  MutableBytes receive;
  MutableBytes send;  // Its size sets the size of the records sent.
  MutableBytes scratch;
};

struct DatagramBuffers {
  MutableBytes receive;  // Holds the peer's longest datagram; 1500 bytes suit Ethernet.
  MutableBytes send;     // Holds one datagram.
  MutableBytes scratch;
  // Holds the handshake messages that may have to be sent again, but for certificates: 256 bytes
  // for a pre-shared key, 1024 for most else, and 2560 with X25519MLKEM768 and RSA. DTLS 1.3 needs
  // dtls13_state_size more, and a work budget opening_workspace_size.
  MutableBytes flight;
  // Holds fragments that arrive early. Without it, each gap costs a retransmission.
  MutableBytes reordering{};
};

// What a connection can do now. Several may be set; handle any or all, then poll again.
struct Events {
  bool send = false;      // outgoing() has bytes for the transport.
  bool receive = false;   // incoming() has room for bytes from the transport.
  bool data = false;      // data() has authenticated bytes from the peer.
  bool writable = false;  // write() will take at least one byte.
  bool working = false;   // An engine has a job, or the budget ran out: poll again soon.
  bool timer = false;     // Poll again by deadline(), whatever the transport does.
  bool closed = false;    // It is over, and nothing else is set. status() says how it went.
};

namespace detail {
class Core;
class DatagramChannel;

// What both transports have: the secrets, the channel's state, and an expanded key.
inline constexpr std::size_t core_size = sizeof(AesKey) + 320 + 32 * sizeof(void*);
}  // namespace detail

class FERRULE_CONFIGURED Connection {
 public:
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  // Does all that can be done without waiting, within the work budget. Tickets and key updates are
  // dealt with here. Only DTLS reads the time, and has deadlines.
  Events poll(Milliseconds now);
  std::optional<Milliseconds> deadline() const;

  // The transport's side. The bytes stay where they are until they have been counted, so both spans
  // can be given to DMA. A count of zero changes nothing. In TLS, counts may be smaller than the
  // spans, and incoming() is never more than the rest of one record, so nothing after the peer's
  // last is read. In DTLS each count is of one whole datagram.
  Bytes outgoing() const;
  void sent(std::size_t count);
  MutableBytes incoming();
  void received(std::size_t count);
  // The transport has ended or broken. Unless the peer has closed properly, that is a failure.
  void transport_closed();

  // The application's side. No more is received until all of data() has been consumed. In DTLS it
  // is one whole record.
  Bytes data() const;
  void consumed(std::size_t count);
  // Copies from data(), consumes that, and returns the count.
  std::size_t read(MutableBytes output);
  // Encrypts as much as the send buffer and the work budget allow, and returns the count. In DTLS
  // that makes one datagram, which is sent once and may be lost.
  std::size_t write(Bytes plaintext);
  // What write() would put in one record now.
  std::size_t write_room() const;

  // Sends close_notify after what has been written. Data still arrives until the peer closes too,
  // which in DTLS may never be heard. When the peer closes first, the first poll() after its data
  // has been consumed answers it. During the handshake this gives up, with Status::cancelled.
  void close();

  // Changes the sending key, and asks the peer to change its own. This side also does so by itself,
  // long before the cipher's limit. Only version 1.3 can.
  Status update_keys();

  // Fills `output` with a secret that the peer can derive too (RFC 8446, 7.5, and RFC 5705). The
  // label has at most 64 bytes and the context 255. In TLS 1.2, std::nullopt differs from an empty
  // context.
  Status export_keys(std::string_view label, std::optional<Bytes> context,
                     MutableBytes output) const;

  // True from the end of the handshake on, unless the connection has failed.
  bool is_established() const;
  // Ok, unless the connection has failed. A mistake in the set-up shows here at once.
  Status status() const;
  Failure failure() const;

  // What was agreed. None, null or empty until then; a handshake may also do without a group.
  Version version() const;
  const CipherSuite* suite() const;
  const Group* group() const;
  std::string_view alpn_protocol() const;
  bool is_resumed() const;
  // Whether this side showed a certificate in this handshake. A client does so only if asked.
  bool has_shown_certificate() const;

 protected:
  Connection() = default;
  ~Connection() = default;

  detail::Core& core() const { return *core_; }

  detail::Core* core_ = nullptr;
};

// Destroying either of these wipes the keys and frees any engine. It sends nothing.

class FERRULE_CONFIGURED StreamConnection : public Connection {
 public:
  using Connection::poll;
  Events poll() { return poll(0); }

 protected:
  explicit StreamConnection(const Buffers& buffers);
  ~StreamConnection();

 private:
  alignas(8) std::uint8_t storage_[detail::core_size + sizeof(AesKey) + opening_workspace_size +
                                   16 + 20 * sizeof(void*)];
};

// An address is any bytes that the application uses for one, such as a sockaddr with its padding
// zeroed.
inline constexpr std::size_t max_address_size = 32;

class FERRULE_CONFIGURED DatagramConnection : public Connection {
 public:
  // With Connection ID, a record from another address changes peer_address(), if it is authentic
  // and the newest so far (RFC 9146, section 6).
  using Connection::received;
  void received(std::size_t count, Bytes from);
  // Where to send. A client's is empty until a record with its connection ID has arrived.
  Bytes peer_address() const;

  // The ID that the peer puts in its records; empty unless one was agreed.
  Bytes connection_id() const;
  // Whether either side's records carry one.
  bool has_connection_ids() const;

  // For when the path changes. It is kept within DatagramSettings::min_mtu and the send buffer.
  void set_mtu(std::size_t mtu);

 protected:
  DatagramConnection(const DatagramBuffers& buffers, const DatagramSettings& settings,
                     WorkBudget budget);
  ~DatagramConnection();

  detail::DatagramChannel& channel() const;

 private:
  alignas(8) std::uint8_t storage_[detail::core_size + 304 + 40 * sizeof(void*)];
};

// The connection ID of a datagram's first record, to find its connection by; empty if it has none.
// `size` is the configuration's connection_id_size.
Bytes connection_id_in(Bytes datagram, std::size_t size);

}  // namespace ferrule::tls
