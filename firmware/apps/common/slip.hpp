// Datagrams over the link, as SLIP frames (RFC 1055).
#pragma once

#include "ferrule/base/bytes.hpp"

namespace ferrule::app {

void slip_send(Bytes datagram);

class SlipReceiver {
 public:
  // Never waits. Gives the datagram's size once all of it is in `buffer`, which must be the same
  // until then. One that does not fit is dropped.
  std::size_t receive(MutableBytes buffer);

 private:
  std::size_t size_ = 0;
  bool is_escaped_ = false;
};

}  // namespace ferrule::app
