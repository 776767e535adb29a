// Records in and out, sorted by content: alerts end here, handshake bytes go to the message stream,
// and application data waits for the application. It also keeps how the connection ended. What is
// above it works alike over a stream and over datagrams.
#pragma once

#include "base/pure_virtual.hpp"
#include "ferrule/tls/failure.hpp"
#include "ferrule/tls/options.hpp"
#include "tls/channel/flood_guard.hpp"
#include "tls/message/message_stream.hpp"
#include "tls/record/findings.hpp"
#include "tls/record/record_cipher.hpp"

namespace ferrule::tls::detail {

class Channel;

// What only one version does with records, on one transport. It is reached through the version that
// an application lists, so that no other's is linked. Each kind of channel adds to it.
struct RecordCode {
  Status (*start)(Channel&) = nullptr;
  // Over datagrams the epoch does that message's work.
  Status (*receive_change_cipher_spec)(Channel&) = nullptr;
};

// Whether handshake bytes stay where they are for as long as the connection lasts.
enum class Lasting : bool { no, yes };

// RFC 9146, section 3. Each side names the ID that it wants to receive.
struct ConnectionIds {
  static constexpr std::size_t max_peer_size = 32;

  FERRULE_FOLDS Bytes own() const {
    return Bytes{own_storage}.first(may_use(feature::connection_id) && are_agreed ? own_size : 0);
  }
  FERRULE_FOLDS Bytes peer() const {
    return Bytes{peer_storage}.first(may_use(feature::connection_id) ? peer_size : 0);
  }
  // False if it is too long.
  [[nodiscard]] bool set_peer(Bytes id);

  bool are_agreed = false;
  std::uint8_t own_size = 0, peer_size = 0;
  std::array<std::uint8_t, DatagramSettings::max_connection_id_size> own_storage;
  std::array<std::uint8_t, max_peer_size> peer_storage;
};

// A channel is zeroed whole when it is made, so its arrays have no initialisers, each of which
// would be one more memset(). It is wiped whole instead of being destroyed. Here and in its parts
// the small members come first, where Thumb code reaches them in short instructions.
class Channel {
 public:
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

  virtual Bytes outgoing() const = 0;
  virtual void sent(std::size_t count) = 0;
  virtual MutableBytes incoming() const = 0;
  virtual void received(std::size_t count) = 0;
  // Null if there is none.
  virtual const Milliseconds* deadline() const { return nullptr; }

  // True when the last record has been used up and the protocol wants another.
  bool wants_record() const;
  // Takes one in, or gives Status::pending until it has arrived.
  virtual Status receive_record() = 0;

  // Drops what it takes from the front of `bytes`, which is nothing while there is no room.
  virtual Status append_handshake(Bytes& bytes, Lasting lasting) = 0;
  // Makes all that is due ready for the transport, as far as the budget lasts.
  virtual Status flush() = 0;
  // Whether handshake messages that were sent may still have to be sent again.
  virtual bool awaits_acknowledgement() const { return false; }

  // One whole record, of no more than room() bytes.
  virtual std::size_t room() const = 0;
  virtual Status send_record(ContentType type, const Bytes& content) = 0;

  Status use_version(Version chosen, const RecordCode& chosen_code);
  virtual Status read_with(const TrafficKeys& keys) = 0;
  // What has been appended stays under the old keys.
  virtual Status write_with(const TrafficKeys& keys) = 0;
  virtual std::uint32_t records_sealed() const = 0;  // Under the present key.
  virtual void forget_read_keys() = 0;
  virtual Status send_change_cipher_spec() { return Status::ok; }

  // For a message that has begun after a handshake of version 1.3, and that no key depends on.
  virtual Status receive_other_message() { return unexpected_message(); }
  Status unexpected_message();

  // Queues close_notify, or the alert for a failure. They go out as flush_alert() finds room.
  void close();
  void fail(Status reason);
  // The same, when the peer's chain is at fault.
  void fail_for_chain(Status reason, const pki::Failure& chain);
  Status refuse_renegotiation() {
    refusal_due_ = true;
    return flood.count_idle_message();
  }
  void flush_alert();
  // Drops what has been appended but is not ready for the transport, and wipes that.
  virtual void abandon_output() = 0;

  FERRULE_FOLDS bool is_datagram() const {
    return may_use(feature::datagrams) && (!may_use(feature::streams) || ids != nullptr);
  }
  Status status() const { return status_; }
  Failure failure();
  bool has_failed() const { return status_ != Status::ok; }
  bool has_alert() const { return alert_.has_value(); }
  bool is_established() const { return step_ == Step::established; }
  bool has_peer_closed() const { return peer_closed_; }
  bool is_over() const { return has_failed() || peer_closed_; }
  bool is_closing() const { return closing_; }
  void enter(Step step) { step_ = step; }

  // Passes on a task's status, noting when it is work that the connection waits for.
  FERRULE_FOLDS Status from_task(Status result) {
    set_working(result == Status::pending);
    return result;
  }
  FERRULE_FOLDS bool is_working() const { return may_use(can_leave_work) && is_working_; }
  FERRULE_FOLDS void set_working(bool has_work_left) {
    if (may_use(can_leave_work)) is_working_ = has_work_left;
  }
  // Whether this call has done its share.
  FERRULE_FOLDS bool is_spent() const { return may_use(feature::budget) && budget.is_spent(); }
  FERRULE_FOLDS Status check_budget() {
    return from_task(is_spent() ? Status::pending : Status::ok);
  }
  FERRULE_FOLDS void spend(std::uint32_t cycles) {
    if (may_use(feature::budget)) budget.spend(cycles);
  }

 protected:
  Channel() = default;
  ~Channel() = default;

  // For the two bytes of an alert.
  bool ends_connection(const Bytes& body) const;
  Status on_alert(const Bytes& fragment);
  Status check_size(const Record& record);
  Status unexpected(ContentType type);

  virtual void forget_write_keys() = 0;
  // Memory that is not needed after a failure, for the details of a refused chain.
  virtual MutableBytes spare() = 0;

 private:
  // An engine may be busy with a key exchange or a signature, and an ACK may have to go first.
  static constexpr Features can_leave_work = feature::budget | feature::groups | feature::v13;

  // Returns whether there was room.
  bool send_alert(Alert alert);

  Status status_ = Status::ok;
  Step step_ = Step::setup;
  std::optional<Alert> alert_;
  bool peer_closed_ = false;
  bool closing_ = false;
  bool alert_due_ = false;
  bool refusal_due_ = false;
  bool has_chain_failure_ = false;
  bool is_working_ = false;

 public:
  bool has_hello = false;  // A ClientHello has been sent or received.
  Version version = Version::none;
  // The most content in a record: as the peer asked, and as this side did.
  std::uint16_t send_limit = max_fragment_size, receive_limit = max_fragment_size;
  FloodGuard flood;
  MessageStream messages;
  Route route;
  ConnectionIds* ids = nullptr;  // Null over a stream.
  WorkBudget budget;             // What is left for this call.
  Milliseconds now = 0;
  const RecordCode* code = nullptr;  // Set with the version.
  Bytes data;                        // Authenticated, and not yet consumed.
  Findings findings;
};

}  // namespace ferrule::tls::detail
