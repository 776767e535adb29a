#include "tls/dtls/datagram_code.hpp"

namespace ferrule::tls::detail {

constinit const DatagramCode DatagramCode::version_12{&DatagramReader::open_12,
                                                      &DatagramWriter::seal_12, nullptr, nullptr};
constinit const DatagramCode DatagramCode::version_13{
    &DatagramReader::open_13, &DatagramWriter::seal_13, &Retransmitter::on_ack,
    &DatagramChannel::send_ack};

}  // namespace ferrule::tls::detail
