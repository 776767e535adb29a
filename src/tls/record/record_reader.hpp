// Collects one record from the transport and opens it in place.
#pragma once

#include "tls/record/findings.hpp"
#include "tls/record/record.hpp"
#include "tls/record/record_cipher.hpp"

namespace ferrule::tls::detail {

class RecordReader {
 public:
  explicit RecordReader(MutableBytes buffer) : buffer_{buffer} {}

  // The rest of the header, or once next() has checked that, the rest of the record.
  MutableBytes incoming() const;
  void received(std::size_t count);

  // Drops the last record and gives the next, or Status::pending until all of that has arrived.
  Result<Record> next(Findings& findings);

  // For a server that turns down early data: until a record is authentic, drops this much of those
  // that are not (RFC 8446, 4.2.10).
  void skip_early_data(std::uint16_t most) { early_data_left_ = most; }

  // True once any record has been authenticated.
  bool peer_has_keys() const { return peer_has_keys_; }
  RecordCipher& cipher() { return cipher_; }

 private:
  enum class State : std::uint8_t { header, body, given };

  Status check_header(Findings& findings);
  Result<Record> open(Findings& findings);
  void restart();

  MutableBytes buffer_;
  std::size_t filled_ = 0;
  std::size_t wanted_ = record_header_size;
  std::uint16_t early_data_left_ = 0;
  State state_ = State::header;
  bool has_seen_header_ = false;
  bool peer_has_keys_ = false;
  RecordCipher cipher_;
};

}  // namespace ferrule::tls::detail
