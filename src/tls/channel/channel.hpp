// Records in and out, sorted by content: alerts end here, handshake bytes go to the message stream,
// and application data waits for the application. It also keeps how the connection ended. What is
// above it works alike over a stream and over datagrams.
#pragma once

#include "ferrule/tls/failure.hpp"
#include "ferrule/tls/options.hpp"
#include "tls/message/message_stream.hpp"
#include "tls/record/findings.hpp"
#include "tls/record/record_cipher.hpp"

namespace ferrule::tls::detail {

struct DatagramCode;

// Whether handshake bytes stay where they are for as long as the connection lasts.
enum class Lasting : bool { no, yes };

// RFC 9146, section 3. Each side names the ID that it wants to receive.
struct ConnectionIds {
  static constexpr std::size_t max_peer_size = 32;

  Bytes own() const { return Bytes{own_storage}.first(are_agreed ? own_size : 0); }
  Bytes peer() const { return Bytes{peer_storage}.first(peer_size); }
  // False if it is too long.
  [[nodiscard]] bool set_peer(Bytes id);

  bool are_agreed = false;
  std::uint8_t own_size = 0, peer_size = 0;
  std::array<std::uint8_t, DatagramSettings::max_connection_id_size> own_storage{};
  std::array<std::uint8_t, max_peer_size> peer_storage{};
};

class Channel {
 public:
  // Records in a row that carry nothing: more than any honest peer sends.
  static constexpr unsigned max_idle_records = 32;

  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

  virtual Bytes outgoing() const = 0;
  virtual void sent(std::size_t count) = 0;
  virtual MutableBytes incoming() const = 0;
  virtual void received(std::size_t count) = 0;
  virtual std::optional<Milliseconds> deadline() const { return std::nullopt; }

  // True when the last record has been used up and the protocol wants another.
  bool wants_record() const;
  // Takes one in, or gives Status::pending until it has arrived.
  virtual Status receive_record() = 0;

  // Gives how much was taken, which is none while there is no room.
  virtual Result<std::size_t> append_handshake(Bytes bytes, Lasting lasting) = 0;
  // Makes all that is due ready for the transport, as far as the budget lasts.
  virtual Status flush() = 0;
  // Whether handshake messages that were sent may still have to be sent again.
  virtual bool awaits_acknowledgement() const { return false; }

  // One whole record, of no more than room() bytes.
  virtual std::size_t room() const = 0;
  virtual Status send_record(ContentType type, Bytes content) = 0;

  virtual Status read_with(const TrafficKeys& keys) = 0;
  // What has been appended stays under the old keys.
  virtual Status write_with(const TrafficKeys& keys) = 0;
  virtual bool is_write_key_worn() const = 0;

  // Over datagrams the epoch does this message's work, and early data has an epoch of its own.
  virtual Status send_change_cipher_spec() { return Status::ok; }
  virtual Status receive_change_cipher_spec() { return Status::ok; }
  virtual void skip_early_data(bool /*is_coming*/) {}
  // NewConnectionId or RequestConnectionId, which has begun.
  virtual Status receive_id_update(MessageType type) {
    return findings.met(Status::unexpected_message, code_of(type));
  }

  // Queues close_notify, or the alert for a failure. They go out as flush_alert() finds room.
  void close();
  void fail(Status status);
  void refuse_renegotiation() { refusal_due_ = true; }
  void flush_alert();
  virtual void forget_read_keys() = 0;

  bool is_datagram() const { return ids != nullptr; }
  bool has_failed() const { return failure.status != Status::ok; }
  bool is_established() const { return failure.step == Step::established; }
  bool has_peer_closed() const { return peer_closed_; }
  bool is_closing() const { return closing_; }
  bool is_alert_due() const { return alert_due_; }
  void enter(Step step) { failure.step = step; }

  // Passes on a task's status, noting when it is work that the connection waits for.
  Status from_task(Status status) {
    is_working = status == Status::pending;
    return status;
  }
  // Status::pending once this call has done its share.
  Status check_budget() { return from_task(budget.is_spent() ? Status::pending : Status::ok); }

  const Route route;
  ConnectionIds* const ids;  // Null over a stream.
  WorkBudget budget;         // What is left for this call.
  Milliseconds now = 0;
  Version version = Version::none;
  const DatagramCode* datagram_code = nullptr;  // Set with a version of DTLS.
  // The most content in a record: as the peer asked, and as this side did.
  std::uint16_t send_limit = max_fragment_size, receive_limit = max_fragment_size;
  MessageStream messages;
  Bytes data;  // Authenticated, and not yet consumed.
  Findings findings;
  Failure failure;
  bool is_working = false;
  bool has_hello = false;  // A ClientHello has been sent or received.

 protected:
  Channel(Route chosen_route, ConnectionIds* connection_ids)
      : route{chosen_route}, ids{connection_ids} {}
  ~Channel() = default;

  // For the two bytes of an alert.
  bool ends_connection(Bytes body) const;
  Status on_alert(Bytes fragment);
  Status check_size(const Record& record);
  Status count_idle_record();
  void count_useful_record() { idle_records_ = 0; }

  // Drops what has been appended but is not ready for the transport.
  virtual void abandon_output() = 0;
  virtual void forget_write_keys() = 0;

 private:
  // Returns whether there was room.
  bool send_alert(Alert alert);

  std::uint8_t idle_records_ = 0;
  bool peer_closed_ = false;
  bool closing_ = false;
  bool alert_due_ = false;
  bool refusal_due_ = false;
};

}  // namespace ferrule::tls::detail
