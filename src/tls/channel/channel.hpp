// Records in and out, sorted by content: alerts end here, handshake bytes go to the message stream,
// and application data waits for the application. It also keeps how the connection ended.
#pragma once

#include "ferrule/tls/failure.hpp"
#include "tls/message/message_stream.hpp"
#include "tls/record/record_reader.hpp"
#include "tls/record/record_writer.hpp"

namespace ferrule::tls::detail {

class Channel {
 public:
  // Records in a row that carry nothing: more than any honest peer sends.
  static constexpr unsigned max_idle_records = 32;

  Channel(MutableBytes receive, MutableBytes send) : reader{receive}, writer{send} {}

  // True when the last record has been used up and the protocol wants another.
  bool wants_record() const;
  // Takes one in, or gives Status::pending until it has arrived.
  Status receive_record();

  // Queues close_notify, or the alert for a failure. They go out as flush_alert() finds room.
  void close();
  void fail(Status status);
  void flush_alert();

  bool has_failed() const { return failure.status != Status::ok; }
  bool is_established() const { return failure.step == Step::established; }
  bool has_peer_closed() const { return peer_closed_; }
  bool is_closing() const { return closing_; }
  bool is_alert_due() const { return alert_due_; }
  void enter(Step step) { failure.step = step; }

  // Passes on a task's status, noting when it is an engine that the connection waits for.
  Status from_engine(Status status) {
    is_working = status == Status::pending;
    return status;
  }

  RecordReader reader;
  RecordWriter writer;
  MessageStream messages;
  Bytes data;  // Authenticated, and not yet consumed.
  Findings findings;
  Failure failure;
  bool is_working = false;
  bool has_hello = false;  // A ClientHello has been sent or received.

 private:
  Status on_alert(Bytes fragment);
  Status count_idle_record();

  std::uint8_t idle_records_ = 0;
  bool peer_closed_ = false;
  bool closing_ = false;
  bool alert_due_ = false;
};

}  // namespace ferrule::tls::detail
