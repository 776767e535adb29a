// What only one version of DTLS does. It is reached through the version that an application lists,
// so that the other's is not linked.
#pragma once

#include "base/pure_virtual.hpp"
#include "tls/dtls/datagram_reader.hpp"
#include "tls/dtls/datagram_writer.hpp"
#include "tls/dtls/reassembly.hpp"

namespace ferrule::tls::detail {

struct DatagramCode : RecordCode {
  // For a protected record with a full header. Null in version 1.3, which has none.
  Status (*open)(DatagramChannel&, const Framed&);
  RecordLayout (*layout)(const DatagramChannel&, const Aead&);
  // Makes a record of `size` bytes of content, which are in place, once the cipher has the keys.
  Status (*seal)(DatagramChannel&, const WriteEpoch&, ContentType, std::size_t size);
};

// Version 1.3 has state of its own: acknowledgements, the keys of the epoch before, and those that
// hide record numbers. The channel tells it what happens.
class Datagram13 {
 public:
  // As DatagramCode::open, for the record at the front of `datagram`.
  virtual Status open_unified(Reader& datagram) = 0;
  // For each authentic record. It deals with ACKs.
  virtual Status on_record(const DatagramRecord& record) = 0;
  virtual void on_fragment(Reassembly::Fate fate, bool ends_record) = 0;
  virtual Status receive_other_message() = 0;

  // Whether an ACK must go before more records can be listed.
  virtual bool is_ack_full() const = 0;
  virtual void on_new_flight() = 0;
  virtual void on_handshake_end() = 0;
  // The sooner of this and the time for an ACK. Either may be null.
  virtual const Milliseconds* sooner(const Milliseconds* deadline) const = 0;
  virtual Status send_ack() = 0;
  virtual void abandon_ack() = 0;

  // Gives the first position in the flight that the peer is not known to have.
  virtual std::size_t begin_transmission() = 0;
  // Makes one record in `room`, and moves `position` on.
  virtual Status send_fragments(std::size_t& position, const MutableBytes& room) = 0;
  virtual void forget_flight() = 0;

  virtual Status read_with(const TrafficKeys& keys) = 0;
  virtual Status write_with(const TrafficKeys& keys) = 0;
  virtual void forget_read_keys() = 0;
  virtual void forget_write_keys() = 0;

 protected:
  ~Datagram13() = default;
};

}  // namespace ferrule::tls::detail
