// Ephemeral Diffie-Hellman as a task (RFC 8446, 4.2.8.2 and 7.4.2).
#pragma once

#include <algorithm>

#include "ferrule/crypto/x25519.hpp"
#include "tls/handshake/key_exchange.hpp"

namespace ferrule::tls::detail {

struct X25519Kind {
  static constexpr std::size_t share_size = x25519_size, secret_size = x25519_size;
  using PrivateKey = X25519PrivateKey;
  using Generation = X25519KeyGeneration;
  using Agreement = X25519Agreement;
};

template <class Kind>
class DiffieHellman {
 public:
  static constexpr std::size_t share_size = Kind::share_size;

  explicit DiffieHellman(Shares& shares) : shares_{shares} {}

  Status poll(WorkBudget& budget) {
    if (!shares_.has_own) {
      if (!stage_.is_running()) {
        FERRULE_TRY(stage_.start<Generation>(key_, *shares_.random, shares_.own, shares_.route));
      }
      FERRULE_TRY(stage_.poll(budget));
      shares_.has_own = true;
    }
    if (!stage_.is_running()) {
      if (shares_.peer.empty()) return Status::pending;
      // The length also rules out compressed points, which TLS forbids.
      if (shares_.peer.size() != share_size) return Status::key_share_invalid;
      FERRULE_TRY(stage_.start<Agreement>(key_, shares_.peer, shares_.secret));
    }
    const Status status = stage_.poll(budget);
    const bool is_peers_fault = status == Status::unsupported_point_format ||
                                status == Status::point_not_on_curve ||
                                status == Status::point_of_small_order;
    return is_peers_fault ? Status::key_share_invalid : status;
  }

 private:
  using Generation = typename Kind::Generation;
  using Agreement = typename Kind::Agreement;

  Shares& shares_;
  typename Kind::PrivateKey key_;
  std::array<std::uint8_t,
             std::max(Task::workspace_for<Generation>, Task::workspace_for<Agreement>)>
      workspace_{};
  Task stage_{workspace_};
};

}  // namespace ferrule::tls::detail
