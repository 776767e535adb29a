// A group's key exchange behind function pointers, so that only the listed groups are linked.
#pragma once

#include "ferrule/crypto/random.hpp"
#include "ferrule/crypto/task.hpp"
#include "ferrule/tls/algorithms.hpp"

namespace ferrule::tls::detail {

// What a handshake and its key exchange share. The task stays pending until it has made `own`, has
// been given `peer`, and has made `secret`; so a client can send its share and come back later.
struct Shares {
  Random* random = nullptr;
  Route route{};
  MutableBytes own{};
  bool has_own = false;
  Bytes peer{};  // It must last until the task ends.
  MutableBytes secret{};
};

struct KeyExchange {
  std::size_t share_size;
  std::size_t secret_size;
  std::size_t workspace_size;
  Status (*start)(Task& task, Shares& shares);
};

}  // namespace ferrule::tls::detail
