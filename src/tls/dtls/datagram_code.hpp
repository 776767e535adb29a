// What only one version of DTLS does with records. It is reached through the version that an
// application lists, so that the other's is not linked.
#pragma once

#include "tls/dtls/datagram_channel.hpp"

namespace ferrule::tls::detail {

struct DatagramCode {
  static const DatagramCode version_12, version_13;

  Result<DatagramRecord> (DatagramReader::*open)(const Framed&, DatagramReader::Epoch&);
  Status (DatagramWriter::*seal)(const TrafficKeys&, RecordNumber, ContentType, std::size_t size);
  // Null in version 1.2, which has no ACKs.
  Status (Retransmitter::*on_ack)(Bytes message);
  Status (DatagramChannel::*send_ack)();
};

}  // namespace ferrule::tls::detail
