// What version 1.3 adds to a ClientHello: the key share, and pre-shared keys with their binders.
#pragma once

#include "tls/handshake/client_handshake.hpp"

namespace ferrule::tls::detail::v13 {

struct PskOffer {
  Bytes identity{};
  std::uint32_t obfuscated_age = 0;
  Bytes key{};
  const HashAlgorithm* hash = nullptr;
  bool is_from_ticket = false;
};

// The saved session first, then the external key. After a retry, only those that fit its suite.
class PskOffers {
 public:
  explicit PskOffers(const ClientHandshake& client);

  std::span<const PskOffer> all() const { return std::span{offers_}.first(count_); }

 private:
  std::array<PskOffer, 2> offers_{};
  std::size_t count_ = 0;
};

void write_offer(Writer& writer, const ClientHandshake& client);

// Actions, for before the hello is written and for after.
Status start_first_share(ClientHandshake& client);
Status make_binders(ClientHandshake& client);

}  // namespace ferrule::tls::detail::v13
