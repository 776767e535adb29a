// Builds one datagram of records in the send buffer, and holds it until the transport has taken it.
#pragma once

#include "tls/channel/channel.hpp"
#include "tls/dtls/framing.hpp"

namespace ferrule::tls::detail {

class DatagramWriter {
 public:
  DatagramWriter(MutableBytes buffer, Channel& channel) : buffer_{buffer}, channel_{channel} {}

  Bytes outgoing() const { return buffer_.first(size_); }
  void clear() { size_ = 0; }

  // Where the next record's content goes, if the datagram is to stay within `mtu`. The epoch is
  // zero, the present one, or the one before.
  MutableBytes room(std::uint16_t epoch, std::size_t mtu) const;
  // Makes a record of the start of that room.
  Result<RecordNumber> seal(std::uint16_t epoch, ContentType type, std::size_t size);

  // Begins the next epoch.
  Status use(const TrafficKeys& keys);
  void forget_keys();
  std::uint16_t epoch() const { return epoch_; }
  bool is_key_worn() const;

  void start_clear_records_at(std::uint64_t sequence) { next_clear_ = sequence; }

 private:
  friend DatagramCode;

  struct Epoch {
    TrafficKeys keys;
    std::uint64_t next = 0;
  };
  struct Layout {
    std::size_t lead, trailer;
  };

  Layout layout(std::uint16_t epoch) const;
  Status seal_12(const TrafficKeys& keys, RecordNumber number, ContentType type, std::size_t size);
  Status seal_13(const TrafficKeys& keys, RecordNumber number, ContentType type, std::size_t size);

  MutableBytes buffer_;
  std::size_t size_ = 0;
  Channel& channel_;
  std::uint64_t next_clear_ = 0;
  std::uint16_t epoch_ = 0;
  std::uint16_t loaded_epoch_ = 0;  // Whose key the cipher holds.
  std::array<Epoch, 2> epochs_;     // By the lowest bit of their numbers.
  RecordCipher cipher_;
};

}  // namespace ferrule::tls::detail
