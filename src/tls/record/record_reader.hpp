// Collects one record from a stream and opens it in place.
#pragma once

#include "tls/record/findings.hpp"
#include "tls/record/record_cipher.hpp"

namespace ferrule::tls::detail {

class RecordReader {
 public:
  explicit RecordReader(MutableBytes buffer) : buffer_{buffer} {}

  // The rest of the header, or once next() has checked that, the rest of the record.
  MutableBytes incoming() const;
  void received(std::size_t count);

  // Drops the last record and gives the next, or Status::pending until all of that has arrived and
  // been opened. A handshake record in the clear that is too long for the buffer comes in pieces.
  Result<Record> next(Findings& findings, WorkBudget& budget);

  // Starts again from record zero.
  Status use(const TrafficKeys& keys, Version version, Route route);
  void forget_key() { cipher_.clear(); }
  bool has_key() const { return cipher_.is_set(); }
  bool is_opening() const { return cipher_.is_opening(); }

  // For a server that turns down early data: until a record is authentic, drops this much of those
  // that are not (RFC 8446, 4.2.10).
  void skip_early_data(std::uint16_t most) { early_data_left_ = most; }

  // True once any record has been authenticated.
  bool peer_has_keys() const { return peer_has_keys_; }

 private:
  enum class State : std::uint8_t { header, body, given };

  Status check_header(Findings& findings);
  void want_body(std::size_t size);
  Result<Record> open(Findings& findings, WorkBudget& budget);
  Result<Record> open_12(ContentType type, MutableBytes body, WorkBudget& budget);
  void restart();

  MutableBytes buffer_;
  std::size_t filled_ = 0;
  std::size_t wanted_ = record_header_size;
  std::uint64_t number_ = 0;
  std::uint16_t left_over_ = 0;  // Of a record that comes in pieces.
  std::uint16_t early_data_left_ = 0;
  State state_ = State::header;
  bool is_12_ = false;
  bool has_seen_header_ = false;
  bool peer_has_keys_ = false;
  RecordOpener cipher_;
};

}  // namespace ferrule::tls::detail
